package evaluator_test

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/dev/mutate"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

const ownSeeds = "testdata/seeds/templates.txtar"

// probe puts a template through everything that reads one.
type probe struct {
	*evaluator.Evaluator
	beside []txtar.File
}

func newProbe(t testing.TB) probe {
	t.Helper()
	e, err := sharedEvaluator(files{"cfngate.yaml": "policies: [builtin:baseline]"})
	archive, errSeeds := txtar.ParseFile(ownSeeds)
	if err = errors.Join(err, errSeeds); err != nil {
		t.Fatal(err)
	}
	return probe{e, archive.Files}
}

func (p probe) read(name string) ([]byte, error) {
	for _, file := range p.beside {
		if file.Name == name {
			return file.Data, nil
		}
	}
	return nil, fs.ErrNotExist
}

// check takes the step from one template to the other, in one of the ways that a Request can be made.
func (p probe) check(t *testing.T, before, after []byte, way uint8) {
	t.Helper()
	t.Logf("way %d, to:\n%s", way%8, after)
	r := evaluator.Request{
		Now:      today,
		Template: evaluator.Template{Name: "new.yaml", Body: after},
		Previous: evaluator.Template{Name: "old.yaml", Body: before},
	}
	switch way % 8 {
	case 0:
		r.Previous = evaluator.Template{}
	case 1:
		r.Template.Body = before
		r.Previous.Body = after
	case 2:
		r.Hook = &evaluator.Hook{SeesResources: true}
	case 3:
		r.Previous, r.AllScenarios = evaluator.Template{}, true
	case 4:
		r.Previous, r.AsWritten = evaluator.Template{}, true
	case 5:
		r.Previous.Body = after
		r.Account = "111122223333"
		r.Region = "eu-west-1"
		r.StackName = "orders"
	}
	if input.KindOf(&evaluator.Request{Template: evaluator.Template{Body: before}}) != input.Template {
		r.Previous = evaluator.Template{}
	}
	if r.Hook == nil {
		input.Collect(&r, p.read)
	}

	decision := p.evaluate(t, r)
	_, _, err := parse.Template(r.Template.Body)
	if err != nil && decision.Allows() {
		t.Errorf("a template that does not parse is allowed: %v", err)
	}
	prediction, err := evaluator.Plan(r, &bundles.Bundle{})
	expectNoPanic(t, err)
	for _, c := range prediction.Changes {
		if way%8 == 5 && c.Certain && r.Previous.Body != nil {
			t.Errorf("the same template twice is certain to change: %+v", c)
		}
	}
	shown, err := redact.Document(r, input.Options{}, nil)
	expectNoPanic(t, err)
	if err == nil && !json.Valid(shown) {
		t.Errorf("the input for policies is not JSON: %s", shown)
	}
	if r.Hook != nil {
		p.evaluate(t, recorded(r))
	}
}

func (p probe) evaluate(t *testing.T, r evaluator.Request) evaluator.Decision {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	decision, err := p.Evaluate(ctx, r)
	expectNoPanic(t, err)
	if ctx.Err() != nil || err != nil && decision.Allows() {
		t.Errorf("the outcome is %s, with the errors %v and %v", decision.Outcome, err, ctx.Err())
	}
	for _, finding := range decision.Findings {
		// A built-in rule that crashes blocks a deployment for no reason, unless it was given a policy that is not
		// JSON.
		isCrash := finding.Status == evaluator.StatusError && finding.Rule != "" &&
			!strings.HasPrefix(finding.Message, "json.unmarshal: ") ||
			strings.Contains(finding.Message, panics.ErrInternal.Error())
		if isCrash || finding.Message == "" ||
			decision.Allows() && !(evaluator.Decision{Outcome: finding.Outcome()}).Allows() {
			t.Errorf("the outcome is %s, with %+v", decision.Outcome, finding)
		}
	}
	return decision
}

func expectNoPanic(t *testing.T, err error) {
	t.Helper()
	if strings.Contains(fmt.Sprint(err), panics.ErrInternal.Error()) {
		t.Error(err)
	}
}

// templateSeeds returns groups of seeds, so that the many plain templates do not crowd out the few others.
func templateSeeds(t testing.TB) [][][]byte {
	t.Helper()
	return [][][]byte{
		mutate.Seeds(t, "Resources", ownSeeds),
		mutate.Seeds(t, "Resources", "../internal/cfn/sam/testdata/*.yaml"),
		mutate.Seeds(t, `"Changes"|StackResourceDrift`, "../testdata/reported/*.json"),
		mutate.Seeds(t, `(?m)^Resources:`, "../testdata/verdicts/*/template.yaml", "../testdata/scripts/plan*.txtar"),
	}
}

func FuzzTemplate(f *testing.F) {
	p := newProbe(f)
	for _, group := range templateSeeds(f) {
		for i, seed := range group {
			f.Add(seed, uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text []byte, way uint8) { p.check(t, p.beside[0].Data, text, way) })
}

// Unlike the fuzzer, these go on after a failure, and so show all kinds of fault in one run.
var mutations = flag.Int("mutations", 200, "how many seeded changes FuzzTemplateStructure starts with")

func FuzzTemplateStructure(f *testing.F) {
	p := newProbe(f)
	groups := templateSeeds(f)
	random := rand.New(rand.NewPCG(1, 2))
	for range *mutations {
		f.Add(uint16(random.Uint32()), uint8(random.Uint32()),
			binary.BigEndian.AppendUint64(nil, random.Uint64())[:4+random.IntN(2)*4])
	}
	f.Fuzz(func(t *testing.T, which uint16, way uint8, edits []byte) {
		group := groups[int(which)%len(groups)]
		seed := group[int(which)/len(groups)%len(group)]
		p.check(t, seed, mutate.Apply(seed, edits), way)
	})
}

// FuzzSchema reads a resource by a user's schema for its type.
func FuzzSchema(f *testing.F) {
	const template = `
		Resources:
		  Shelf:
		    Type: Acme::Store::Shelf
		    Properties: {Name: a, Size: "1", Logins: [{Password: b, Next: {Password: c}}], Tags: {a: b}}`
	const schema = `{
		"typeName": "Acme::Store::Shelf",
		"tagging": {"taggable": true, "tagProperty": "/properties/Tags"},
		"definitions": {
			"Login": {
				"type": "object",
				"properties": {"Password": {"type": "string"}, "Next": {"$ref": "#/definitions/Login"}}
			}
		},
		"properties": {
			"Name": {"oneOf": [{"enum": ["a"]}, {"const": "b"}]},
			"Size": {"allOf": [{"type": ["integer", "string"]}]},
			"Arn": {"type": "string"},
			"Logins": {"type": "array", "insertionOrder": false, "items": {"$ref": "#/definitions/Login"}},
			"Tags": {"patternProperties": {".*": {}}}
		},
		"primaryIdentifier": ["/properties/Name"],
		"createOnlyProperties": ["/properties/Name"],
		"conditionalCreateOnlyProperties": ["/properties/Size"],
		"readOnlyProperties": ["/properties/Arn"],
		"writeOnlyProperties": ["/properties/Logins/*/Password"],
		"handlers": {"update": {}}
	}`
	mutate.Fuzz(f, [][]byte{[]byte(schema)}, func(t *testing.T, text []byte) {
		bundle := &bundles.Bundle{Schemas: []bundles.File{{Name: "shelf.json", Body: text}}}
		r := request(template, nil, previous(strings.ReplaceAll(template, ": a", ": z")))
		options, errInput := input.OptionsOf(bundle, nil)
		if errInput == nil {
			_, errInput = redact.Document(r, options, nil)
		}
		prediction, err := evaluator.Plan(r, bundle)
		expectNoPanic(t, errors.Join(errInput, err))
		if err == nil && len(prediction.Changes) != 1 ||
			err != nil && !strings.HasPrefix(err.Error(), "shelf.json") {
			t.Errorf("a change of name gives %+v, %v", prediction.Changes, err)
		}
	})
}

func TestAPolicyTemplateThatIsNewToUsIsUnknownAndNoCrash(t *testing.T) {
	t.Parallel()
	const template = `
		Transform: AWS::Serverless-2016-10-31
		Resources:
		  Worker:
		    Type: AWS::Serverless::Function
		    Properties:
		      Runtime: python3.13
		      Handler: app.run
		      CodeUri: "s3://code/app.zip"
		      Policies: [{NewPolicy: {}}]`
	d := newProbe(t).evaluate(t, request(template, nil))
	expectSaid(t, d, "the policy template NewPolicy")
	if d.Outcome != evaluator.OutcomeUnknown {
		t.Errorf("the outcome is %s", d.Outcome)
	}
}
