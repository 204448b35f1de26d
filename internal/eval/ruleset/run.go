package ruleset

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/fingerprint"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Result is what one rule came to on one Unit.
type Result struct {
	Rule *settings.Rule
	// Applied is set when the rule had something to judge.
	Applied  bool
	Verdicts []Verdict
	// Errors may quote the input.
	Errors []error
	// Unseen names what a resource event does not show, and that might have spared the rule those Errors.
	Unseen string
}

// Verdict is a violation, definite or not, with all that its status depends on.
type Verdict struct {
	engine.Verdict
	// Type is the resource's, and Settings are the rule's for that type.
	Type     string
	Settings settings.Effective
	// Fingerprints holds the texts that identify each violation, if the Options ask for them.
	Fingerprints, CertainFingerprints [][]string
	// Deployed grades the match with a violation before the update, where only new ones block.
	Deployed fingerprint.Grade
	// CausedByDrift is set on a Unit with Drift: true if the expected properties do not give the violation.
	CausedByDrift *bool
	// RestsOnOmitted says that a property which a drift report leaves out could undo the violation.
	RestsOnOmitted bool
	// MadeBy is the type of the CDK's custom resource that the resource really is, if it is one.
	MadeBy string
	// Unseen names what a resource event does not show and the verdict may rest on, where that matters.
	Unseen string
	// AwaitsTemplate says that the stack's template, which the Hook has yet to read, could undo it.
	AwaitsTemplate bool
}

// Select returns the rules that the Unit has something for, and shows enough for.
func (s *Set) Select(unit *input.Unit) []*settings.Rule {
	var selected []*settings.Rule
	for i, isCandidate := range s.candidates(unit.Document, unit.Authored) {
		if !isCandidate && unit.Made == nil {
			continue
		}
		rule := s.rules[i]
		reads := &rule.Reads
		isConcerned := unit.Document.Concerns(reads) || unit.Authored != nil && unit.Authored.Concerns(reads)
		isConcerned = isConcerned || judgesMade(unit.Made, reads)
		if isConcerned && unit.VisibilityFor(rule) == input.Visible {
			selected = append(selected, rule)
		}
	}
	return selected
}

// Run applies rules to a Unit side by side, and returns a Result for each.
func (s *Set) Run(ctx context.Context, unit *input.Unit, rules []*settings.Rule) []Result {
	return s.RunWatched(ctx, unit, rules, func(*Result) {})
}

// RunWatched is Run, and shows each Result to watch as soon as it is there, from any goroutine.
func (s *Set) RunWatched(ctx context.Context, unit *input.Unit, rules []*settings.Rule, watch func(*Result)) []Result {
	var builtin []*engine.Check
	for _, rule := range rules {
		if rule.Builtin && s.library.IsPending(rule.Check) && len(rule.In(unit.Scope, "")) > 0 {
			builtin = append(builtin, rule.Check)
		}
	}
	s.library.Prepare(builtin)

	results := make([]Result, len(rules))
	parallel.For(len(rules), func(i int) {
		results[i] = execution{set: s, unit: unit, rule: rules[i]}.guarded(ctx)
		watch(&results[i])
	})
	return results
}

// execution is one rule at work on one Unit.
type execution struct {
	set  *Set
	unit *input.Unit
	rule *settings.Rule
	// isOnMade says that the document is that of the Unit's Made.
	isOnMade bool
}

// onDocument runs the rule once for each set of parameters that the settings give it.
func (x execution) onDocument(ctx context.Context, document *engine.Document) Result {
	result := Result{Rule: x.rule}
	byType, distinct := x.settingsFor(document)
	for _, parameters := range distinct {
		settingsOf := func(resourceType string) (settings.Effective, bool) {
			all, varies := byType[resourceType]
			if !varies && len(byType) == 1 {
				all = byType[""]
			}
			if at := slices.IndexFunc(all, parameters.SameParameters); at >= 0 {
				return all[at], true
			}
			return settings.Effective{}, false
		}
		job := engine.Job{
			Check:         x.rule.Check,
			Document:      document,
			With:          x.rule.Parameters(parameters),
			IsBuiltin:     x.rule.Builtin,
			Now:           x.unit.Now,
			File:          x.unit.Stack.File,
			Given:         x.set.inputParameters,
			Operation:     x.unit.OperationOn,
			Preconditions: x.set.preconditions,
			Observe:       x.observe(document),
			Judges: func(resourceType string) bool {
				_, isOn := settingsOf(resourceType)
				return isOn
			},
		}
		report, err := x.runJob(ctx, job)
		job.Observe = nil // the runs that follow are on other documents
		var verdicts []Verdict
		for _, found := range report.Verdicts {
			resourceType := cmp.Or(found.Change.Type(), document.Type(found.Resource))
			effective, isOn := settingsOf(resourceType)
			// An exception that may not hold excuses nothing, and the rule itself reports that case.
			if isOn && (!x.rule.Excepted || len(found.Symbols) == 0) {
				verdicts = append(verdicts, x.verdict(job, found, resourceType, effective))
			}
		}
		verdicts = x.weighInTemplate(ctx, job, verdicts)
		x.matchDeployed(ctx, job, verdicts)
		x.findUnseen(job, verdicts)
		x.findOmitted(ctx, job, verdicts)
		if err := errors.Join(err, x.attributeDrift(ctx, job, verdicts)); err != nil {
			result.Errors = append(result.Errors, err)
			if visibility := x.unit.Visibility; visibility != nil && visibility.IsResourceEvent {
				result.Unseen = visibility.UnseenAnywhere(x.rule.Check)
			}
		}
		result.Applied = result.Applied || report.Applied
		result.Verdicts = append(result.Verdicts, verdicts...)
	}
	return result
}

// settingsFor returns the rule's settings for "" and, if they vary, for each of a document's types.
// It also lists their distinct sets of parameters.
func (x execution) settingsFor(
	document *engine.Document,
) (byType map[string][]settings.Effective, distinct []settings.Effective) {
	types := []string{""}
	if x.rule.VariesByType() {
		types = append(types, document.TypesWithRemoved()...)
	}
	byType = make(map[string][]settings.Effective, len(types))
	for _, resourceType := range types {
		byType[resourceType] = x.rule.In(x.unit.Scope, resourceType)
		for _, effective := range byType[resourceType] {
			distinct = settings.Merge(distinct, effective)
		}
	}
	return byType, distinct
}

func (x execution) verdict(job engine.Job, found engine.Verdict, kind string, effective settings.Effective) Verdict {
	verdict := Verdict{Verdict: found, Type: kind, Settings: effective, Fingerprints: x.fingerprints(job, found)}
	verdict.CertainFingerprints = x.certainFingerprints(job, found)
	verdict.Symbols = cfn.AddSymbols(found.Symbols, x.unit.MissingRelated(&x.rule.Reads)...)
	return verdict
}
