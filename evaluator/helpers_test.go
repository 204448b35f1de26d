package evaluator_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/dev/testenv"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

var (
	// One cache spares each evaluator the compiling of the Guard module.
	cacheDir string
	// evaluators holds a func() (*evaluator.Evaluator, error) for each set of policy files.
	evaluators sync.Map
	today      = time.Date(2027, time.June, 30, 12, 0, 0, 0, time.UTC)
)

func TestMain(m *testing.M) { testenv.RunWithTempDir(m, &cacheDir) }

// files maps names to contents. Tabs that start a line are dropped, so YAML can be indented like the Go around it.
type files map[string]string

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, body := range f {
		fsys[name] = &fstest.MapFile{Data: unindent(body)}
	}
	return fsys
}

func unindent(text string) []byte {
	var out []byte
	for line := range strings.Lines(strings.TrimPrefix(text, "\n")) {
		out = append(out, strings.TrimLeft(line, "\t")...)
	}
	return out
}

func newEvaluator(policy files, options ...evaluator.Option) (*evaluator.Evaluator, error) {
	bundle, err := bundles.Load(policy.fs())
	if err != nil {
		return nil, err
	}
	for name, body := range policy {
		if strings.HasSuffix(name, ".schema.json") {
			bundle.Schemas = append(bundle.Schemas, bundles.File{Name: name, Body: []byte(body)})
		}
	}
	// On a busy machine, the default limit would give errors that no rule is to blame for.
	defaults := []evaluator.Option{evaluator.WithCacheDir(cacheDir), evaluator.WithRuleTimeout(5 * time.Minute)}
	return evaluator.New(context.Background(), bundle, append(defaults, options...)...)
}

// sharedEvaluator returns the evaluator that all tests share for these policy files.
func sharedEvaluator(policy files) (*evaluator.Evaluator, error) {
	build, _ := evaluators.LoadOrStore(fmt.Sprint(policy),
		sync.OnceValues(func() (*evaluator.Evaluator, error) { return newEvaluator(policy) }))
	return build.(func() (*evaluator.Evaluator, error))()
}

func compile(t *testing.T, policy files) *evaluator.Evaluator {
	t.Helper()
	e, err := sharedEvaluator(policy)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// fact sets something that is known about a deployment, such as a parameter or the Region, on a Request.
type fact func(*evaluator.Request)

func parameter(name, value string) fact {
	return func(r *evaluator.Request) {
		if r.Template.Parameters == nil {
			r.Template.Parameters = map[string]string{}
		}
		r.Template.Parameters[name] = value
	}
}

func stackName(name string) fact { return func(r *evaluator.Request) { r.StackName = name } }
func region(name string) fact    { return func(r *evaluator.Request) { r.Region = name } }
func account(id string) fact     { return func(r *evaluator.Request) { r.Account = id } }
func values(v evaluator.Values) fact {
	return func(r *evaluator.Request) { r.Values = v }
}

func previous(template string) fact {
	return func(r *evaluator.Request) {
		r.Previous = evaluator.Template{Name: "old.yaml", Body: unindent(template)}
	}
}

func allScenarios(r *evaluator.Request) { r.AllScenarios = true }
func asWritten(r *evaluator.Request)    { r.AsWritten = true }
func unknownWarns(r *evaluator.Request) { r.UnknownWarns = true }
func deleting(r *evaluator.Request)     { r.Operation = evaluator.Delete }
func changeSet(r *evaluator.Request)    { r.Target = evaluator.TargetChangeSet }

// inHook is a Hook that is on for resources too, and inStackOnlyHook one that is not.
func inHook(r *evaluator.Request)          { r.Hook = &evaluator.Hook{SeesResources: true} }
func inStackOnlyHook(r *evaluator.Request) { r.Hook = &evaluator.Hook{} }

// request is for a template named t.yaml, with the other files beside it.
func request(template string, beside files, facts ...fact) evaluator.Request {
	r := evaluator.Request{Now: today, Template: evaluator.Template{Name: "t.yaml", Body: unindent(template)}}
	for _, add := range facts {
		add(&r)
	}
	input.Collect(&r, beside.fs().ReadFile)
	return r
}

// resourceEvent is for one resource named R, whose properties are JSON.
func resourceEvent(resourceType, properties string, facts ...fact) evaluator.Request {
	r := evaluator.Request{
		Now:       today,
		Target:    evaluator.TargetResource,
		Operation: evaluator.Create,
		Hook:      &evaluator.Hook{SeesResources: true},
		Resource:  &evaluator.Resource{LogicalID: "R", Type: resourceType, Properties: json.RawMessage(properties)},
	}
	for _, add := range facts {
		add(&r)
	}
	return r
}

// decide turns an error into a Decision, as the CLI does.
func decide(t *testing.T, e *evaluator.Evaluator, r evaluator.Request) evaluator.Decision {
	t.Helper()
	d, err := e.Evaluate(t.Context(), r)
	if err != nil {
		return eval.Failed(r.Template.Name, err)
	}
	return d
}

// summary is "pass", or each finding's status and resource, as in "fail Child/Disk, deferred Db".
// An unknown that does not block is "deferred" or "advisory". An error is just "error".
func summary(d evaluator.Decision) string {
	var parts []string
	for _, f := range d.Findings {
		status := string(f.Status)
		switch {
		case f.Status == evaluator.StatusError:
			parts = append(parts, status)
			continue
		case f.Deferred:
			status = "deferred"
		case f.Advisory:
			status = "advisory"
		}
		parts = append(parts, strings.TrimSpace(status+" "+strings.Trim(f.Stack+"/"+f.Resource, "/")))
	}
	if len(parts) == 0 {
		return string(d.Outcome)
	}
	slices.Sort(parts)
	return strings.Join(slices.Compact(parts), ", ")
}

// output is all the text of a Decision that can reach a reader.
func output(d evaluator.Decision) string {
	var text strings.Builder
	for _, f := range d.Findings {
		fmt.Fprintf(&text, "%s %s\n", asJSON(f), f.Excerpt)
	}
	return text.String() + strings.Join(d.Notes, "\n")
}

// expect checks the summary, that the outcome agrees with it, and that each phrase is in a message, fix or note.
func expect(t *testing.T, d evaluator.Decision, want string, phrases ...string) {
	t.Helper()
	got := summary(d)
	if got != want {
		t.Fatalf("got %q, want %q\n%s", got, want, output(d))
	}
	blocks := slices.ContainsFunc(strings.Split(want, ", "), func(part string) bool {
		return slices.Contains([]string{"fail", "unknown", "error"}, strings.Fields(part)[0])
	})
	if d.Allows() == blocks {
		t.Errorf("Allows() is %v with outcome %s and findings %q", d.Allows(), d.Outcome, want)
	}
	expectSaid(t, d, phrases...)
}

func expectSaid(t *testing.T, d evaluator.Decision, phrases ...string) {
	t.Helper()
	said := strings.Join(d.Notes, "\n")
	for _, f := range d.Findings {
		said += "\n" + f.Message + "\n" + f.Fix
	}
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("%q is not said in:%s", phrase, said)
		}
	}
}

// example is a template with the summary that a rule must give for it in both languages.
type example struct {
	name     string
	rule     rule
	template string
	beside   files
	given    []fact
	want     string
	says     []string
}

func runExamples(t *testing.T, examples []example) {
	t.Helper()
	for _, x := range examples {
		t.Run(x.name, func(t *testing.T) {
			x.rule.inBothLanguages(t, func(t *testing.T, e *evaluator.Evaluator) {
				expect(t, decide(t, e, request(x.template, x.beside, x.given...)), x.want, x.says...)
			})
		})
	}
}

// inputOf returns the document that policies see.
func inputOf(t *testing.T, r evaluator.Request) string {
	t.Helper()
	document, err := redact.Document(r, input.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return string(document)
}

// at returns, as compact JSON with sorted keys, what a dotted path leads to in a document: null if nothing.
func at(t *testing.T, document, path string) string {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(document), &value); err != nil {
		t.Fatal(err)
	}
	for key := range strings.SplitSeq(path, ".") {
		object, _ := value.(map[string]any)
		items, _ := value.([]any)
		value = object[key]
		index, err := strconv.Atoi(key)
		if err == nil && index < len(items) {
			value = items[index]
		}
	}
	return asJSON(value)
}

func asJSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}
