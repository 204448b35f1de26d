package rego

import (
	"cmp"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// lint gives the Check its warnings, and marks those that keep it from ever firing.
func (a *analysis) lint(rule *ast.Rule, check *engine.Check) {
	in := a.input(check)
	for _, each := range a.requirements {
		if each.path != nil {
			a.lintRequirement(in, each, rule.Location)
		}
	}
	var fatal []*lint.Warning
	if subjects := a.reads.Subjects; subjects != nil {
		for _, kind := range slices.Concat(a.reads.Related, subjects.List) {
			if warning := a.lintType(kind, rule.Module.Package.Location); warning != nil && subjects.Has(kind) {
				fatal = append(fatal, warning)
			}
		}
		if len(fatal) < len(subjects.List) {
			fatal = nil
		}
	}
	if fatal == nil && !a.replacesInput && a.work <= maxWork {
		fatal = whyUnsolvable(a.entry)
	}
	check.Warnings = append(check.Warnings, lint.Settle(a.warnings, fatal)...)
}

func (a *analysis) input(check *engine.Check) *lint.Input {
	in := &lint.Input{Schemas: a.schemas, With: check.With, SeesDeployed: slices.Contains(check.Operations, "DELETE")}
	in.Keys = slices.Concat(engine.RootKeys, a.given, []string{engine.FactStack, engine.FactTemplate})
	ofResource := []string{"Resource", "LogicalId", engine.FactSchema, engine.FactWritten, engine.FactRelated}
	in.Why = map[string]string{}
	switch {
	case a.reads.Subjects == nil:
		for _, key := range ofResource {
			in.Why[key] = ", which is only for a rule whose METADATA lists its types under custom.types"
		}
	case a.reads.EachChange:
		in.Keys = append(in.Keys, "Change")
	default:
		in.Keys = append(in.Keys, ofResource...)
	}
	in.Why["Change"] = ", which is only for a rule whose METADATA has custom.subject: change"
	return in
}

func (a *analysis) lintRequirement(in *lint.Input, r *requirement, otherwise *ast.Location) {
	reference := r.path.reference()
	at := r.at
	switch _, missing, step := in.Follow(reference); {
	case missing != nil:
		r.mistakes, r.isImpossible, at = []*lint.Warning{missing}, true, r.path.at[step]
	case a.isForOPAHook: // all its values are strings
	case r.oneOf != nil:
		r.mistakes, r.isImpossible = in.Compare(reference, r.oneOf)
	case r.textFunction != "":
		if warning := in.AsText(reference, r.textFunction); warning != nil {
			r.mistakes, r.isImpossible = []*lint.Warning{warning}, true
		}
	case len(reference.Types) > 0 && r.path.at[len(r.path.at)-1] != nil:
		last := r.path.at[len(r.path.at)-1]
		a.found[placedName{last.File, last.Row, reference.Path[len(reference.Path)-1]}] = true
	}
	for _, warning := range r.mistakes {
		a.warn(cmp.Or(at, otherwise), warning)
	}
}

// whyUnsolvable returns the mistakes that keep a body from having any solution, or nil.
func whyUnsolvable(f *frame) []*lint.Warning {
	for i, r := range f.requirements {
		if r.isImpossible {
			return r.mistakes
		}
		var causes []*lint.Warning
		for _, alternative := range r.anyOf {
			own := whyUnsolvable(alternative)
			if own == nil {
				causes = nil
				break
			}
			causes = append(causes, own...)
		}
		if causes != nil {
			return causes
		}
		if warning := contradiction(r, f.requirements[:i]); warning != nil {
			return []*lint.Warning{warning}
		}
	}
	return nil
}

func contradiction(r *requirement, earlier []*requirement) *lint.Warning {
	if r.oneOf == nil || r.at == nil {
		return nil
	}
	for _, other := range earlier {
		if other.oneOf == nil || other.path.loop != r.path.loop || other.path.of != r.path.of ||
			other.path.IsOfResource != r.path.IsOfResource || !slices.Equal(other.path.Path, r.path.Path) {
			continue
		}
		if warning := lint.Contradiction(r.path.Reference, other.oneOf, r.oneOf); warning != nil {
			warning.File, warning.Line = r.at.File, r.at.Row
			return warning
		}
	}
	return nil
}

// placedName is a key on one line of a file.
type placedName struct {
	file string
	line int
	name string
}

// dropSharedWarnings takes back those about a helper's key that the types of another of its callers have.
func (e *Engine) dropSharedWarnings() {
	for _, check := range e.Checks {
		check.Warnings = slices.DeleteFunc(check.Warnings, func(w lint.Warning) bool {
			return !w.IsFatal && e.found[placedName{w.File, w.Line, w.Name}]
		})
	}
}
