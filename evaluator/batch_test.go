package evaluator_test

import (
	"fmt"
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
