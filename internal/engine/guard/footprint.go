package guard

import (
	"context"
	"slices"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/footprint"
)

// flow follows the document's values through a rule, to find its Footprint.
type flow struct {
	file       *rulesFile
	root       *bindings
	variantsOf func(key string) []string
	// references is set when the rule sees functions as they were written.
	references bool
	budget
}

// way is one way for a clause to fail.
type way struct {
	// uses decide whether it fails. So do skips, which also decide between passing and being skipped.
	uses, skips footprint.Uses
	reports     []footprint.Path
	maySkip     bool
}

// footprint parses the rule's file again, since the index keeps no syntax tree.
func (e *Engine) footprint(check *engine.Check, file, rule int) footprint.Footprint {
	ctx := context.Background() // the result serves every later request
	var found footprint.Footprint
	err := e.machine.use(ctx, anyFile, func(guard *instance) error {
		var tree rulesFile
		if err := guard.call(ctx, &call{export: "describe", input: e.sources[file].Text, result: &tree}); err != nil {
			return err
		}
		keys := &speller{ctx: ctx, guard: guard, known: &e.variants}
		found = footprintOf(&tree, &tree.Rules[rule], keys.variantsOf, check.Reads.References)
		return keys.err
	})
	if err != nil {
		return footprint.Everything()
	}
	return found
}

func footprintOf(file *rulesFile, r *rule, variantsOf func(string) []string, references bool) footprint.Footprint {
	f := &flow{file: file, variantsOf: variantsOf, references: references}
	f.root = &bindings{this: footprint.Root(), variables: newVariables[selection](file.Assignments)}
	var clauses footprint.Footprint
	for _, each := range f.guarded(r.Conditions, r.Block, f.root) {
		uses := slices.Concat(each.uses, each.skips).With(func(use *footprint.Use) {
			if use.Kind != footprint.Loop { // in Guard, a missing value can fail a clause as well as a wrong one
				use.Effect = footprint.Either
			}
		})
		clauses = append(clauses, footprint.Clause{Uses: uses, Reports: each.reports})
	}
	if f.isSpent() || len(clauses) == 0 {
		return footprint.Everything()
	}
	return clauses
}

// notPassing joins the ways of a clause into one, in which being skipped counts as failing.
func notPassing(ways []way) way {
	var joined way
	alternatives := &footprint.Alternatives{}
	for _, each := range ways {
		joined.uses = append(joined.uses, alternatives.Next(slices.Concat(each.uses, each.skips.Unordered()))...)
		joined.reports = footprint.Union(joined.reports, each.reports)
		joined.maySkip = joined.maySkip || each.maySkip
	}
	return joined
}

// guarded follows a block under conditions, which may be none.
func (f *flow) guarded(conditions lines, body block, s *bindings) []way {
	holds := notPassing(f.lines(conditions, s)).uses.Negated()
	ways := f.lines(body.Lines, s.with(s.this, body.Assignments))
	for i := range ways {
		ways[i].skips = slices.Concat(holds, ways[i].skips)
		ways[i].maySkip = ways[i].maySkip || len(conditions) > 0
	}
	return ways
}

func (f *flow) lines(all lines, s *bindings) []way {
	var ways []way
	for _, line := range all {
		ways = append(ways, f.line(line, s)...)
	}
	return ways
}

// line follows an `or`, which fails if no clause passes and some clause fails.
func (f *flow) line(clauses []clause, s *bindings) []way {
	if len(clauses) == 1 {
		return f.clause(clauses[0].unwrapped(), s)
	}
	joined := way{maySkip: true}
	for i := range clauses {
		c := clauses[i].unwrapped()
		if f.alwaysPasses(c, s) {
			return nil
		}
		each := notPassing(f.clause(c, s))
		joined.uses = append(joined.uses, each.uses...)
		joined.reports = footprint.Union(joined.reports, each.reports)
		joined.maySkip = joined.maySkip && each.maySkip
	}
	if joined.maySkip {
		return []way{{skips: joined.uses, reports: joined.reports, maySkip: true}}
	}
	return []way{joined}
}

// alwaysPasses recognises `Resources exists`, with which AWS's rules ask whether a document is a template.
func (f *flow) alwaysPasses(c *clause, s *bindings) bool {
	isAtRoot := len(s.this) == 1 && len(s.this[0]) == 0
	if !isAtRoot || c.Check == nil || c.Negated || c.Check.Operator != (operator{Name: "Exists"}) {
		return false
	}
	return len(c.Check.Left.Parts) == 1 && c.Check.Left.Parts[0].Key == "Resources"
}

func (f *flow) clause(c *clause, s *bindings) []way {
	if !f.enter() {
		return nil
	}
	defer f.leave()
	switch when := c.conditional(); {
	case c.Check != nil:
		return []way{f.check(c, s)}
	case c.Each != nil:
		return f.each(c.Each, s)
	case when != nil:
		return f.guarded(when.Conditions, when.Block, s)
	case c.Call != nil:
		return f.call(c.Call, s)
	default:
		return f.named(*c.Named)
	}
}

// over returns the way to fail for some of the values or, without matchAll, for all of them.
func over(values selection, inner way, matchAll bool) way {
	result := way{reports: footprint.Union(inner.reports, values.paths), maySkip: values.isFiltered || inner.maySkip}
	chosen := values.chosen
	switch {
	case !matchAll:
		uses := slices.Concat(chosen, notPassing([]way{inner}).uses.Negated()).ForSome().Negated()
		result.uses = uses
		if result.maySkip {
			result.uses = nil
			result.skips = uses.Unordered()
		}
	case inner.maySkip:
		result.uses = inner.uses.ForSome()
		result.skips = slices.Concat(chosen, inner.skips).ForSome()
	default:
		result.uses = slices.Concat(chosen[values.lastFilter:], inner.uses).ForSome()
		result.skips = slices.Concat(chosen[:values.lastFilter], inner.skips).ForSome()
	}
	result.uses = slices.Concat(result.uses, footprint.Of(footprint.Surface, values.paths))
	return result
}

func (f *flow) each(each *eachBlock, s *bindings) []way {
	values := f.query(each.Query.Parts, s)
	ways := f.lines(each.Block.Lines, s.with(values.paths, each.Block.Assignments))
	if !each.Query.MatchAll || each.NotEmpty || len(ways) == 0 {
		ways = []way{notPassing(ways)}
	}
	within := func(use *footprint.Use) {
		if use.Within == nil && !values.isComputed {
			use.Within = values.paths
		}
	}
	for i, inner := range ways {
		inner.uses = inner.uses.With(within)
		inner.skips = inner.skips.With(within)
		ways[i] = over(values, inner, each.Query.MatchAll)
		if each.NotEmpty {
			ways[i] = unordered(ways[i])
		}
	}
	return ways
}

func unordered(w way) way {
	w.uses = w.uses.Unordered()
	w.skips = w.skips.Unordered()
	return w
}

func (f *flow) check(c *clause, s *bindings) way {
	check := c.Check
	left := f.query(check.Left.Parts, s)
	var test way
	name := check.Operator.Name
	switch {
	case check.Right != nil:
		right := f.expression(*check.Right, s)
		compared := slices.Concat(f.whole(left.paths, !right.isScalars), f.whole(right.paths, true))
		test.uses = slices.Concat(compared, right.chosen.Unordered())
		test.reports = right.paths
		if !right.isLiteral { // two selections are compared as wholes
			test.maySkip = true
			return unordered(over(left, test, check.Left.MatchAll))
		}
	case name == "Empty" && check.Left.isSelection():
		return emptySelection(left, c.isNegated(), check.Left.MatchAll)
	case name == "Empty":
		test.uses = footprint.Of(footprint.Emptiness, left.paths)
	case name == "IsMap": // a reference to a resource is a mapping
		test.uses = footprint.Of(footprint.Surface, footprint.AsWritten(left.paths, "Ref"))
	}
	return over(left, test, check.Left.MatchAll)
}

// emptySelection follows `empty` on a filter or a variable, which is never skipped. A value that a loop on the way
// fails to find makes `!empty` fail, so only the last loop's members are sure to excuse.
func emptySelection(values selection, isNegated, matchAll bool) way {
	result := way{reports: values.paths, uses: values.chosen.ForSome()}
	switch {
	case !matchAll:
		result.uses = result.uses.Unordered()
	case isNegated && values.endsInLoop:
		last := values.chosen[values.lastLoop:].ForSome().Negated()
		result.uses = slices.Concat(values.chosen[:values.lastLoop].Unordered(), last)
	case isNegated:
		result.uses = result.uses.Unordered()
	}
	result.uses = slices.Concat(result.uses, footprint.Of(footprint.Surface, values.paths))
	return result
}

// whole returns the uses of comparing values. With seesForm, the comparison can tell the function that gave one.
func (f *flow) whole(paths []footprint.Path, seesForm bool) footprint.Uses {
	uses := footprint.Of(footprint.Whole, paths)
	if seesForm && f.references {
		uses = append(uses, footprint.Of(footprint.Whole, footprint.AsWritten(paths, "Ref"))...)
	}
	return uses
}

func (f *flow) call(call *ruleCall, s *bindings) []way {
	called, parameters := f.file.callable(call)
	if called == nil {
		return []way{{uses: footprint.Anything()}}
	}
	inner := s.with(s.this, nil)
	for i, argument := range call.Arguments {
		inner.variables.known[parameters[i]] = f.expression(argument, s)
	}
	ways := f.guarded(called.Conditions, called.Block, inner)
	if call.Rule.Negated {
		return []way{reportedAnywhere(unordered(notPassing(ways)))}
	}
	return ways
}

// named follows a clause that fails unless another rule passes.
func (f *flow) named(named namedRule) []way {
	var ways []way
	definitions := f.file.named(named.Name)
	for _, r := range definitions {
		ways = append(ways, f.guarded(r.Conditions, r.Block, f.root)...)
	}
	result := notPassing(ways)
	result.maySkip = false
	if named.Negated {
		result.uses = result.uses.Negated()
	}
	if len(definitions) != 1 {
		result = unordered(result)
	}
	return []way{reportedAnywhere(result)}
}

// reportedAnywhere is for a clause whose failure is put down to the value that it stands in.
func reportedAnywhere(w way) way {
	w.reports = footprint.Union(w.reports, footprint.Root())
	return w
}
