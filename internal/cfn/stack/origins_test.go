package stack_test

import (
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

func TestAValueKeepsTheCallsThatItWasWrittenAs(t *testing.T) {
	t.Parallel()
	const template = `
Parameters: {P: {Type: String, Default: p}}
Conditions: {Always: !Equals [a, a]}
Resources:
  R:
    Type: Custom::Thing
    Properties:
      Literal: a
      Sub: !Sub "${P}-a"
      Picked: !Select [0, [!Sub a]]
      Branch: !If [Always, !Join ["", [a]], b]
      Reference: !If [Always, !Ref P, b]
`
	resolved := mustResolve(t, template, stack.Inputs{Parameters: map[string]string{"P": "p"}})
	properties := resolved.Root.Get("Resources").Get("R").Get("Properties")
	for key, want := range map[string]string{
		"Literal":   `[]`,
		"Sub":       `[{"Fn::Sub":"${P}-a"}]`,
		"Picked":    `[{"Fn::Select":[0,[{"Fn::Sub":"a"}]]}]`,
		"Branch":    `[{"Fn::If":["Always",{"Fn::Join":["",["a"]]},"b"]},{"Fn::Join":["",["a"]]}]`,
		"Reference": `[{"Fn::If":["Always",{"Ref":"P"},"b"]},{"Ref":"P"}]`,
	} {
		if got := cfn.NewList(cfn.Pos{}, properties.Get(key).WrittenForms()...).JSON(); got != want {
			t.Errorf("%s: got %s, want %s", key, got, want)
		}
	}
}
