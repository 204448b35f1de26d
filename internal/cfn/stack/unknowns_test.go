package stack_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// withManyChoices resolves an expression in which %s stands for more Fn::Ifs than the resolver combines.
func withManyChoices(t *testing.T, expression, then, otherwise string) *cfn.Node {
	t.Helper()
	var parameters, conditions, items []string
	for i := range 7 {
		parameters = append(parameters, fmt.Sprintf("P%d: {Type: String}", i))
		conditions = append(conditions, fmt.Sprintf("C%d: !Equals [!Ref P%d, a]", i, i))
		items = append(items, fmt.Sprintf("!If [C%d, %s, %s]", i, then, otherwise))
	}
	text := fmt.Sprintf("Parameters: {%s}\nConditions: {%s}\nResources: {R: {Type: A::B::C, Properties: {Value: %s}}}",
		strings.Join(parameters, ", "), strings.Join(conditions, ", "),
		fmt.Sprintf(expression, strings.Join(items, ", ")))
	return propertyOf(mustResolve(t, text, stack.Inputs{}), "R", "Value")
}

func TestWideningKeepsInMindThatAnItemMayBeAbsent(t *testing.T) {
	t.Parallel()
	const absent = "!Ref AWS::NoValue"
	joined := withManyChoices(t, `!Join [",", [%s]]`, "a", absent)
	if !cfn.CouldEqual(joined.TextParts(), "") || !cfn.CouldEqual(joined.TextParts(), "a,a") {
		t.Errorf("the items are joined as %s", show(joined))
	}
	joined = withManyChoices(t, `!Join [",", [a, b, %s, c]]`, "x", absent)
	if !cfn.CouldEqual(joined.TextParts(), "a,b,c") || cfn.CouldEqual(joined.TextParts(), "ab,c") {
		t.Errorf("the items are joined as %s", show(joined))
	}
	if count := withManyChoices(t, `{Fn::Length: [%s]}`, "a", absent); !count.Is(cfn.Unknown) {
		t.Errorf("the length is %s", show(count))
	}
	if count := withManyChoices(t, `{Fn::Length: [%s]}`, "a", "b"); count.Scalar() != "7" {
		t.Errorf("the length of a list whose items are all there is %s", show(count))
	}
}

func TestJSONTextNeverQuotesWhatMayNotBeText(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		then, otherwise string
		isReadable      bool
	}{
		{"{Effect: Allow}", "{Effect: Deny}", false},
		{"a", "!Ref AWS::NoValue", false},
		{"a", "b", true},
	} {
		text := withManyChoices(t, `{Fn::ToJsonString: {Statement: [%s]}}`, test.then, test.otherwise)
		if _, err := stack.ParseJSON(text); (err == nil) != test.isReadable {
			t.Errorf("%s or %s: got %s", test.then, test.otherwise, show(text))
		}
	}
}

func TestAStackInstanceThatCannotBeReadMayOverrideAnything(t *testing.T) {
	t.Parallel()
	const template = `
Resources:
  Set:
    Type: AWS::CloudFormation::StackSet
    Properties:
      TemplateBody: |
        Parameters: {Cidr: {Type: String, Default: 10.0.0.0/8}}
        Resources: {R: {Type: A::B::C, Properties: {Value: !Ref Cidr}}}
      StackInstancesGroup: `
	for groups, want := range map[string]string{
		"{Fn::Transform: {Name: M}}":              "(10.0.0.0/8 | <the output of macro M>)",
		"[{Fn::Transform: {Name: M}}]":            "(10.0.0.0/8 | <the output of macro M>)",
		"[{Regions: {Fn::Transform: {Name: M}}}]": "10.0.0.0/8",
	} {
		child := mustResolve(t, template+groups, stack.Inputs{}).Children[0]
		if got := show(propertyOf(child, "R", "Value")); got != want {
			t.Errorf("%s: got %s, want %s", groups, got, want)
		}
	}
}

func TestTwoResourcesMayGiveTheSameIDOfAThird(t *testing.T) {
	t.Parallel()
	const template = `
Resources:
  Vpc: {Type: AWS::EC2::VPC}
  Other: {Type: AWS::EC2::VPC}
  Host: {Type: AWS::EC2::Instance}
  Address: {Type: AWS::EC2::EIP}
  R: {Type: A::B::C, Properties: {Value: `
	for pair, mayBeEqual := range map[string]bool{
		"[!Ref Vpc, !GetAtt Host.VpcId]":                    true,
		"[!GetAtt Address.PublicIp, !GetAtt Host.PublicIp]": true,
		"[!Ref Vpc, !GetAtt Other.VpcId]":                   false,
		"[!Ref Vpc, !Ref Other]":                            false,
	} {
		sides := propertyOf(mustResolve(t, template+pair+"}}", stack.Inputs{}), "R", "Value").Items
		var pc symbolic.PathCondition
		pc.Equal(sides[0], sides[1])
		if isOpen := !pc.IsTrivial(); isOpen != mayBeEqual {
			t.Errorf("%s: may be equal = %t", pair, isOpen)
		}
	}
}

func TestAParameterOfAnyTypeMayHaveDifferedEarlier(t *testing.T) {
	t.Parallel()
	for _, parameter := range []string{
		"{Type: AWS::EC2::VPC::Id}",
		"{Type: List<AWS::EC2::Subnet::Id>}",
		"{Type: AWS::SSM::Parameter::Value<AWS::EC2::Image::Id>, Default: /latest}",
	} {
		text := "Parameters: {P: " + parameter + "}\nResources: {R: {Type: A::B::C, Properties: {Value: !Ref P}}}"
		value := propertyOf(mustResolve(t, text, stack.Inputs{UseDefaults: true}), "R", "Value")
		if cfn.Same(value, value.Earlier()) {
			t.Errorf("%s is taken to be unchanged", parameter)
		}
	}
}

func TestASelectedItemMayBeAbsent(t *testing.T) {
	t.Parallel()
	for call, want := range map[string]bool{
		`!Select [0, [%s]]`:                  true,
		`!Select [0, [a, %s]]`:               false,
		`!Select [!ImportValue index, [%s]]`: true,
	} {
		value := withManyChoices(t, call, "a", "!Ref AWS::NoValue")
		if got := value.IsChoice() && slices.Contains(value.Symbolic.Options, nil); got != want {
			t.Errorf("%s gives %s", call, show(value))
		}
	}
}

func TestJSONTextsThatDifferInAKeyAreNotTheSame(t *testing.T) {
	t.Parallel()
	allow := withManyChoices(t, `{Fn::ToJsonString: {Action: [%s]}}`, "a", "!Ref AWS::NoValue")
	other := withManyChoices(t, `{Fn::ToJsonString: {NotAction: [%s]}}`, "a", "!Ref AWS::NoValue")
	if cfn.Same(allow, other) {
		t.Errorf("both are %s", show(allow))
	}
}

func TestAnEndlessChainOfConditionsIsRefused(t *testing.T) {
	t.Parallel()
	const length = 10_001
	var text strings.Builder
	text.WriteString("Resources: {Q: {Type: AWS::SQS::Queue, Condition: C0}}\nConditions:\n")
	for i := range length {
		fmt.Fprintf(&text, "  C%d: !Not [!Condition C%d]\n", i, i+1)
	}
	fmt.Fprintf(&text, "  C%d: !Equals [a, a]\n", length)
	document, err := parse.Document([]byte(text.String()))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := stack.Resolve(document, stack.Inputs{}); !errors.Is(err, parse.ErrOverLimit) {
		t.Errorf("got %v", err)
	}
}
