package stack_test

import (
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// extended is the start of a template in which AWS::LanguageExtensions evaluates functions before SAM sees them.
const extended = `
Transform: [AWS::LanguageExtensions, AWS::Serverless-2016-10-31]
Parameters:
  Names: {Type: CommaDelimitedList, Default: AdministratorAccess}
  Unset: {Type: CommaDelimitedList}
  Stage: {Type: String, AllowedValues: [dev, prod]}
  Hidden: {Type: String, NoEcho: true, Default: hunter2hunter2}
Mappings: {M: {dev: {Names: [AdministratorAccess]}, prod: {Names: [ReadOnlyAccess]}}}
Globals: {Function: {Runtime: python3.13, Handler: a.b, Layers: [shared]}}
Resources:
  `

func TestSAMGetsTheListThatAFunctionGives(t *testing.T) {
	t.Parallel()
	const (
		basic  = "[arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole, "
		admin  = basic + "arn:aws:iam::aws:policy/AdministratorAccess]"
		open   = basic + "<a managed policy of F>]"
		merged = "<the merge of Globals with a value that is not known>"
	)
	for _, test := range []struct{ list, policies, layers string }{
		{"!Ref Names", admin, "[shared, AdministratorAccess]"},
		{"!FindInMap [M, dev, Names]", admin, "[shared, AdministratorAccess]"},
		{"!Ref Unset", basic + "<parameter Unset>]", merged},
		{"!FindInMap [M, !Ref Stage, Names]", open, merged},
	} {
		properties := "{Policies: " + test.list + ", Layers: " + test.list + "}"
		text := extended + "F: {Type: AWS::Serverless::Function, Properties: " + properties + "}"
		resolved := mustResolve(t, text, stack.Inputs{UseDefaults: true, Region: "us-east-1"})
		if got := show(propertyOf(resolved, "FRole", "ManagedPolicyArns")); got != test.policies {
			t.Errorf("%s: the policies are %s, want %s", test.list, got, test.policies)
		}
		if got := show(propertyOf(resolved, "F", "Layers")); got != test.layers {
			t.Errorf("%s: the layers are %s, want %s", test.list, got, test.layers)
		}
	}
}

func TestSAMPutsNoSecretInALogicalID(t *testing.T) {
	t.Parallel()
	const function = "Function, Properties: "
	for _, resource := range []string{
		"WebSocketApi, Properties: {StageName: !Ref Hidden, RouteSelectionExpression: a, Routes: {}}",
		"Api, Properties: {StageName: !Ref Hidden}",
		function + "{AutoPublishAlias: !Ref Hidden}",
		function + "{Events: {E: {Type: Schedule, Properties: " +
			"{Schedule: a, DeadLetterConfig: {Type: SQS, QueueLogicalId: !Ref Hidden}}}}}",
	} {
		text := extended + "R: {Type: AWS::Serverless::" + resource + "}"
		for _, made := range mustResolve(t, text, stack.Inputs{UseDefaults: true}).Root.Get("Resources").Entries() {
			if strings.Contains(made.Key, "hunter2") {
				t.Errorf("%s makes %s", resource, made.Key)
			}
		}
	}
}
