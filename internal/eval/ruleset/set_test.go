package ruleset_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

func native(id, metadata, body string) *fstest.MapFile {
	text := "# METADATA\n# custom: {id: " + id + ", " + metadata + "}\npackage " + id + "\n\n" +
		`deny contains "no" if ` + body
	return &fstest.MapFile{Data: []byte(text)}
}

func compile(t *testing.T, settings string) *ruleset.Set {
	t.Helper()
	bundle, err := bundles.Load(fstest.MapFS{
		"cfngate.yaml": {Data: []byte("policies: [rules]\nrules: [" + settings + "]")},
		"rules/size.rego": native("size", "types: [AWS::EC2::Volume], with: {most: 10}",
			"input.Resource.Properties.Size > input.With.most"),
		"rules/fifo.rego": native("fifo", "types: [AWS::SQS::Queue]", "not input.Resource.Properties.FifoQueue"),
		"rules/keep.rego": native("keep", "subject: change, types: [AWS::KMS::Key]", `input.Change.action == "DELETE"`),
	})
	if err != nil {
		t.Fatal(err)
	}
	rules, err := ruleset.Compile(t.Context(), bundle, ruleset.Options{Timeout: time.Hour})
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

const volumes = `
Resources:
  Small: {Type: AWS::EC2::Volume, Properties: {Size: 8}}
  Large: {Type: AWS::EC2::Volume, Properties: {Size: 50}}
`

// violations lists each verdict on the volumes, as "rule resource mode".
func violations(t *testing.T, rules *ruleset.Set, stackName string) string {
	t.Helper()
	r := eval.Request{Template: eval.Template{Body: []byte(volumes)}, StackName: stackName}
	in, err := input.Build(r, rules.Reading(&r))
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, result := range rules.Run(t.Context(), in.Units[0], rules.Select(in.Units[0])) {
		if result.Rule.ID == "fifo" || result.Errors != nil {
			t.Errorf("%s was selected, with errors %v", result.Rule.ID, result.Errors)
		}
		for _, verdict := range result.Verdicts {
			found = append(found, result.Rule.ID+" "+verdict.Resource+" "+string(verdict.Settings.Mode))
		}
	}
	slices.Sort(found)
	return strings.Join(slices.Compact(found), ", ")
}

func TestARuleRunsWithEverySetOfParametersThatMayApply(t *testing.T) {
	t.Parallel()
	const (
		lenient = "{ids: [size], stacks: [big], with: {most: 100}}"
		strict  = "{ids: [size], stacks: [tiny], with: {most: 1}}"
	)
	for _, test := range []struct{ settings, stackName, want string }{
		{"", "web", "size Large fail"},
		{"{types: [AWS::EC2::Volume], mode: warn}", "web", "size Large warn"},
		{"{types: [AWS::EC2::Volume], mode: off}", "web", ""},
		{lenient, "big", ""},
		{lenient, "", "size Large fail"},
		{strict, "web", "size Large fail"},
		{strict, "", "size Large fail, size Small fail"},
	} {
		if got := violations(t, compile(t, test.settings), test.stackName); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestChangesAreWorkedOutOnlyForARuleThatIsOn(t *testing.T) {
	t.Parallel()
	for entry, want := range map[string]input.Needs{
		"":                         {Changes: true},
		"{ids: [keep], mode: off}": {},
		"{ids: [keep], stacks: [web], mode: off}": {Changes: true},
		"{ids: [size], scope: new}":               {Changes: true, Deployed: true},
	} {
		var got input.Needs
		request := &eval.Request{Operation: eval.Update}
		compile(t, entry).Reading(request).AddNeeds(&got, settings.ScopeOf(request))
		if got != want {
			t.Errorf("%q: got %+v, want %+v", entry, got, want)
		}
	}
}

func TestOnlyRunsARuleThatIsOffAndLeavesTheSetAlone(t *testing.T) {
	t.Parallel()
	rules := compile(t, "{ids: [size], mode: off}")
	only, err := rules.Only("size", map[string]string{"most": "1"})
	if err != nil {
		t.Fatal(err)
	}
	if got := violations(t, only, "web"); got != "size Large fail, size Small fail" {
		t.Errorf("alone it gives %q", got)
	}
	if got := violations(t, rules, "web"); got != "" {
		t.Errorf("the whole set now gives %q", got)
	}
	if _, err := rules.Only("size", map[string]string{"least": "1"}); err == nil {
		t.Error("a parameter that the rule lacks was taken")
	}
}
