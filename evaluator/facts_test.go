package evaluator_test

import (
	"fmt"
	"testing"

	"github.com/cfngate/cfngate/evaluator"
)

func TestARuleSeesAllOfAFactThatItTakesWhole(t *testing.T) {
	t.Parallel()
	const head = "# METADATA\n" +
		"# custom: {id: r, types: [AWS::S3::Bucket], related: [AWS::S3::BucketPolicy], with: {section: Outputs}}\n" +
		"package r\n"
	const template = `
		Resources:
		  Site: {Type: AWS::S3::Bucket}
		  Policy: {Type: AWS::S3::BucketPolicy, Properties: {Bucket: !Ref Site}}
		Outputs: {Shown: {Value: text}}`
	for _, body := range []string{
		`contains(json.marshal(input.Template), "Shown")`,
		`input.Template[_].Shown`,
		`input.Template[input.With.section].Shown`,
		`object.union(input, {}).Related.Policy`,
	} {
		t.Run(body, func(t *testing.T) {
			d := decide(t, compile(t, files{"r.rego": head + `deny contains "no" if ` + body}), request(template, nil))
			expect(t, d, "fail Site")
		})
	}
}

func TestWrittenIsOfTheTypeThatARuleJudges(t *testing.T) {
	t.Parallel()
	const template = `
		Transform: AWS::Serverless-2016-10-31
		Resources:
		  F: {Type: AWS::Serverless::Function,
		    Properties: {Runtime: python3.13, Handler: a.b, CodeUri: "s3://code/f.zip"}}`
	for kind, property := range map[string]string{
		"AWS::Serverless::Function": "CodeUri",
		"AWS::Lambda::Function":     "Code",
	} {
		rule := "# METADATA\n# custom: {id: r, types: [" + kind + "]}\npackage r\n" +
			"deny contains \"no\" if input.Written.Properties." + property
		expect(t, decide(t, compile(t, files{"r.rego": rule}), request(template, nil)), "fail F")
	}
}

func TestAnUnseenNestedTemplateDoesNotPassARuleAboutText(t *testing.T) {
	t.Parallel()
	const head = "# METADATA\n# custom: {id: r, types: [" + volume + "]}\npackage r\n"
	e := compile(t, files{"r.rego": head + `deny contains "no" if input.Written.Properties.Size == 1`})
	template := "Resources: {Child: {Type: AWS::CloudFormation::Stack, Properties: " +
		"{TemplateURL: 'https://code.s3.amazonaws.com/child.yaml'}}}"
	expect(t, decide(t, e, request(template, nil)), "unknown Child")
}

func TestOutputsThatShowNoSecretNeverBlock(t *testing.T) {
	t.Parallel()
	var parameters, conditions, outputs string
	for i := range 40 {
		parameters += fmt.Sprintf("  P%d: {Type: String}\n", i)
		conditions += fmt.Sprintf("  C%d: !Equals [!Ref P%[1]d, on]\n", i)
		outputs += fmt.Sprintf("  O%d: {Condition: C%[1]d, Value: !If [C0, !Ref Topic, none]}\n", i)
	}
	template := "Parameters:\n  DbPassword: {Type: String, NoEcho: true}\n" + parameters + "Conditions:\n" +
		conditions +
		"Resources: {Topic: {Type: AWS::SNS::Topic}}\nOutputs:\n" +
		outputs + "  Made: {Value: {'Fn::Transform': {Name: Upper}}}\n"
	e := compile(t, builtinBaseline)
	expect(t, decide(t, e, request(template, nil, inHook)), "pass")
	expect(t, decide(t, e, request(template+"  Leak: {Value: !Ref DbPassword}", nil, inHook)), "fail")
	d := decide(t, e, request(template+"  Leak: {Condition: C7, Value: !Ref DbPassword}", nil, inHook))
	expect(t, d, "unknown", "depends on condition C7,")
}

func TestAnInputParameterNamedLikeAFactIsNoPartOfAGate(t *testing.T) {
	t.Parallel()
	e := compile(t, files{
		"cfngate.yaml": "policies: [r.rego]\ninputParameters: [given.json]",
		"given.json":   `{"Schema": {"Strict": true}}`,
		"r.rego": `# METADATA
			# custom: {id: r, types: [` + volume + "]}\npackage r\ndeny contains \"no\" if input.Schema.Strict",
	})
	expect(t, decide(t, e, request(plainVolume, nil)), "fail R")
}

func TestEveryDocumentOfAStackHasItsTags(t *testing.T) {
	t.Parallel()
	inProduction := func(r *evaluator.Request) { r.Template.Tags = map[string]string{"stage": "prod"} }
	const logGroup = "AWS::Logs::LogGroup"
	e := compile(t, files{"r.rego": "# METADATA\n# custom: {id: r, types: [" + logGroup + "]}\npackage r\n" +
		`deny contains {"msg": "too short", "path": ["Properties", "RetentionInDays"]} if {
			input.Stack.Tags.stage == "prod"
			input.Resource.Properties.RetentionInDays < 30
		}`})

	const retention = `{"ServiceToken": "arn:aws:lambda:us-east-1:111122223333:function:f", ` +
		`"LogGroupName": "logs", "RetentionInDays": 1}`
	template := "Resources: {R: {Type: 'Custom::LogRetention', Properties: " + retention + "}}"
	expect(t, decide(t, e, request(template, nil, inProduction)), "fail R")
	event := resourceEvent("Custom::LogRetention", retention, inProduction)
	expect(t, decide(t, e, event), "fail R")
	event.Template.Body = []byte(template)
	expect(t, decide(t, e, event), "fail R")

	const short = `{"RetentionInDays": 1}`
	report := savedRequest(savedDrifts(savedDrift(logGroup, "IN_SYNC", short, short)), inProduction)
	expect(t, decide(t, e, report), "fail R", "not caused by drift")
}
