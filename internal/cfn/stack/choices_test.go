package stack_test

import (
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

func TestComparisonsThatExcludeEachOtherAreNeverBothTrue(t *testing.T) {
	t.Parallel()
	const template = `
Parameters: {P: {Type: String}, Q: {Type: String}}
Conditions:
  Never: !And [!Equals [!Ref P, a], !Equals [!Ref P, b]]
  Always: !Or [!Not [!Equals [!Ref P, a]], !Not [!Equals [!Ref P, b]]]
  Maybe: !And [!Equals [!Ref P, a], !Equals [!Ref Q, b]]
Resources:
  Never: {Type: AWS::SQS::Queue, Condition: Never}
  Always: {Type: AWS::SQS::Queue, Condition: Always}
  Maybe: {Type: AWS::SQS::Queue, Condition: Maybe}
`
	resources := mustResolve(t, template, stack.Inputs{}).Root.Get("Resources")
	if resources.Get("Never") != nil || !resources.Get("Always").Is(cfn.Map) || !resources.Get("Maybe").IsChoice() {
		t.Errorf("got %s", resources.JSON())
	}
}
