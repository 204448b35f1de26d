//go:build integration

package evaluator_test

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/dev/testenv"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

// Redaction may turn a finding into an unknown that says why, and may add such unknowns. It may change nothing else.
func TestRedactionNeitherHidesNorInventsAFinding(t *testing.T) {
	controlTower, err := bundles.LoadPaths("", []string{testenv.Tool(t, "control-tower") + "/"})
	if err != nil {
		t.Fatal(err)
	}
	guard, err := evaluator.New(t.Context(), controlTower, evaluator.WithCacheDir(cacheDir))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = guard.Close(t.Context()) }()
	requests := corpusEvents(t)
	for name, e := range map[string]*evaluator.Evaluator{
		"builtin:all":   compile(t, files{"cfngate.yaml": "policies: [builtin:all]"}),
		"Control Tower": guard,
	} {
		events := map[evaluator.Target]int{}
		same := map[evaluator.Target]int{}
		undecided := map[evaluator.Target]int{}
		for _, r := range requests {
			original := decide(t, e, r)
			replayed := decide(t, e, recorded(r))
			events[r.Target]++
			if original.Outcome == replayed.Outcome {
				same[r.Target]++
			}
			if slices.ContainsFunc(replayed.Findings, func(f evaluator.Finding) bool { return f.Redacted }) {
				undecided[r.Target]++
			}
			before := worstByPlace(original)
			after := worstByPlace(replayed)
			for place, f := range before {
				got, found := after[place]
				if !found || !got.Redacted && got.Outcome() != f.Outcome() {
					t.Errorf("%s, %s: %+v became %+v", r.StackName, r.Target, f, got)
				}
			}
			for place, f := range after {
				_, found := before[place]
				if !found && !f.Redacted {
					t.Errorf("%s, %s: %+v is new", r.StackName, r.Target, f)
				}
			}
		}
		t.Logf("%s: of %v, the outcome is the same for %v, and some rule needs a removed value in %v",
			name, events, same, undecided)
		if same[evaluator.TargetStack] < 100 || same[evaluator.TargetResource]*10 < events[evaluator.TargetResource]*9 {
			t.Errorf("%s: too few outcomes are reproduced", name)
		}
	}
}

func worstByPlace(d evaluator.Decision) map[[3]string]evaluator.Finding {
	rank := map[evaluator.Status]int{
		evaluator.StatusUnknown: 1,
		evaluator.StatusWarn:    3,
		evaluator.StatusFail:    3,
		evaluator.StatusError:   4,
	}
	weight := func(f evaluator.Finding) int {
		if f.Redacted {
			return 2
		}
		return rank[f.Status]
	}
	worst := map[[3]string]evaluator.Finding{}
	for _, f := range d.Findings {
		// Only the gravest of the rules about a store is shown, and a removed value may make that another.
		rule := strings.Replace(f.Rule, "stateful-no-replacement", "stateful-no-data-loss", 1)
		// SAM ends some logical IDs with a hash of their content, which a removed value changes.
		place := [3]string{rule, f.Stack, cmp.Or(f.StableID, f.Resource)}
		if weight(f) > weight(worst[place]) {
			worst[place] = f
		}
	}
	return worst
}

// corpusEvents makes a create and an update of each sample template, and a resource event of each of its resources.
func corpusEvents(t *testing.T) (requests []evaluator.Request) {
	for _, name := range testenv.Files(t, testenv.Shared(t, "corpus"), ".yaml", ".yml") {
		body, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		template := evaluator.Template{Name: "template", Body: body}
		r := evaluator.Request{
			Target:   evaluator.TargetStack,
			Region:   "us-east-1",
			Account:  "111122223333",
			Template: template,
		}
		shown, err := redact.Document(r, input.Options{}, nil)
		var document struct {
			Parameters map[string]struct{ Default, NoEcho any }
			Resources  map[string]struct {
				Type       string
				Properties json.RawMessage
			}
		}
		if err != nil || json.Unmarshal(shown, &document) != nil {
			continue
		}
		for key, declared := range document.Parameters {
			text, isText := declared.Default.(string)
			if isText && declared.NoEcho == nil {
				parameter(key, text)(&r)
			}
		}
		inHook(&r)
		r.StackName = name
		update := r
		update.Previous = evaluator.Template{Name: "previousTemplate", Body: body}
		requests = append(requests, r, update)
		for _, resource := range document.Resources {
			properties, err := parse.JSON(resource.Properties)
			if err == nil {
				requests = append(requests,
					resourceEvent(resource.Type,
						asDeployed(properties, schema.Set(nil).Properties(resource.Type)).JSON(), stackName(name)))
			}
		}
	}
	return requests
}

// asDeployed puts a name in the place of each function, since an event holds none.
func asDeployed(node *cfn.Node, shape *schema.Shape) *cfn.Node {
	if len(node.Fields) == 1 && intrinsic.IsName(node.Fields[0].Key) {
		node = cfn.NewString("orders-Made-1A2B3C4D5E6F", node.Pos)
		if shape.Kind() == schema.List {
			return cfn.NewList(node.Pos, node)
		}
	}
	return node.Rebuild(func(key string, child *cfn.Node) *cfn.Node {
		if key == "" {
			return asDeployed(child, shape.Item())
		}
		return asDeployed(child, shape.Field(key))
	})
}
