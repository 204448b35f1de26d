package ruleset

import (
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// index spares each Request a look at every rule. Most rules are about types that it does not have.
type index struct {
	// byNeed has the positions of the rules that have a name among their Reads.Needs, and general those of the rest.
	byNeed  map[string][]int
	general []int
	// ofUpdates are the rules that may want to know of an update.
	ofUpdates []*settings.Rule
}

// setRules gives the Set its rules, and their index.
func (s *Set) setRules(rules []*settings.Rule) {
	s.rules = rules
	s.index = index{byNeed: map[string][]int{}}
	for i, rule := range rules {
		reads := &rule.Reads
		if len(reads.Needs) == 0 || reads.EachChange {
			s.index.general = append(s.index.general, i)
		}
		for _, name := range reads.Needs {
			s.index.byNeed[name] = append(s.index.byNeed[name], i)
		}
		if readsPrevious(reads) || reads.SeesChanges() || reads.Access || rule.MayBeNewOnly() {
			s.index.ofUpdates = append(s.index.ofUpdates, rule)
		}
	}
}

func readsPrevious(reads *engine.Reads) bool {
	return reads.Sections.Has("Previous") || reads.PreviousAccess
}

// candidates marks each rule that some of the documents may concern. A document may be nil.
func (s *Set) candidates(documents ...*engine.Document) []bool {
	marked := make([]bool, len(s.rules))
	mark := func(positions []int) {
		for _, i := range positions {
			marked[i] = true
		}
	}
	mark(s.index.general)
	for _, document := range documents {
		if document == nil {
			continue
		}
		for _, kind := range document.Types() {
			mark(s.index.byNeed[kind])
		}
		for _, section := range document.Root.Entries() {
			mark(s.index.byNeed[section.Key])
		}
	}
	return marked
}
