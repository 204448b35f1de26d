package evaluator_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
)

// Resources that pass are judged in batches, and one odd resource must stand out wherever it falls in them.
func TestOneOddResourceAmongManyIsFound(t *testing.T) {
	t.Parallel()
	rules := map[string]string{
		"names.guard": `let queues = Resources.*[ Type == "AWS::SQS::Queue" ]
			rule names when %queues !empty { %queues.Properties.QueueName == /^team-/ }`,
		"names.rego": `package main
			deny contains id if {
				some id, queue in input.Resources
				queue.Type == "AWS::SQS::Queue"
				not startswith(object.get(queue.Properties, "QueueName", ""), "team-")
			}`,
	}
	odd := map[string]string{"{QueueName: other}": "fail", "{}": "fail", "{QueueName: !Ref Name}": "unknown"}
	const count = 60
	for name, text := range rules {
		bundle := &bundles.Bundle{Files: []bundles.File{{Name: name, Body: []byte(text)}}}
		judge, err := evaluator.New(t.Context(), bundle)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = judge.Close(t.Context()) })
		serial := 0 // no name comes twice, or a cache would answer
		for properties, want := range odd {
			for at := range count {
				var template strings.Builder
				template.WriteString("Parameters: {Name: {Type: String}}\nResources:\n")
				for i := range count {
					serial++
					own := fmt.Sprintf("{QueueName: team-%d}", serial)
					if i == at {
						own = properties
					}
					fmt.Fprintf(&template, "  Q%d: {Type: AWS::SQS::Queue, Properties: %s}\n", i, own)
				}
				file := evaluator.Template{Name: "t.yaml", Body: []byte(template.String())}
				decision, err := judge.Evaluate(t.Context(), evaluator.Request{Template: file})
				if err != nil || len(decision.Findings) != 1 || decision.Findings[0].Resource != fmt.Sprint("Q", at) ||
					string(decision.Findings[0].Status) != want {
					t.Fatalf("%s with %s at %d: %+v, %v", name, properties, at, decision.Findings, err)
				}
			}
		}
	}
}

// Rules that read the same of the same resources share their batches, and no others may.
func TestRulesThatShareBatchesEachFindTheirOwn(t *testing.T) {
	t.Parallel()
	tests := []struct{ kind, test, at string }{
		{"AWS::SQS::Queue", `r.Properties.QueueName == "name-20"`, "R20"},
		{"AWS::SQS::Queue", `r.Properties.QueueName == "name-90"`, "R90"},
		{"AWS::SQS::Queue", `r.Properties.DelaySeconds == 40`, "R40"},
		{"AWS::SQS::Queue", `r.Metadata.Serial == 60`, "R60"},
		{"AWS::SNS::Topic", `r.Metadata.Serial == 61`, "R61"},
		{"AWS::SQS::Queue", `r.Properties.QueueName.Ref`, "R70"},
	}
	policy, want := "package main\n", map[string]string{}
	for i, each := range tests {
		const format = "deny_%d contains id if {\nsome id, r in input.Resources\nr.Type == %q\n%s\n}\n"
		policy += fmt.Sprintf(format, i, each.kind, each.test)
		want[fmt.Sprint("main.deny_", i)] = each.at
	}
	template := "Parameters: {Name: {Type: String, Default: given}}\nResources:\n"
	for i := 0; i < 100; i += 2 {
		const queue = "  R%[1]d: {Type: AWS::SQS::Queue, Metadata: {Serial: %[1]d}, " +
			"Properties: {QueueName: name-%[1]d, DelaySeconds: %[1]d}}\n"
		template += fmt.Sprintf(queue+"  R%[2]d: {Type: AWS::SNS::Topic, Metadata: {Serial: %[2]d}}\n", i, i+1)
	}
	template = strings.Replace(template, "name-70", "!Ref Name", 1)
	bundle := &bundles.Bundle{Files: []bundles.File{{Name: "p.rego", Body: []byte(policy)}}}
	judge, err := evaluator.New(t.Context(), bundle)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = judge.Close(t.Context()) })
	file := evaluator.Template{Name: "t.yaml", Body: []byte(template)}
	decision, err := judge.Evaluate(t.Context(), evaluator.Request{Template: file})
	got := map[string]string{}
	for _, finding := range decision.Findings {
		got[finding.Rule] += finding.Resource
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}
