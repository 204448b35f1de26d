package iam

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/iam/glob"
)

// search looks for a request that answers a question. It fixes the action, the resource, the principal and each
// context key in turn, and carries along the statements that still apply.
type search struct {
	*question
	budget *glob.Budget
	// isByIdentity says that only an identity of an account can make the request, as no statement has a Principal.
	isByIdentity bool
	// isInexact is set when some class of requests may have been left out.
	isInexact bool
	// failed holds the points from which there is nothing to find.
	failed map[string]bool
	// found is filled in from the last part back to the first.
	found Request
}

// isNew reports whether the search has not been at this point before, and can afford to go on.
func (s *search) isNew(stage string, active []*clause) bool {
	key := append([]byte(stage), 0)
	for _, c := range active {
		key = binary.AppendVarint(key, int64(c.index))
	}
	if !s.budget.Spend(len(active)) || s.failed[string(key)] {
		return false
	}
	s.failed[string(key)] = true
	return true
}

// forget lets a point be visited again, after a search from it has succeeded.
func (s *search) forget() { clear(s.failed) }

// examples yields a request for each form of resource that has one, among those of a class of actions.
func (s *search) examples(class actionClass) iter.Seq[*example] {
	return func(yield func(*example) bool) {
		// Most classes hold no request whatever the resource, and then the catalog's resources need not be tried.
		if !s.byResource(class.active, nil) {
			return
		}
		s.forget()
		for t := range class.targets(s.question) {
			if *s.budget < 0 {
				return
			}
			if !s.byResource(class.active, t.patterns) {
				continue
			}
			s.found.Action = t.action.Name
			if !yield(&example{s.found, t}) {
				return
			}
			s.forget()
		}
	}
}

// byResource tries each class of the resources that have one of the forms, or with nil of all strings.
func (s *search) byResource(active []*clause, forms []glob.Pattern) bool {
	narrowest, breadth := s.narrowest(active, (*clause).resourceBreadth)
	// tests[i] is that of active[i]. The statements in byDefault apply to a resource that passes none of theirs.
	tests := make([]glob.Test, 0, len(active)+1)
	var byDefault []*clause
	for _, c := range active {
		test := glob.Test{Patterns: c.patterns}
		switch {
		case c.resources == nil || c.resources.negated:
			byDefault = append(byDefault, c)
		case c.group == narrowest && breadth < unbounded:
			test.Role = glob.Wanted
		case c.group == excluded && c.principals == nil && len(c.conditions) == 0:
			test.Role = glob.Forbidden
		}
		tests = append(tests, test)
	}
	if forms != nil {
		tests = append(tests, glob.Test{Patterns: forms, Role: glob.Required})
	}
	for resource, passed := range glob.Classes(tests, s.budget) {
		var next []*clause
		for _, i := range passed {
			if i < len(active) && !active[i].resources.negated {
				next = append(next, active[i])
			}
		}
		for _, c := range byDefault {
			if !slices.ContainsFunc(passed, func(i int) bool { return i < len(active) && active[i] == c }) {
				next = append(next, c)
			}
		}
		if s.byPrincipal(next) {
			s.found.Resource = resource
			return true
		}
	}
	return false
}

func (s *search) byPrincipal(active []*clause) bool {
	if !s.isPossible(active) || !s.isNew("", active) {
		return false
	}
	s.found = Request{}
	asks := func(c *clause) bool { return c.principals != nil || c.onPrincipal != nil }
	if !slices.ContainsFunc(active, asks) {
		return s.byContext(active, "")
	}
	for principal := range s.callers(active) {
		next := s.keep(active, func(c *clause) bool {
			fails := func(condition boundCondition) bool { return !condition.holds(principal.values(condition.key)) }
			return c.coversPrincipal(principal) && !slices.ContainsFunc(c.onPrincipal, fails)
		})
		if *s.budget < 0 {
			return false
		}
		if s.byContext(next, "") {
			s.found.Principal = &principal
			return true
		}
	}
	return false
}

// byContext goes through the keys in order, starting after the one that is given.
func (s *search) byContext(active []*clause, after string) bool {
	active = s.undecided(active, func(c *clause) bool {
		return !slices.ContainsFunc(c.onContext, func(condition boundCondition) bool { return condition.key > after })
	})
	if active == nil {
		return false
	}
	var conditions []boundCondition
	for _, c := range active {
		for _, condition := range c.onContext {
			switch {
			case condition.key <= after:
			case conditions == nil || condition.key < conditions[0].key:
				conditions = append(conditions[:0], condition)
			case condition.key == conditions[0].key:
				conditions = append(conditions, condition)
			}
		}
	}
	if conditions == nil {
		return true
	}
	key := conditions[0].key
	if !s.isNew(key, active) {
		return false
	}
	for values := range s.keyValues(conditions) {
		next := s.keep(active, func(c *clause) bool {
			return !slices.ContainsFunc(c.onContext, func(condition boundCondition) bool {
				return condition.key == key && !condition.holds(values)
			})
		})
		if s.byContext(next, key) {
			s.found.set(conditions[0].name, values)
			return true
		}
	}
	return false
}

func (s *search) keep(active []*clause, applies func(*clause) bool) []*clause {
	if !s.budget.Spend(len(active)) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(active), func(c *clause) bool { return !applies(c) })
}

// set gives a key its values, unless there are none or it has some.
func (r *Request) set(name string, values []string) {
	if len(values) == 0 || r.values(strings.ToLower(name)) != nil {
		return
	}
	if r.Context == nil {
		r.Context = map[string][]string{}
	}
	r.Context[name] = values
}
