package iam

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn/iam/glob"
)

// question asks for a request that some statement of each group applies to, and no excluded statement does.
type question struct {
	clauses []*clause
	groups  int
}

// clause is a statement's part in a question.
type clause struct {
	*boundStatement
	group int
	// index tells it from the others.
	index int
}

// isHelpedByMatch reports whether a match in one of its elements brings a request nearer to being an answer.
func (c *clause) isHelpedByMatch(negated bool) bool { return (c.group != excluded) != negated }

// excluded is the group of the statements that must not apply.
const excluded = -1

func newQuestion(groups [][]*Statement, exclusions []*Statement) *question {
	q := &question{groups: len(groups)}
	add := func(s *Statement, group int) {
		q.clauses = append(q.clauses, &clause{boundStatement: s.widest(), group: group, index: len(q.clauses)})
	}
	isExcluded := make(map[string]bool, len(exclusions))
	for _, s := range exclusions {
		isExcluded[s.canonical] = true
	}
	for group, statements := range groups {
		for _, s := range statements {
			if !isExcluded[s.canonical] {
				add(s, group)
			}
		}
	}
	if q.isPossible(q.clauses) {
		for _, s := range exclusions {
			add(s, excluded)
		}
	}
	return q
}

// isPossible reports whether each group has one of the clauses.
func (q *question) isPossible(active []*clause) bool {
	has := make([]bool, q.groups)
	for _, c := range active {
		if c.group != excluded {
			has[c.group] = true
		}
	}
	return !slices.Contains(has, false)
}

// undecided returns the clauses that still matter, given those that are sure to apply, or nil if no request is left.
// A group that has such a clause needs no other.
func (q *question) undecided(active []*clause, isSure func(*clause) bool) []*clause {
	if !q.isPossible(active) {
		return nil
	}
	sure := make([]*clause, q.groups)
	for _, c := range active {
		switch {
		case !isSure(c):
		case c.group == excluded:
			return nil
		case sure[c.group] == nil:
			sure[c.group] = c
		}
	}
	return slices.DeleteFunc(slices.Clone(active), func(c *clause) bool {
		return c.group != excluded && sure[c.group] != nil && sure[c.group] != c
	})
}

// asksOnlyForAction reports whether the clause applies to every request for one of its actions.
func (c *clause) asksOnlyForAction() bool {
	return c.conditions == nil && c.principals == nil && !c.resources.negated && c.resources.hasStar()
}

// unbounded is the breadth of a statement that names what it does not apply to, or that applies to everything.
const unbounded = 1 << 29

// narrowest returns the group whose clauses have the least breadth in all, and that breadth.
func (q *question) narrowest(active []*clause, breadth func(*clause) int) (group, least int) {
	sums := make([]int, q.groups)
	for _, c := range active {
		if c.group != excluded {
			sums[c.group] = min(sums[c.group]+breadth(c), unbounded)
		}
	}
	least = slices.Min(sums)
	return slices.Index(sums, least), least
}

// resourceBreadth guesses at how much a clause's resources cover.
func (c *clause) resourceBreadth() int {
	if c.resources == nil || c.resources.negated || c.resources.hasStar() {
		return unbounded
	}
	return len(c.patterns)
}

// fewResources is as many as it pays to hold every other statement against.
const fewResources = 4

// withinReach leaves out the clauses that share no resource with a group that names only a few.
func (q *question) withinReach(active []*clause) []*clause {
	group, breadth := q.narrowest(active, (*clause).resourceBreadth)
	if breadth > fewResources {
		return active
	}
	var named []glob.Pattern
	for _, c := range active {
		if c.group == group {
			named = append(named, c.patterns...)
		}
	}
	return slices.DeleteFunc(slices.Clone(active), func(c *clause) bool {
		return c.group != group && c.resourceBreadth() != unbounded &&
			!slices.ContainsFunc(c.patterns, func(p glob.Pattern) bool { return p.MeetsAny(named) })
	})
}
