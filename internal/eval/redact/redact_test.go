package redact_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

const (
	noEcho   = "hunter2-noecho"
	written  = "hunter2-written"
	template = `
Parameters:
  Token: {Type: String, NoEcho: true, Default: ` + noEcho + `}
Resources:
  Db:
    Type: AWS::RDS::DBInstance
    Properties:
      MasterUserPassword: ` + written + `
      DBName: !Ref Token
      DBParameterGroupName: orders
      Timezone: unmarked-value
`
)

func requestOf(body string, event *eval.Hook) eval.Request {
	return eval.Request{Template: eval.Template{Name: "t.yaml", Body: []byte(body)}, Hook: event}
}

// masked returns the finding that a draft becomes.
func masked(t *testing.T, r eval.Request, draft eval.Draft) eval.Finding {
	t.Helper()
	in, err := input.Build(r, input.Options{})
	if err != nil {
		t.Fatal(err)
	}
	draft.Finding.File = r.Template.Name
	masks := redact.NewMasks(&r, in, nil)
	findings := masks.Findings(in.Units[0], []eval.Draft{draft})
	masks.AddExcerpts(in.Units[0], findings)
	return findings[0]
}

func TestASpanIsMaskedByWhoWroteIt(t *testing.T) {
	t.Parallel()
	const text = written + " unmarked-value orders"
	for _, test := range []struct {
		event   *eval.Hook
		content eval.Content
		want    string
	}{
		{nil, eval.AnyValue, "**** unmarked-value orders"},
		{nil, eval.OnlyNames, "**** unmarked-value orders"},
		{&eval.Hook{}, eval.AnyValue, "**** **** orders"},
		{&eval.Hook{}, eval.OnlyNames, "**** unmarked-value orders"},
		{&eval.Hook{}, eval.NoValue, text},
	} {
		words := eval.Text{}.Add(test.content, text)
		got := masked(t, requestOf(template, test.event), eval.Draft{Message: words, Fix: words})
		if got.Message != test.want || got.Fix != test.want {
			t.Errorf("%+v: got message %q and fix %q", test, got.Message, got.Fix)
		}
	}
}

func TestAFingerprintTellsNothingOfASecret(t *testing.T) {
	t.Parallel()
	digestOf := func(text string) string {
		return masked(t, requestOf(template, nil), eval.Draft{Fingerprints: [][]string{{text}}}).Fingerprint
	}
	if digestOf(written) != digestOf(noEcho) || digestOf(written) == digestOf("orders") {
		t.Error("the digests of two secrets should be equal, and differ from that of a name")
	}
}

func TestExcerptsHideSecretsHoweverTheyAreWritten(t *testing.T) {
	t.Parallel()
	const start = "Resources:\n  Db:\n    Type: AWS::RDS::DBInstance\n    Properties:\n      MasterUserPassword: "
	for name, test := range map[string]struct {
		value string
		line  int
		want  string
	}{
		"plain":   {written + " # note", 5, "MasterUserPassword: **** # note"},
		"escaped": {`"hunter\x32-written"`, 5, "MasterUserPassword: ****"},
		"folded":  {"correct horse\n        battery staple", 6, "**** ****"},
	} {
		draft := eval.Draft{Finding: eval.Finding{Line: test.line, Column: 7}}
		got := masked(t, requestOf(start+test.value, nil), draft).Excerpt
		if strings.TrimSpace(got) != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
		if got := masked(t, requestOf(start+test.value, &eval.Hook{}), draft).Excerpt; got != "" {
			t.Errorf("%s: the Hook quotes %q", name, got)
		}
	}
}

func TestDocumentsAndRecordsKeepNamesAndLoseSecrets(t *testing.T) {
	t.Parallel()
	document, err := redact.Document(requestOf(template, nil), input.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	record := redact.Request(requestOf(template, &eval.Hook{}), input.Options{}).Template.Body
	for _, shown := range []string{string(document), string(record)} {
		if strings.Contains(shown, "hunter2") || !strings.Contains(shown, "orders") {
			t.Errorf("got %s", shown)
		}
	}
}

func TestWhatReplacesASecretIsMaskedToo(t *testing.T) {
	t.Parallel()
	r := requestOf(template, nil)
	root, err := input.Resolve(&r, r.Template, nil)
	if err != nil {
		t.Fatal(err)
	}
	password := root.Root.Lookup(cfn.ParsePath("Resources.Db.Properties.MasterUserPassword"))
	before, after := redact.Find(nil, root).Sides(password, cfn.NewString("the next one", cfn.Pos{}))
	if string(before) != `"****"` || string(after) != `"****"` {
		t.Errorf("got %s and %s", before, after)
	}
}

func TestASourceLineHidesAShadowedSecret(t *testing.T) {
	t.Parallel()
	const line = `Resources: {Db: {Type: AWS::RDS::DBInstance, Properties: {MasterUserPassword: %s}, Properties: {}}}`
	for _, value := range []string{written, "ab", `"a\x62c"`} {
		f := masked(t, requestOf(fmt.Sprintf(line, value), nil), eval.Draft{Finding: eval.Finding{Line: 1, Column: 1}})
		if !strings.Contains(f.Excerpt, "MasterUserPassword: ****") {
			t.Errorf("%s: got %s", value, f.Excerpt)
		}
	}
}

func TestARecordDropsWhatAnEmbeddedTemplateDoesNotDeploy(t *testing.T) {
	t.Parallel()
	const queue = `"Resources": {"Q": {"Type": "AWS::SQS::Queue"}}`
	for _, body := range []string{
		`{"Resources": {"Db": {"Type": "Custom::Db", "Properties": {"Password": "` + written + `"}}}, ` + queue + `}`,
		`{` + queue + `} // was ` + written,
	} {
		const set = "Resources: {Set: {Type: AWS::CloudFormation::StackSet, Properties: {TemplateBody: %q}}}"
		record := redact.Request(requestOf(fmt.Sprintf(set, body), &eval.Hook{}), input.Options{})
		stored := string(record.Template.Body)
		if strings.Contains(stored, written) || !strings.Contains(stored, "AWS::SQS::Queue") {
			t.Errorf("%s is stored as %s", body, stored)
		}
	}
}
