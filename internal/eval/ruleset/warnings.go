package ruleset

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// DeadRule is a user's rule that is switched on, and that a mistake keeps from ever firing.
type DeadRule struct {
	ID string
	lint.Warning
}

// Dead lists the dead rules, with an item for each mistake. The Notes tell of them too.
func (s *Set) Dead() []DeadRule { return s.dead }

// noteWarnings tells of the mistakes that lint has found in a user's rule, and that the settings do not mend.
func (s *Set) noteWarnings(rule *settings.Rule, isBuiltin map[string]bool) {
	var given []string
	for _, entry := range rule.Entries {
		given = slices.AppendSeq(given, maps.Keys(entry.With))
	}
	for _, warning := range rule.Warnings {
		if warning.Parameter != "" {
			// Guard finds a key in any case.
			isGiven := func(name string) bool {
				return name == warning.Parameter ||
					rule.Language == "guard" && engine.SpellsKey(name, warning.Parameter)
			}
			suggestion := diag.Suggest(warning.Parameter, given)
			// A rule that declares no parameter takes any, perhaps from other settings than these.
			if slices.ContainsFunc(given, isGiven) || rule.With == nil && given == nil && !warning.IsFatal {
				continue
			}
			if rule.With == nil {
				warning.Message += suggestion
				warning.IsFatal = warning.IsFatal && given != nil
			}
		}
		warning.File = cmp.Or(warning.File, rule.File)
		note := warning.Format(rule.File)
		if isBuiltin[warning.File] && !warning.IsFatal || slices.Contains(s.notes, note) {
			continue
		}
		s.notes = append(s.notes, note)
		if warning.IsFatal && (warning.Rule != "" || isOn(rule)) {
			s.dead = append(s.dead, DeadRule{cmp.Or(warning.Rule, rule.ID), warning})
		}
	}
}

// isOn reports whether a rule runs anywhere.
func isOn(rule *settings.Rule) bool {
	described := eval.Rule{Mode: bundles.Off}
	addSettings(&described, rule, settings.ScopeOf(&eval.Request{}))
	return described.Mode != bundles.Off
}
