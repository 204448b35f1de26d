package settings

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
)

// Rule is a compiled rule with the entries that name it.
type Rule struct {
	*engine.Check
	Builtin bool
	Entries []*bundles.Entry

	organization *bundles.Organization
}

// NewRule finds the entries that name a Check.
func NewRule(check *engine.Check, builtin bool, all bundles.Settings) *Rule {
	rule := &Rule{Check: check, Builtin: builtin, organization: all.Organization}
	rule.Severity = cmp.Or(rule.Severity, "medium")
	for i := range all.Rules {
		if entry := &all.Rules[i]; GlobAny(entry.IDs, check.ID) {
			rule.Entries = append(rule.Entries, entry)
		}
	}
	return rule
}

// VariesByType reports whether some entry selects by resource type.
func (r *Rule) VariesByType() bool {
	return slices.ContainsFunc(r.Entries, func(entry *bundles.Entry) bool { return len(entry.Types) > 0 })
}

// MayBeNewOnly reports whether some entry lets deployed violations through.
func (r *Rule) MayBeNewOnly() bool {
	return slices.ContainsFunc(r.Entries, func(entry *bundles.Entry) bool { return entry.Scope == bundles.ScopeNew })
}

// In returns the settings under which the rule runs on resources of a type, or with "" on the whole template.
// There are none if it is off. An entry that may or may not apply adds to what holds without it, so it can tighten
// but never relax; if it sets parameters, the rule runs both ways.
func (r *Rule) In(scope Scope, resourceType string) []Effective {
	if scope.IsOneResource() && r.Reads.StackScoped {
		return nil
	}
	all := []Effective{{Mode: bundles.Mode(r.Mode), Unknown: bundles.Fail}}
	if scope.UnknownWarns {
		all[0].Unknown = bundles.Warn
	}
	wantsOperation := slices.Contains(r.Operations, string(scope.Operation)) || r.ID == eval.UncheckedRule
	types := []string{resourceType}
	if judged := r.Reads.Judged(); resourceType == "" && !judged.All {
		types = judged.List
	}
	for _, entry := range r.Entries {
		result, _ := scope.matchEntry(entry, r.organization)
		result = min(result, matchFact(entry.Types, types...))
		if result != noMatch {
			all = apply(all, entry, result)
			wantsOperation = wantsOperation || asksFor(entry, scope.Operation)
		}
	}
	if !wantsOperation {
		return nil
	}
	for i := range all {
		// A bad resource can always be removed.
		if r.Builtin && scope.Operation == eval.Delete && all[i].Blocks() {
			all[i].Mode = bundles.Warn
		}
	}
	return slices.DeleteFunc(all, func(each Effective) bool { return each.Mode == bundles.Off })
}

func apply(before []Effective, entry *bundles.Entry, result match) []Effective {
	var after []Effective
	if result == indeterminate {
		after = slices.Clone(before)
	}
	for _, each := range before {
		after = Merge(after, each.after(entry))
	}
	return after
}

// asksFor reports whether an entry names rules and an operation outright, which turns them on for it.
func asksFor(entry *bundles.Entry, operation eval.Operation) bool {
	turnsOn := entry.Mode == bundles.Warn || entry.Mode == bundles.Fail
	return turnsOn && len(entry.IDs) > 0 && slices.Contains(entry.Operations, string(operation))
}

// Parameters returns the rule's defaults overlaid with the effective values, or nil if there are none.
func (r *Rule) Parameters(effective Effective) *cfn.Node {
	if len(effective.With) == 0 {
		return r.With
	}
	with := cmp.Or(r.With, cfn.NewMap(cfn.Pos{}))
	for _, name := range slices.Sorted(maps.Keys(effective.With)) {
		value, _ := parse.JSON([]byte(effective.With[name])) // CheckParameters has read it
		with = with.With(name, value)
	}
	return with
}
