package guard

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

func (a *analysis) clause(c *clause, s *scope) effect {
	if !a.enter() {
		return effect{}
	}
	defer a.leave()
	switch when := c.conditional(); {
	case c.Check != nil:
		a.note(c.Check.Message)
		return a.check(c, s)
	case c.Each != nil:
		return a.each(c.Each.Query, c.Each.Block, c.Each.NotEmpty, s)
	case when != nil:
		return a.guarded(when.Conditions, when.Block, s)
	case c.Call != nil:
		return a.call(c.Call, s)
	default:
		return a.named(*c.Named, s)
	}
}

func (a *analysis) note(message string) {
	if message != "" {
		a.messages = append(a.messages, message)
	}
}

// over is the effect of a clause that says something of each of the values, or of some.
func (a *analysis) over(v values, matchAll bool, s *scope) effect {
	result := v.effect
	if v.span == nil {
		return result
	}
	result.add(effect{spans: []*span{v.span}, joint: !matchAll, needsStack: !matchAll})
	if s.inResource {
		result.joint = true
		result.needsStack = true
	}
	if !v.span.types.All {
		result.idle = skips
	}
	return result
}

func (a *analysis) check(c *clause, s *scope) effect {
	check := c.Check
	left := a.query(check.Left.Parts, s)
	result := a.over(left, check.Left.MatchAll, s)
	negative := c.isNegated()
	isSelection := check.Left.isSelection()
	name := check.Operator.Name
	var literals []*cfn.Node
	switch {
	case check.Right != nil:
		a.mentionsDelete = false
		right := a.expression(*check.Right, s)
		a.asksForDelete = a.asksForDelete || left.section == "HookContext" && !negative &&
			(a.mentionsDelete || slices.Contains(right.texts, "DELETE_PRE_PROVISION"))
		if name == "Eq" && !right.isList || name == "In" && right.isList { // `in` a lone string asks for a substring
			literals = right.scalars
		}
		a.useWhole(left)
		a.useWhole(right)
		// Between two queries, == compares the two sets as wholes.
		result.add(a.joined(right, s))
		if right.span != nil || left.span != nil && (right.level != computed || check.Right.Call != nil) {
			result.relate()
		}
	case name == "Empty" && isSelection && left.span != nil:
		a.emptySelection(&result, left, negative, s)
	case name == "Empty" && left.level == atChanges: // one change answers as all do
	case name == "Empty" && !isSelection:
		a.useWhole(left)
	case name == "Exists" && !negative && left.level == atResources:
		result.idle = passes
	case name == "Exists" && !negative && isTypeName(left.section):
		a.absent = append(a.absent, left.section)
		result.idle = fails
	}
	result.fate = a.fateOfCheck(c, left, literals, isSelection)
	return result
}

func (a *analysis) emptySelection(result *effect, selection values, negative bool, s *scope) {
	if result.idle == skips {
		result.idle = passes
		if negative {
			result.idle = fails
		}
	}
	if !negative {
		return
	}
	isOfSubjects := selection.level == atResource || selection.level == atChange
	result.guards = isOfSubjects && !s.inResource && len(result.spans) == 1
	if !result.guards {
		result.joint = true
	}
}

func (a *analysis) each(q query, body block, notEmpty bool, s *scope) effect {
	each := a.query(q.Parts, s)
	result := a.over(each, q.MatchAll && !notEmpty, s)
	inner := a.lines(body.Lines, s.with(each, body.Assignments))
	result.skipsIfResolved = inner.skipsIfResolved
	result.add(inner)
	result.fate = fateOfEach(each, inner.fate, notEmpty)
	switch {
	case notEmpty:
		result.idle = unsure
	case each.level == atRoot && !slices.ContainsFunc(q.Parts, func(p part) bool { return p.Kind == "Filter" }):
		result.idle = inner.idle
	case each.span == nil && len(inner.spans) > 0:
		result.joint = true
	}
	return result
}

func (a *analysis) call(call *ruleCall, s *scope) effect {
	a.note(call.Rule.Message)
	called, parameters := a.file.callable(call)
	if called == nil {
		return effect{} // an error when it is reached
	}
	inner := s.with(s.this, nil)
	for i, argument := range call.Arguments {
		inner.variables.known[parameters[i]] = a.expression(argument, s)
	}
	result := a.guarded(called.Conditions, called.Block, inner)
	if call.Rule.Negated {
		result.joint = result.joint || len(result.spans) > 0
		result.idle = unsure
		result.fate = fate{}
	}
	return result
}

func (a *analysis) named(named namedRule, s *scope) effect {
	a.note(named.Message)
	var result effect
	messages := a.messages
	definitions := a.file.named(named.Name)
	for _, r := range definitions {
		// A rule that only asks whether there are such resources is as good a guard as the question itself.
		isOneLine := len(r.Block.Lines) == 1 && r.Conditions == nil && len(r.Block.Assignments) == 0
		if isOneLine && !named.Negated && !s.inResource && len(definitions) == 1 {
			if each := a.line(r.Block.Lines[0], a.root); each.guards {
				return each
			}
		}
		each := a.guarded(r.Conditions, r.Block, a.root)
		result.add(each)
		result.idle = each.idle
		result.fate = fate{neverPasses: each.fate.neverPasses, neverSkips: true}
	}
	a.messages = messages
	if len(result.spans) > 0 {
		result.joint = true
		result.needsStack = result.needsStack || s.inResource
	}
	if len(definitions) != 1 || named.Negated {
		result.idle = unsure
		result.fate = fate{}
	}
	if result.idle == skips {
		result.idle = fails
	}
	return result
}
