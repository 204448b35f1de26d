package policies_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cli/fix"
	"github.com/cfngate/cfngate/internal/cli/policytest"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/policies"
)

// choices stand in for what a company would choose.
var choices = map[string]any{
	"burstLimit": 200, "days": 30, "depth": 10, "rateLimit": 100, "seconds": 300, "level": "ERROR",
	"guardrail": "abcdef123456", "guardrailVersion": "1", "securityConfiguration": "standard",
	"logBucket": "company-logs", "logBucketDomain": "company-logs.s3.amazonaws.com", "logUri": "s3://company-logs/",
	"logGroup":          "company",
	"destinationArn":    "arn:aws:sqs:us-east-1:111122223333:failures",
	"kmsKey":            "arn:aws:kms:us-east-1:111122223333:key/1234abcd-12ab-34cd-56ef-1234567890ab",
	"logGroupArn":       "arn:aws:logs:us-east-1:111122223333:log-group:company",
	"logRoleArn":        "arn:aws:iam::111122223333:role/logs",
	"monitoringRoleArn": "arn:aws:iam::111122223333:role/monitoring",
	"roleArn":           "arn:aws:iam::111122223333:role/events",
	"webAclArn":         "arn:aws:wafv2:us-east-1:111122223333:global/webacl/edge/1234abcd-12ab-34cd-56ef-1234567890ab",
}

func withChoices(t *testing.T) *evaluator.Evaluator {
	t.Helper()
	bundle, err := bundles.LoadPaths("", []string{"builtin:all"})
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range analysed(t) {
		with := map[string]string{}
		for _, parameter := range check.With.Entries() {
			if choice, isChosen := choices[parameter.Key]; isChosen && parameter.Value.Is(cfn.Null) {
				text, _ := json.Marshal(choice)
				with[parameter.Key] = string(text)
			}
		}
		if len(with) > 0 {
			bundle.Settings.Rules = append(bundle.Settings.Rules, bundles.Entry{IDs: []string{check.ID}, With: with})
		}
	}
	compiled, err := evaluator.New(t.Context(), bundle, ruleset.WithEdits)
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

// fixExample makes the edits of one rule, its risky ones too, in a template whose resources are yet to be created.
func fixExample(t *testing.T, compiled *evaluator.Evaluator, id, template string) (_ fix.Result, isRisky bool) {
	t.Helper()
	inputs := []source.Input{source.Named(source.Stdin, strings.NewReader(template))}
	empty := eval.Template{Name: "old.yaml", Body: []byte("Resources: {Old: {Type: AWS::SNS::Topic}}")}
	stacks, _ := source.Stacks(inputs, eval.Request{Previous: empty, Now: time.Now()})
	request, err := stacks[0].Request()
	if err != nil {
		t.Fatal(err)
	}
	decision, err := compiled.Evaluate(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	for i, f := range decision.Findings {
		if f.Rule == id && f.Edit != nil && f.Edit.Risk != "" {
			decision.Findings[i].Edit = &edit.Proposal{Edits: f.Edit.Edits}
			isRisky = true
		}
	}
	fixer := fix.Fixer{Evaluator: compiled, Selects: func(f *eval.Finding) bool { return f.Rule == id }}
	result, err := fixer.Fix(t.Context(), []fix.Stack{{Stack: stacks[0], Decision: &decision}})
	if err != nil {
		t.Fatal(err)
	}
	return result, isRisky
}

// faulty matches the reasons that show a fault in an edit, and not in what it is given.
var faulty = regexp.MustCompile(`would not clear|malformed|an error|laid out|needs a|is not a list|has no|new finding`)

func TestEveryEditClearsItsFailingExamples(t *testing.T) {
	t.Parallel()
	compiled := withChoices(t)
	var mechanical atomic.Int32
	t.Run("rules", func(t *testing.T) {
		isSeen := map[string]bool{}
		for _, check := range analysed(t) {
			if !check.Reads.Keys.Has("edit") || isSeen[check.ID] {
				continue
			}
			isSeen[check.ID] = true
			t.Run(check.ID, func(t *testing.T) {
				t.Parallel()
				if testEdits(t, compiled, check) {
					mechanical.Add(1)
				}
			})
		}
	})
	if mechanical.Load() < 150 {
		t.Errorf("only %d rules have an edit that needs no review", mechanical.Load())
	}
}

func testEdits(t *testing.T, compiled *evaluator.Evaluator, check *engine.Check) (isMechanical bool) {
	name := strings.TrimSuffix(check.File, ".rego") + "_test.yaml"
	failing, _, err := policytest.Examples(policies.FS, name)
	if err != nil {
		t.Fatal(err)
	}
	templates := []string{failing.Template}
	file, _ := parse.Document(read(t, name))
	for _, c := range file.Get("cases").Items {
		if c.Get("template").Is(cfn.Map) && len(c.Get("expect").Items) > 0 {
			templates = append(templates, c.Get("template").JSON())
		}
	}
	cleared := 0
	for _, template := range templates {
		result, isRisky := fixExample(t, compiled, check.ID, template)
		cleared += len(result.Cleared)
		isMechanical = isMechanical || !isRisky && len(result.Cleared) > 0
		for _, held := range result.Held {
			if faulty.MatchString(held.Reason) {
				t.Errorf("%s: %s\n%s", held.Path, held.Reason, template)
			}
		}
	}
	if cleared == 0 {
		t.Error("the edit clears no finding of the rule's own examples")
	}
	return isMechanical
}
