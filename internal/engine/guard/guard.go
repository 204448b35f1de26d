package guard

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/footprint"
)

// Engine holds a set of Guard files. It is safe for concurrent use.
type Engine struct {
	// Checks has one entry for each rule body. Empty names the files that have none.
	Checks []*engine.Check
	Empty  []string

	sources     []engine.Source
	files       index
	machine     *machine
	transitions engine.Cache[transition]
	// variants holds the spellings of each key.
	variants sync.Map
}

// New parses and indexes the files. Compiled code and the index are kept in cacheDir, if it is set.
func New(ctx context.Context, sources []engine.Source, cacheDir string) (*Engine, error) {
	e := &Engine{sources: slices.Clone(sources), machine: newMachine(cacheDir)}
	go func() { _, _ = e.machine.compile() }() // whoever needs the module gets its error
	files, err := e.loadIndex(ctx, cacheDir)
	if err != nil {
		return nil, errors.Join(err, e.Close(ctx))
	}
	e.files = files
	for file, indexed := range files {
		if indexed.Renamed != nil {
			e.sources[file].Text = indexed.Renamed
		}
		checks := indexed.Checks
		if len(checks) == 0 {
			e.Empty = append(e.Empty, sources[file].Name)
		}
		for rule := range checks {
			check := &checks[rule]
			check.Language = "guard"
			check.File = sources[file].Name
			check.Run = func(ctx context.Context, in engine.Input) (engine.Result, error) {
				return e.run(ctx, ruleBody{check, file, rule}, in)
			}
			check.Footprint = sync.OnceValue(func() footprint.Footprint { return e.footprint(check, file, rule) })
			e.Checks = append(e.Checks, check)
		}
	}
	return e, nil
}

// Ready waits until the module is compiled, so that no rule's deadline has to cover that.
func (e *Engine) Ready() error {
	_, err := e.machine.compile()
	return err
}

// Close releases the module and its instances.
func (e *Engine) Close(ctx context.Context) error { return e.machine.close(ctx) }

// shimPosition is how Guard's errors show a position, which here holds only the shim's numbers.
var shimPosition = regexp.MustCompile(`( at)? ?\[L:\d+,C:\d+\]`)

func withoutPositions(err error) error {
	return errors.New(shimPosition.ReplaceAllString(err.Error(), ""))
}

// ruleBody is where a Check's rule stands: its file in the Engine, and its place in that file.
type ruleBody struct {
	check      *engine.Check
	file, rule int
}

func (e *Engine) run(ctx context.Context, body ruleBody, in engine.Input) (engine.Result, error) {
	document, result, err := e.evaluateRevealing(ctx, body, in)
	defer spareEncodings.Put(document)
	if in.Trace != nil {
		in.Trace.Steps = document.steps(result.Checks, body.check.File, e.sources[body.file].Text)
	}
	switch {
	case err != nil && ctx.Err() == nil && in.PathCondition.HasGivenUp():
		return engine.Result{}, nil // the stand-in is to blame, and the verdict is unknown already
	case err != nil && ctx.Err() == nil:
		w := wording{encoding: document, rules: e.sources[body.file].Text}
		return engine.Result{}, w.describeError(err)
	case err != nil:
		return engine.Result{}, err
	case result.Status == "FAIL":
		violations := document.violations(result.Failures, body.check, e.sources[body.file].Text)
		return engine.Result{Violations: violations, IsCached: result.isCached}, nil
	default:
		return engine.Result{Skipped: result.Status == "SKIP", IsCached: result.isCached}, nil
	}
}

// evaluateRevealing evaluates a rule, and starts again whenever it has asked for a written form that was hidden.
func (e *Engine) evaluateRevealing(ctx context.Context, body ruleBody, in engine.Input) (*encoding, outcome, error) {
	pc := in.PathCondition
	forms := writtenForms{reads: &body.check.Reads}
	drawn := map[string]int{}
	for {
		document := encode(in, forms)
		revealedBefore := len(forms.revealed)
		askedBefore := pc.Asked()
		answers := &oracle{encoding: document, drawn: drawn, bound: map[binding]operand{}}
		ask := func(question []byte) answer { return answers.ask(question).withCount(pc.Asked() - askedBefore) }
		result, err := e.evaluateOnce(ctx, body, document, in, ask)
		forms = document.writtenForms
		if len(forms.revealed) > revealedBefore && ctx.Err() == nil {
			continue
		}
		for _, asks := range result.Irrelevant {
			pc.MarkIrrelevant(askedBefore+asks.Start, askedBefore+asks.End)
		}
		return document, result, cmp.Or(err, answers.err)
	}
}

// evaluateOnce goes by the cache, unless the document is large or the run is traced.
func (e *Engine) evaluateOnce(
	ctx context.Context, body ruleBody, document *encoding, in engine.Input, ask asker,
) (outcome, error) {
	evaluate := func(ask asker) (outcome, error) { return e.evaluate(ctx, body, document, in, ask) }
	if len(document.bytes) > maxCachedBytes || in.Trace != nil {
		return evaluate(ask)
	}
	key := engine.CacheKey{Rule: body.check, Document: document.cacheKey(&body.check.Reads, in.Now)}
	return e.evaluateCached(key, ask, evaluate)
}

func (e *Engine) evaluate(
	ctx context.Context, body ruleBody, document *encoding, in engine.Input, ask asker,
) (result outcome, err error) {
	file, export := body.file, "evaluate"
	if in.Trace != nil {
		export = "explain"
	}
	err = e.machine.use(ctx, file, func(guard *instance) error {
		if !guard.loaded[file] {
			load := &call{export: "load", arguments: []uint64{uint64(file)}, input: e.sources[file].Text}
			if err := guard.call(ctx, load); err != nil {
				return err
			}
			guard.loaded[file] = true
		}
		return guard.call(ctx, &call{
			export: export, arguments: []uint64{uint64(file), uint64(body.rule), uint64(in.Now.Unix())},
			input: document.bytes, result: &result, ask: ask,
		})
	})
	return result, err
}
