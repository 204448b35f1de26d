package guard

import (
	"slices"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// analysis works out, from the syntax tree alone, what one rule can read and whether it can be
// run one resource at a time. Whatever it cannot prove, it gives the rule.
type analysis struct {
	file       *rulesFile
	root       *scope
	variantsOf func(key string) []string
	// given names the input parameters, which every event has.
	given    []string
	input    *lint.Input
	warnings []*lint.Warning

	reads          engine.Reads
	seesAll        bool
	mentionsDelete bool
	// forResourceEvents is set by Previous.<logical ID>, which no other event has.
	forResourceEvents bool
	asksForDelete     bool
	messages          []string
	// readsIDOrClock is set when the rule may see a logical ID or the time.
	readsIDOrClock bool
	// changeInEvent takes a resource event to show Changes, as it does to a rule that goes one change at a time.
	changeInEvent bool
	// readsAllChanges is set when Changes is read as a whole, and needsWholeChange when a resource event shows too
	// little of one.
	readsAllChanges, needsWholeChange bool
	// absent lists the root keys that idle statuses take to be missing.
	absent []string
	// guards are the selections that enclosing `when` conditions know not to be empty.
	guards []*span
	budget
}

// status is what a clause comes to in an idle document: one with no resource of the rule's types.
type status int

const (
	unsure status = iota
	passes
	fails
	skips
)

// effect sums up a clause.
type effect struct {
	// spans are the selections that the clause ranges over.
	spans []*span
	// joint is set unless the clause holds exactly when it holds for each of those resources alone.
	joint bool
	// needsStack is set when the verdict depends on something that a resource event lacks.
	needsStack bool
	// skipsIfResolved is set when the clause is about references, and skips where they are resolved.
	skipsIfResolved bool
	idle            status
	// guards is set for a clause that only asks whether its spans have any resource.
	guards bool
	fate   fate
}

func (e *effect) add(other effect) {
	e.spans = append(slices.Clip(e.spans), other.spans...)
	e.joint = e.joint || other.joint
	e.needsStack = e.needsStack || other.needsStack
}

// relate marks a clause that weighs resources against each other, and says so if their types differ.
func (e *effect) relate() {
	e.joint = true
	isOfOtherTypes := func(s *span) bool { return !slices.Equal(s.types.List, e.spans[0].types.List) }
	e.needsStack = e.needsStack || slices.ContainsFunc(e.spans, isOfOtherTypes)
}

func analyze(file *rulesFile, r *rule, variantsOf func(string) []string, source engine.Source) engine.Check {
	input := &lint.Input{
		Schemas: source.Schemas, Keys: slices.Concat(engine.RootKeys, source.Given), SeesDeployed: true,
		Finds: func(step, name string) bool { return slices.Contains(variantsOf(step), name) },
	}
	first := analysis{file: file, variantsOf: variantsOf, given: source.Given, input: input}
	second := first
	check := first.rule(r)
	if check.Reads.EachChange {
		second.changeInEvent = true
		return second.rule(r)
	}
	return check
}

func (a *analysis) rule(r *rule) engine.Check {
	a.root = &scope{this: values{path: &lint.Reference{}}, variables: newVariables[values](a.file.Assignments)}
	whole := a.guarded(r.Conditions, r.Block, a.root)
	if a.isSpent() {
		a.reads.SeeAll()
		a.reads.References = true
		whole = effect{}
	}
	isSeparable := len(whole.spans) > 0 && !whole.joint && !a.seesAll && !a.reads.Sections.All
	spansChanges := slices.ContainsFunc(whole.spans, func(s *span) bool { return s.ofChanges })
	spansResources := slices.ContainsFunc(whole.spans, func(s *span) bool { return !s.ofChanges })
	a.reads.EachResource = isSeparable && !spansChanges
	a.reads.EachChange = isSeparable && !a.readsAllChanges && !spansResources
	a.reads.Repeatable = a.reads.EachResource && !a.readsIDOrClock
	needsStack := whole.needsStack || whole.skipsIfResolved || a.reads.EachChange && a.needsWholeChange
	a.reads.StackScoped = needsStack && !a.forResourceEvents
	if whole.idle == skips && !a.reads.Types.All {
		a.reads.Needs = slices.Concat(a.reads.Types.List, a.absent)
	}
	check := engine.Check{ID: r.Name, Mode: "fail", Reads: a.reads}
	check.Warnings = lint.Settle(a.warnings, whole.fate.neverFails)
	check.Operations = []string{"CREATE", "UPDATE"}
	if a.asksForDelete {
		check.Operations = append(check.Operations, "DELETE")
	}
	if len(a.messages) > 0 {
		check.Title, check.Fix = splitMessage(a.messages[0])
	}
	return check
}

// guarded sums up a block under conditions, which may be none.
func (a *analysis) guarded(conditions lines, body block, s *scope) effect {
	var result, condition effect
	var guards [][]*span
	var fates []fate
	related := false
	condition.idle = passes
	for i, line := range conditions {
		each := a.line(line, s)
		condition.idle = both(condition.idle, each.idle)
		if i == 0 {
			condition.idle = each.idle
		}
		result.add(each)
		fates = append(fates, each.fate)
		if each.guards {
			guards = append(guards, each.spans)
		} else {
			related = related || len(each.spans) > 0
		}
	}
	outer := a.guards
	a.guards = slices.Concat(outer, slices.Concat(guards...))
	inner := a.lines(body.Lines, s.with(s.this, body.Assignments))
	a.guards = outer
	result.add(inner)
	// A resource that fails a guard on its own must be one that the block says nothing about.
	if related || len(guards) > 0 && (len(inner.spans) == 0 || !covers(guards, inner.spans)) {
		result.relate()
	}
	result.fate = fateOfGuarded(fateOfLines(fates), inner.fate)
	result.skipsIfResolved = inner.skipsIfResolved
	if s.inResource && result.needsStack && slices.ContainsFunc(conditions, asksForMapping) {
		result.needsStack = false
		result.skipsIfResolved = true
	}
	switch condition.idle {
	case passes:
		result.idle = inner.idle
	case fails, skips:
		result.idle = skips
	case unsure:
		if inner.idle == skips {
			result.idle = skips
		}
	}
	return result
}

// asksForMapping recognises `X is_struct` and `X.Ref exists`, which no resolved reference satisfies.
func asksForMapping(line []clause) bool {
	c := line[0].unwrapped()
	if len(line) > 1 || c.Check == nil || c.Negated || c.Check.Operator.Negated {
		return false
	}
	last := c.Check.Left.Parts[len(c.Check.Left.Parts)-1]
	return c.Check.Operator.Name == "IsMap" || c.Check.Operator.Name == "Exists" && engine.NamesFunction(last.Key)
}

func covers(guards [][]*span, spans []*span) bool {
	return !slices.ContainsFunc(guards, func(guard []*span) bool {
		return slices.ContainsFunc(spans, func(s *span) bool { return !slices.ContainsFunc(guard, s.within) })
	})
}

func (a *analysis) lines(all lines, s *scope) effect {
	result := effect{idle: skips, skipsIfResolved: len(all) > 0}
	independent := false
	var fates []fate
	for _, line := range all {
		each := a.line(line, s)
		result.add(each)
		fates = append(fates, each.fate)
		result.idle = both(result.idle, each.idle)
		result.skipsIfResolved = result.skipsIfResolved && each.skipsIfResolved
		// Outside a condition, this asks that some resource exist, unless a condition has seen to that.
		if each.guards {
			result.joint = true
			isEnsuredBy := func(guard *span) bool { return each.spans[0].within(guard) }
			result.needsStack = result.needsStack || !slices.ContainsFunc(a.guards, isEnsuredBy)
		}
		independent = independent || len(each.spans) == 0
	}
	result.fate = fateOfLines(fates)
	result.joint = result.joint || independent && len(result.spans) > 0
	return result
}

// both is the status of two lines together.
func both(x, y status) status {
	for _, outcome := range []status{fails, unsure, passes} {
		if x == outcome || y == outcome {
			return outcome
		}
	}
	return skips
}

func (a *analysis) line(clauses []clause, s *scope) effect {
	result := effect{guards: true}
	needsStack := true
	statuses := map[status]bool{}
	var fates []fate
	for i := range clauses {
		each := a.clause(clauses[i].unwrapped(), s)
		result.add(each)
		result.skipsIfResolved = each.skipsIfResolved && len(clauses) == 1
		needsStack = needsStack && each.needsStack
		result.guards = result.guards && each.guards
		statuses[each.idle] = true
		fates = append(fates, each.fate)
	}
	result.fate = fateOfLine(fates)
	for _, outcome := range []status{skips, fails, unsure, passes} {
		if statuses[outcome] {
			result.idle = outcome
		}
	}
	// One branch of an `or` that needs the stack leaves the others to decide a resource event.
	result.needsStack = needsStack
	if len(clauses) > 1 && len(result.spans) > 0 && !result.guards {
		result.relate()
	}
	return result
}
