package guard

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine"
)

// Tester runs whole files on documents as they are written, for cfn-guard's test files. Unlike an
// Engine it reads each file by itself, when asked, so that one broken file stops only its own tests.
type Tester struct {
	engine *Engine
	// index has, for each file, a function that parses it once.
	index []func() error
}

// NewTester returns a Tester of the files, which it knows by their indices in sources.
func NewTester(ctx context.Context, sources []engine.Source, cacheDir string) *Tester {
	e := &Engine{sources: sources, machine: newMachine(cacheDir), files: make(index, len(sources))}
	t := &Tester{engine: e}
	for i := range sources {
		t.index = append(t.index, sync.OnceValue(func() (err error) {
			e.files[i], err = e.indexSource(ctx, sources[i])
			return err
		}))
	}
	return t
}

// Close releases the module.
func (t *Tester) Close(ctx context.Context) error { return t.engine.Close(ctx) }

// Rules returns each rule body of a file, in order. They cannot be run.
func (t *Tester) Rules(file int) ([]engine.Check, error) {
	err := t.index[file]()
	return t.engine.files[file].Checks, err
}

// Statuses returns PASS, FAIL or SKIP for each of a file's Rules: as cfn-guard decides, and as
// cfngate does, which corrects a few of its errors. Corrected is "" where cfngate gives an error.
func (t *Tester) Statuses(ctx context.Context, file int, document *cfn.Node) (stock, corrected []string, err error) {
	checks, err := t.Rules(file)
	if err != nil || len(checks) == 0 {
		return nil, nil, err
	}
	corrected = make([]string, len(checks))
	isWhole := true
	for rule := range checks {
		check := engine.Check{ID: checks[rule].ID} // with no Reads, it is shown the document untouched
		in := engine.Input{Document: document, Now: time.Now(), PathCondition: &symbolic.PathCondition{}}
		result, err := t.engine.run(ctx, ruleBody{&check, file, rule}, in)
		switch {
		case err != nil:
			isWhole = false
		case len(result.Violations) > 0:
			corrected[rule] = "FAIL"
		case result.Skipped:
			corrected[rule] = "SKIP"
		default:
			corrected[rule] = "PASS"
		}
	}
	stock, err = t.runStock(ctx, file, document)
	switch {
	case errors.Is(err, errTrapped) && isWhole: // as by now(), for which the stock evaluator has no clock here
		return corrected, corrected, nil
	case err != nil && ctx.Err() == nil:
		return nil, nil, withoutPositions(err)
	default:
		return stock, corrected, err
	}
}

func (t *Tester) runStock(ctx context.Context, file int, document *cfn.Node) (statuses []string, err error) {
	number := []uint64{uint64(file)}
	key := -1 - file // the rewritten files have the keys from 0 up
	err = t.engine.machine.use(ctx, anyFile, func(guard *instance) error {
		if !guard.loaded[key] {
			err := guard.call(ctx, &call{export: "load_stock", arguments: number, input: t.engine.sources[file].Text})
			if err != nil {
				return err
			}
			guard.loaded[key] = true
		}
		input := encode(engine.Input{Document: document}, writtenForms{}).bytes
		return guard.call(ctx, &call{export: "evaluate_stock", arguments: number, input: input, result: &statuses})
	})
	return statuses, err
}
