package ruleset

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Observation is one run of a rule, on one resource or, with no Resource, on a whole template.
type Observation struct {
	Rule           *settings.Rule
	Resource, Type string
	HasFired       bool
	*engine.Trace
}

// Observed returns a Set that runs only some rules, and tells an observer of each run, from any goroutine.
// Like that of Only, it must not be closed.
func (s *Set) Observed(rules []*settings.Rule, observer func(Observation)) *Set {
	observed := *s
	observed.setRules(rules)
	observed.observer = observer
	return &observed
}

// Printing returns second copies of the rules that call print. The first copies lack those calls, as in the Hook,
// so that what a rule prints can change no verdict.
func (s *Set) Printing() []*settings.Rule {
	return slices.DeleteFunc(slices.Clone(s.printing), func(each *settings.Rule) bool {
		return !slices.ContainsFunc(s.rules, func(rule *settings.Rule) bool { return rule.ID == each.ID })
	})
}

func (x execution) observe(document *engine.Document) func(string, *engine.Trace, bool) {
	if x.set.observer == nil {
		return nil
	}
	return func(resource string, trace *engine.Trace, hasFired bool) {
		x.set.observer(Observation{x.rule, resource, document.Type(resource), hasFired, trace})
	}
}

// NativeInput returns all that a native rule could read about a resource, or nil if the Unit has none such.
// A rule, which may be nil, gives the parameters and the related types. Without one, all types are related.
func (s *Set) NativeInput(unit *input.Unit, resource string, rule *settings.Rule) *cfn.Node {
	if rule == nil {
		return unit.Document.NativeInput(resource, unit.Document.Types(), nil, s.inputParameters)
	}
	with := rule.With
	for _, effective := range rule.In(unit.Scope, unit.Document.Type(resource)) {
		with = rule.Parameters(effective)
	}
	return unit.Document.NativeInput(resource, rule.Reads.Related, with, s.inputParameters)
}
