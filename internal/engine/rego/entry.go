package rego

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/engine"
)

// entry is one body of a deny, violation or warn rule.
type entry struct {
	engine *Engine
	check  *engine.Check
	// Each solution of the rule's body gives its key: one result, or with isWhole all of them.
	rule                         *ast.Rule
	isWhole                      bool
	readsFileName                bool
	isForOPAHook, isHookDecision bool
	// program is the rule as it runs, and precondition the start of it.
	program, precondition func() program
	// literals are the texts that the rule's file spells out.
	literals func() map[ast.Value]bool
}

// result is one thing that a rule said.
type result struct {
	value *ast.Term
	blame blame
}

func newEntry(e *Engine, rule *ast.Rule, check *engine.Check) *entry {
	isWhole := !isSetOfResults(rule)
	decides := isHookDecision(rule)
	if isWhole {
		value := ast.VarTerm("value")
		name := rule.Module.Package.Path.Extend(rule.Head.Ref()[:1])
		rule = &ast.Rule{
			Module: rule.Module, Head: ast.NewHead("whole", value), Location: rule.Location,
			Body: ast.NewBody(ast.Equality.Expr(value, ast.NewTerm(name))),
		}
	}
	return &entry{engine: e, check: check, rule: rule, isWhole: isWhole, isHookDecision: decides}
}

// prepare has the rule lowered when it is first run.
func (e *entry) prepare() {
	e.program = sync.OnceValue(func() program {
		return lowerEntry(e.engine.compiler, e.rule, len(e.rule.Body), e.rule.Head.Key)
	})
	e.precondition = sync.OnceValue(func() program {
		return lowerEntry(e.engine.compiler, e.rule, e.check.Reads.Precondition, ast.InternedTerm(true))
	})
	e.literals = sync.OnceValue(func() map[ast.Value]bool { return literalsOf(e.rule.Module) })
}

// isSetOfResults reports whether each body of the rule adds results of its own, as `deny contains` does.
func isSetOfResults(rule *ast.Rule) bool {
	return rule.Head.RuleKind() == ast.MultiValue && len(rule.Head.Ref()) == 1
}

func (e *entry) judge(ctx context.Context, in engine.Input) (engine.Result, error) {
	if e.isForOPAHook {
		in.Document = hookDocument(in)
	} else if reads := &e.check.Reads; reads.Sections.All && !reads.Keys.Has("HookContext") {
		// A rule that walks the whole input means the template, and would hang on the stack's unknown name.
		in.Document = in.Document.With("HookContext", nil)
	}
	tracker := newTracker(in, &e.check.Reads)
	results, err := e.evaluate(ctx, e.program(), in, tracker)
	taintBy := tracker.tainter(e.literals)
	if err != nil && taintBy != nil {
		err = engine.TaintedError{Err: err, Taint: func(splitter *secret.Splitter) *engine.Taint {
			return &engine.Taint{Masker: taintBy(splitter).masker()}
		}}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return engine.Result{}, err
	}
	slices.SortStableFunc(results, func(a, b result) int { return a.value.Value.Compare(b.value.Value) })
	violations := make([]engine.Violation, len(results))
	for i, found := range results {
		violations[i] = e.violation(tracker.readable(found.value), in.Subject, found.blame)
		if violations[i].Edit != nil && tracker.holdsPlaceholder(found.value.Get(ast.InternedTerm("edit"))) {
			violations[i].Edit = &edit.Proposal{Err: errors.New("the edit holds a value that is not written out")}
		}
		violations[i].Bindings = func() []*cfn.Node { return found.blame.mappings(tracker) }
		if taintBy != nil {
			violations[i].Taint = func(splitter *secret.Splitter) *engine.Taint {
				return taintBy(splitter).about(found.value, func(result *ast.Term) engine.Violation {
					return e.violation(tracker.readable(result), in.Subject, found.blame)
				})
			}
		}
	}
	return engine.Result{Violations: violations}, nil
}

func (e *entry) evaluate(ctx context.Context, p program, in engine.Input, t *tracker) ([]result, error) {
	input := t.input
	cancel := topdown.NewCancel()
	defer context.AfterFunc(ctx, cancel.Cancel)()
	data := e.engine.store
	if e.readsFileName {
		parts := map[string]any{"name": path.Base(in.File), "dir": path.Dir(in.File)}
		file := ast.MustInterfaceToValue(map[string]any{"file": parts})
		all := ast.NewObject(ast.Item(conftestFile[1], ast.NewTerm(file)))
		e.engine.data.Foreach(all.Insert)
		data = inmem.NewFromASTObject(all)
	}
	transaction, err := data.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer data.Abort(ctx, transaction)
	var errs []topdown.Error
	query := topdown.NewQuery(p.body).WithCompiler(e.engine.compiler).WithBuiltins(callable()).
		WithStore(data).WithTransaction(transaction).WithInput(input).WithTime(in.Now).
		WithCancel(cancel).WithMetrics(metrics.NoOp()).WithBuiltinErrorList(&errs)
	if in.Trace != nil && e.check.Prints {
		query = query.WithPrintHook(printer{t, in.Trace})
	} else if in.Trace != nil {
		tracer := newTracer(e.engine, t)
		query = query.WithQueryTracer(tracer)
		defer func() { in.Trace.Steps = steps([]*tracedBody{tracer.root}, nil, 0) }()
	}
	var results []result
	resources := indexResources(input)
	isUndefined := true
	err = query.Iter(context.WithValue(ctx, trackerKey{}, t), func(solution topdown.QueryResult) error {
		isUndefined = false
		t.pc.Derived(e, false)
		found := e.results(t, plug(p.result, solution))
		maps.DeleteFunc(solution, func(name ast.Var, _ *ast.Term) bool { return isTemporary(name) })
		for _, value := range found {
			results = append(results, result{value, blame{resources, input.Get(ast.InternedTerm("Changes")), solution}})
		}
		return nil
	})
	if isUndefined && e.isHookDecision {
		message := ast.StringTerm("system.main gives no decision for this resource")
		results = []result{{message, blame{resources: resources}}}
	}
	if cause, ok := errors.AsType[*topdown.Error](err); ok && cause.Code == topdown.ConflictErr {
		// Values that differ only by their unknowns may turn out the same.
		t.giveUp(t.singles...)
		if t.pc.HasGivenUp() {
			return results, nil
		}
	}
	// A wrong operand type is how Rego rules tell a string from a list. Any other error hides a verdict, unless it
	// may come of a placeholder that was given up on, which makes the verdict unknown anyway.
	at := slices.IndexFunc(errs, func(cause topdown.Error) bool { return cause.Code != topdown.TypeErr })
	if err == nil && at >= 0 && !t.pc.HasGivenUp() {
		err = &errs[at]
	}
	if cause, ok := errors.AsType[*topdown.Error](err); ok && cause.Location != nil {
		err = fmt.Errorf("%s (%s:%d)", t.display(cause.Message), cause.Location.File, cause.Location.Row)
	}
	return results, err
}
