package stack_test

import (
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

const template = `
Parameters:
  Stage: {Type: String, Default: dev}
  Zones: {Type: CommaDelimitedList, Default: "a, b"}
  Unset: {Type: String}
  Size: {Type: String, AllowedValues: [s, m, l]}
Mappings:
  Sizes: {s: {Disk: 8, Kind: gp3}, m: {Disk: 16, Kind: gp3}, l: {Disk: 32, Kind: gp3}}
  Texts: {a: {Made: {Fn::Transform: {Name: Upper}}, Listed: [a, {Fn::Transform: {Name: Upper}}]}}
Conditions:
  IsDev: !Equals [!Ref Stage, dev]
  IsSet: !Not [!Equals [!Ref Unset, ""]]
  Either: !Or [!Condition IsSet, !Condition IsDev]
  Typed: !Equals [true, "true"]
Resources:
  Vpc: {Type: AWS::EC2::VPC, Properties: {CidrBlock: 10.0.0.0/16}}
  Named: {Type: AWS::S3::Bucket, Properties: {BucketName: !Sub "logs-${Stage}"}}
  Topic: {Type: AWS::SNS::Topic}
  Gallery: {Type: AWS::ECR::PublicRepository}
  Json: {Type: Custom::AWSCDKCfnJson, Properties: {Value: !Sub '{"${Unset}:sub": "${Stage}"}'}}
  Broken: {Type: Custom::AWSCDKCfnJson, Properties: {Value: !Sub '{"sub": ${Unset}}'}}
  Member: {Type: AWS::RDS::DBInstance, Properties: {DBClusterIdentifier: main, Port: 1234}}
  Subject:
    Type: Example::Test::Thing
    Properties:
      Value: `

// show writes a value, with a choice as (a | b) and a symbol as <its name>.
func show(node *cfn.Node) string {
	var shown []string
	switch {
	case node == nil:
		return "absent"
	case node.IsChoice():
		for _, option := range node.Symbolic.Options {
			shown = append(shown, show(option))
		}
		return "(" + strings.Join(shown, " | ") + ")"
	case node.Kind == cfn.List:
		for _, item := range node.Items {
			shown = append(shown, show(item))
		}
		return "[" + strings.Join(shown, ", ") + "]"
	case node.Kind == cfn.Map:
		return node.JSON()
	default:
		return cfn.Display(node.TextParts())
	}
}

func resolve(t *testing.T, expression string) (*cfn.Node, error) {
	t.Helper()
	document, err := parse.Document([]byte(template + expression))
	if err != nil {
		t.Fatal(err)
	}
	resolved, err := stack.Resolve(document, stack.Inputs{UseDefaults: true, Region: "cn-north-1"})
	if err != nil {
		return nil, err
	}
	return propertyOf(resolved, "Subject", "Value"), nil
}

func mustResolve(t *testing.T, text string, inputs stack.Inputs) *stack.Stack {
	t.Helper()
	document, err := parse.Document([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	resolved, err := stack.Resolve(document, inputs)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func propertyOf(resolved *stack.Stack, id, name string) *cfn.Node {
	return resolved.Root.Lookup(cfn.PathOf("Resources", id, "Properties", name))
}

func TestFunctions(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ expression, want string }{
		{`!Ref Zones`, "[a, b]"},
		{`!Ref AWS::NoValue`, "absent"},
		{`[a, !Ref AWS::NoValue, b]`, "[a, b]"},
		{`!Sub "${AWS::Partition}:${AWS::URLSuffix}:${!Literal}"`, "aws-cn:amazonaws.com.cn:${Literal}"},
		{`!Sub ["${Stage}-${x}-${Unset}", {Stage: own, x: 1}]`, "own-1-<parameter Unset>"},
		{`!Sub "${Size}-${Size}"`, "(s-s | m-m | l-l)"},
		{`!Sub [!If [IsSet, "${Stage}", "${x}"], {x: own}]`, "(dev | own)"},
		{`!Join ["/", [a, !Ref AWS::NoValue, !Ref Unset]]`, "a/<parameter Unset>"},
		{`!Join ["-", !Ref Zones]`, "a-b"},
		{`!Select [2, [a, !Ref AWS::NoValue, c]]`, "c"},
		{`!Select [1, [a, !Ref AWS::NoValue, c]]`, "absent"},
		{`!Select [1, !Split [":", !Sub "${AWS::AccountId}:end"]]`, "end"},
		{`!Select [1, !Split [":", !Sub "${Unset}:end"]]`, "<parameter Unset>"},
		{`!Select [0, !GetAZs us-east-1]`, "us-east-1<the account's Availability Zones>"},
		{`!Equals [!Select [0, !GetAZs ""], !Select [0, {Fn::GetAZs: !Ref AWS::Region}]]`, "true"},
		{`!Cidr [!GetAtt Vpc.CidrBlock, 2, 8]`, "[10.0.0.0/24, 10.0.1.0/24]"},
		{`!Select [1, !Cidr ["2001:db8::/56", 2, 64]]`, "2001:db8:0:1::/64"},
		{`!Select [0, !Cidr [!Ref Unset, 4, 8]]`, "<parameter Unset>/24"},
		{`{Fn::Base64: !Ref Stage}`, "ZGV2"},
		{`{Fn::Length: !Ref Zones}`, "2"},
		{`{Fn::ToJsonString: {a: !Ref Unset, b: [1]}}`, `{"a":"<parameter Unset>","b":[1]}`},
		{`!FindInMap [Sizes, !Ref Size, Disk]`, "(8 | 16 | 32)"},
		{`!FindInMap [Sizes, !Ref Unset, Kind]`, "gp3"},
		{`!FindInMap [Sizes, xl, Disk, {DefaultValue: 64}]`, "64"},
		{`!FindInMap [Texts, a, Made]`, "<the output of macro Upper>"},
		{`!FindInMap [Texts, a, Listed]`, "[a, <the output of macro Upper>]"},
		{`{Fn::ToJsonString: {a: {Fn::Transform: {Name: Upper}}}}`, "<the output of macro Upper>"},
		{`!If [IsSet, a, !Ref AWS::NoValue]`, "(a | absent)"},
		{`!If [Either, a, !Ref Absent]`, "a"},
		{`!If [Typed, a, b]`, "a"},
		{`!GetAtt Json.Value`, `{"<parameter Unset>:sub":"dev"}`},
		{`!GetAtt Broken.Value`, "<Broken.Value>"},
		{`!GetAtt Member.Endpoint.Port`, "<Member.Endpoint.Port>"},
		{`!GetAtt Gallery.Arn`, "arn:aws<Gallery.Arn>"},
		{`!Ref Named`, "logs-dev"},
		{`!Ref Topic`, "arn:aws-cn:sns:cn-north-1:<AWS::AccountId>:<the id of Topic>"},
		{`!GetAtt Named.Arn`, "arn:aws-cn:s3:<Named.Arn>"},
		{`{Fn::ImportValue: !Sub "${Stage}-vpc"}`, "<import dev-vpc>"},
		{`"a-{{resolve:ssm:/x}}"`, "a-<dynamic reference {{resolve:ssm:/x}}>"},
		{`{Fn::Transform: {Name: Upper}}`, "<the output of macro Upper>"},
		{`{"Fn::ForEach::Z": [Z, [a], {k: !Sub ["${Z}"]}]}`, `{"k":"a"}`},
		{`{"Fn::ForEach::Z": [Z, !Ref Zones, {"k${Z}": !Sub "${Z}${Stage}"}]}`, `{"ka":"adev","kb":"bdev"}`},
	} {
		if value, err := resolve(t, test.expression); err != nil || show(value) != test.want {
			t.Errorf("%s: got %s (%v), want %s", test.expression, show(value), err, test.want)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	t.Parallel()
	for expression, want := range map[string]string{
		`!Ref Stag`:                    `no parameter or resource named Stag; did you mean "Stage"?`,
		`!Sub "${Absent.Arn}"`:         "no parameter or resource named Absent",
		`!If [IsDv, a, b]`:             `no condition named IsDv; did you mean "IsDev"?`,
		`!If [IsDev, a]`:               "Fn::If takes",
		`!FindInMap [Sizes, xl, Disk]`: `mapping Sizes has no key "xl"`,
		`!FindInMap [Size, s, Disk]`:   "no mapping named Size",
		`!Select [2, !Ref Zones]`:      "item 2 of a list of 2",
		`!Join [",", a]`:               "Fn::Join takes",
		`!Sub "${Zones}"`:              "variable Zones of Fn::Sub must be a string",
		`!Cidr ["10.0.0.0/24", 2, 16]`: "Fn::Cidr takes",
	} {
		_, err := resolve(t, expression)
		if err == nil || !strings.HasPrefix(err.Error(), "line 26: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", expression, err, want)
		}
	}
}

func FuzzResolve(f *testing.F) {
	f.Add(`!Sub ["${a}${Size}", {a: !If [IsSet, !Ref Unset, !Select [0, !Split [",", x]]]}]`)
	f.Add(`{"Fn::ForEach::Z": [Z, [a], {"${Z}": !FindInMap [Sizes, !Ref Unset, Disk]}]}`)
	f.Add(`!Join [",", !Cidr [!GetAtt Vpc.CidrBlock, 2, {Fn::Length: !GetAZs ""}]]`)
	f.Fuzz(func(t *testing.T, expression string) {
		document, err := parse.Document([]byte(template + expression))
		if err != nil || stack.Check(document) != nil {
			return
		}
		if resolved, err := stack.Resolve(document, stack.Inputs{}); err == nil && !resolved.Root.Is(cfn.Map) {
			t.Errorf("the template resolves to %s", resolved.Root.JSON())
		}
	})
}

func TestAnUnseenChildSaysHowToSupplyIt(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ resource, want string }{
		{"AWS::CloudFormation::Stack, Properties: {TemplateURL: 'https://example.com/a.yaml'}", "point TemplateURL at"},
		{"AWS::Serverless::Application, Properties: {Location: 'https://example.com/a.yaml'}", "point Location at"},
		{"AWS::Serverless::Application, Properties: {Location: {ApplicationId: a, SemanticVersion: 1.0.0}}",
			"serverlessrepo get-application"},
	} {
		text := "Transform: AWS::Serverless-2016-10-31\nResources: {Child: {Type: " + test.resource + "}}"
		resolved := mustResolve(t, text, stack.Inputs{})
		if len(resolved.Gaps) != 1 {
			t.Fatalf("%s: got %+v, want one gap", test.resource, resolved.Gaps)
		}
		if supply := resolved.Gaps[0].Symbol.Supply.In(nil); !strings.Contains(supply, test.want) {
			t.Errorf("%s: got %q, want %q", test.resource, supply, test.want)
		}
	}
}

func TestDocumentsGivenAsText(t *testing.T) {
	t.Parallel()
	inputs := stack.Inputs{External: func(_ stack.Source, name string) *cfn.Node {
		if name != "/known" {
			return nil
		}
		return cfn.NewString(`{"a": 1}`, cfn.Pos{})
	}}
	for _, test := range []struct{ kind, key, text, want, supply string }{
		{"AWS::Logs::Destination", "DestinationPolicy", `{"a": 1}`, `{"a":1}`, ""},
		{"AWS::IAM::Policy", "PolicyDocument", "{{resolve:ssm:/known}}", `{"a":1}`, ""},
		{"AWS::IAM::Policy", "PolicyDocument", "{{resolve:ssm:/other}}", "<dynamic reference {{resolve:ssm:/other}}>",
			"Request.Values"},
		{"AWS::IAM::Policy", "PolicyDocument", "{\n\"a\" 1}",
			"<how AWS reads PolicyDocument (its text is not a JSON object)>", "line 2, column 5"},
		{"AWS::IAM::Policy", "PolicyDocument", "[]", "<how AWS reads PolicyDocument (its text is not a JSON object)>",
			"as a mapping"},
		{"AWS::SSM::Document", "Content", "a: 1", "a: 1", ""},
	} {
		properties := cfn.NewCall(test.key, cfn.NewString(test.text, cfn.Pos{}), cfn.Pos{})
		typed, err := inputs.Typed(test.kind, properties)
		_, supply, _ := cfn.Describe(typed.Symbols())
		got := show(typed.Get(test.key))
		if err != nil || got != test.want || !strings.Contains(supply.In(nil), test.supply) {
			t.Errorf("%s: got %s, %q (%v), want %s, %q", test.text, got, supply, err, test.want, test.supply)
		}
	}
}
