package access_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

const parameters = `
Parameters:
  Text: {Type: String}
  Other: {Type: String}
  Name: {Type: String, AllowedPattern: '[a-z0-9-]+'}
  Digits: {Type: String, AllowedPattern: '\d{12}'}
Conditions:
  Maybe: !Equals [!Ref Other, "yes"]
`

func resolve(t *testing.T, resources string) access.Template {
	t.Helper()
	oneLine := strings.Join(strings.Fields(resources), " ")
	template, err := parse.Document([]byte(parameters + "Resources: {" + oneLine + "}"))
	if err != nil {
		t.Fatal(err)
	}
	inputs := stack.Inputs{Account: "111122223333", Region: "eu-west-1", StackName: "shop"}
	resolved, err := stack.Resolve(template, inputs)
	if err != nil {
		t.Fatal(err)
	}
	return access.Template{Resources: resolved.Root.Get("Resources"), Identity: inputs.Identity()}
}

type question func(*access.Stack, *symbolic.PathCondition, string) []access.Grant

// answer asks about the resource R under every path condition. It gives "yes", "no" or "unknown", and a proof.
func answer(s *access.Stack, ask question) (verdict, proof string) {
	var verdicts []string
	for pending := []symbolic.PathCondition{{}}; len(pending) > 0; pending = pending[1:] {
		pc := &pending[0]
		grants := ask(s, pc, "R")
		verdicts = append(verdicts, map[bool]string{true: "yes", false: "no"}[len(grants) > 0])
		if len(grants) > 0 {
			proof = grants[0].Proof
		}
		for _, branch := range pc.Branches() {
			for option := branch.Taken + 1; option < branch.Options && branch.Taken == 0; option++ {
				pending = append(pending, pc.Alternative(option, branch.Question))
			}
		}
	}
	if len(slices.Compact(verdicts)) > 1 {
		return "unknown", proof
	}
	return verdicts[0], proof
}

// check puts each text into a template in the place of @, and compares the answer.
func check(t *testing.T, ask question, template string, wants map[string][]string) {
	t.Helper()
	for want, texts := range wants {
		for _, text := range texts {
			s := access.NewStack(resolve(t, strings.Replace(template, "@", text, 1)), nil)
			if got, proof := answer(s, ask); got != want {
				t.Errorf("got %s, want %s: %s\n%s", got, want, text, proof)
			}
		}
	}
}

func TestADocumentIsJudgedLikeAResource(t *testing.T) {
	t.Parallel()
	body, err := parse.Document([]byte(`Statement: [{Effect: Allow, Principal: "*", Action: "*", Resource: "*"}]`))
	if err != nil {
		t.Fatal(err)
	}
	grants := access.NewStack(resolve(t, "Q: {Type: AWS::SQS::Queue}"), nil).OfDocument(body).
		Public(&symbolic.PathCondition{}, access.DocumentID)
	want := cfn.ParsePath("Properties.PolicyDocument.Statement[0].Principal")
	if len(grants) != 1 || !slices.Equal(grants[0].Path, want) {
		t.Errorf("got %+v", grants)
	}
}
