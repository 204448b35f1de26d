package iam

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn/iam/glob"
)

// Answer is what a question about policies comes to.
type Answer string

// The answers. Unknown is given past the bound on work, and where a class of requests cannot be covered exactly.
const (
	Yes     Answer = "yes"
	No      Answer = "no"
	Unknown Answer = "unknown"
)

// The bound on the work of one comparison, in steps of an automaton: about a second, and more for large policies.
const (
	baseBudget        = 10_000_000
	budgetPerByteRead = 200
	// budgetForBetterExample is all that is left once the answer is known.
	budgetForBetterExample = 10_000
)

// GrantsMore answers whether next allows a request that old does not, and if so gives one.
// With no old permissions, it answers whether next allows anything.
func GrantsMore(old, next Permissions) (Answer, *Request) {
	c := &comparison{old: old, next: next, budget: baseBudget}
	c.isByIdentity = true
	for _, policy := range slices.Concat(old, next) {
		for _, s := range policy.Statements {
			c.budget += glob.Budget(budgetPerByteRead * len(s.canonical))
			c.isByIdentity = c.isByIdentity && s.principals == nil
		}
	}
	var best *example
	for found := range c.examples() {
		c.tidy(found)
		if found.isTypical() {
			return Yes, &found.Request
		}
		best = cmp.Or(best, found)
		c.budget = min(c.budget, budgetForBetterExample)
	}
	switch {
	case best != nil:
		return Yes, &best.Request
	case c.isUndecided || c.budget < 0:
		return Unknown, nil
	default:
		return No, nil
	}
}

type comparison struct {
	old, next    Permissions
	isByIdentity bool
	budget       glob.Budget
	// isUndecided is set when some class of requests has given neither an example nor a proof.
	isUndecided bool
}

func (c *comparison) examples() iter.Seq[*example] {
	return func(yield func(*example) bool) {
		for q := range c.questions() {
			for class := range q.actionClasses(&c.budget) {
				if !c.examplesIn(q, class, yield) || c.budget < 0 {
					return
				}
			}
		}
	}
}

// questions yields one for each way in which the old permissions can refuse what the new ones allow: one of their
// policies has no Allow for it, or has a Deny. What an edit has not touched is left out where it cannot matter.
func (c *comparison) questions() iter.Seq[*question] {
	return func(yield func(*question) bool) {
		if len(c.next) == 0 {
			return
		}
		allows, denies := c.next.byEffect()
		oldAllows, oldDenies := c.old.byEffect()
		if len(c.old) == 0 {
			oldAllows = [][]*Statement{nil}
		}
		for _, allowed := range oldAllows {
			if !yield(newQuestion(allows, slices.Concat(denies, allowed))) {
				return
			}
		}
		yield(newQuestion(append(allows, oldDenies), denies))
	}
}

// byEffect returns the Allow statements of each policy, and the Deny statements of all.
func (p Permissions) byEffect() (allows [][]*Statement, denies []*Statement) {
	allows = make([][]*Statement, len(p))
	for i, policy := range p {
		for _, s := range policy.Statements {
			if s.Deny {
				denies = append(denies, s)
			} else {
				allows[i] = append(allows[i], s)
			}
		}
	}
	return allows, denies
}

// examplesIn yields new grants of a class of actions, and reports whether to go on.
func (c *comparison) examplesIn(q *question, class actionClass, yield func(*example) bool) bool {
	active := q.withinReach(q.undecided(class.active, (*clause).asksOnlyForAction))
	if variablesOf(active) != nil {
		active = withoutCovered(active)
	}
	if !q.isPossible(active) {
		return true
	}
	variables := variablesOf(active)
	if variables != nil && !c.mayGrantForSomeValue(q, actionClass{active, class.actions}, variables) {
		return true
	}
	for assumed := range c.valuesToTry(active, variables) {
		s := c.newSearch(q)
		for found := range s.examples(actionClass{assumed.bind(active), class.actions}) {
			// Evaluating the example is the proof of a yes, whatever the search has assumed.
			if !c.isNewGrant(&found.Request) {
				s.isInexact = true
			} else if !yield(found) {
				return false
			}
		}
		c.isUndecided = c.isUndecided || s.isInexact || variables != nil
	}
	return true
}

func (c *comparison) newSearch(q *question) *search {
	return &search{question: q, isByIdentity: c.isByIdentity, budget: &c.budget, failed: map[string]bool{}}
}

func (c *comparison) isNewGrant(r *Request) bool {
	isAllowed, _ := c.next.Decide(r)
	wasAllowed, _ := c.old.Decide(r)
	return isAllowed && !wasAllowed
}
