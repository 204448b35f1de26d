package ruleset

import (
	"context"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/fingerprint"
)

// findUnseen marks the failures that a resource event cannot be sure of, and the unknowns that it cannot decide.
func (x execution) findUnseen(job engine.Job, verdicts []Verdict) {
	visibility := x.unit.Visibility
	if visibility == nil || x.rule.Reads.StackScoped {
		return
	}
	for i := range verdicts {
		verdict := &verdicts[i]
		isOpen := len(verdict.Symbols) > 0 || verdict.Deployed == fingerprint.Undecided
		if visibility.IsResourceEvent || isOpen {
			verdict.Unseen = visibility.Unseen(job, verdict.Verdict)
		}
		if visibility.IsResourceEvent && verdict.Unseen == engine.UnseenBoundary {
			verdict.Symbols = nil // Unseen now stands for them
		}
	}
}

// weighInTemplate returns the verdicts of a resource event that the rest of the stack's template does not undo.
// An error there undoes nothing.
func (x execution) weighInTemplate(ctx context.Context, job engine.Job, verdicts []Verdict) []Verdict {
	reads, visibility := &x.rule.Reads, x.unit.Visibility
	isAboutUpdate := readsPrevious(reads) || reads.SeesChanges()
	if len(verdicts) == 0 || visibility == nil || !visibility.IsResourceEvent || !reads.Access || isAboutUpdate {
		return verdicts
	}
	if x.isOnMade { // that has drawn on the template already
		return verdicts
	}
	declared := x.unit.Declaration
	if declared == nil {
		for i := range verdicts {
			verdicts[i].AwaitsTemplate = x.unit.AwaitsTemplate
		}
		return verdicts
	}
	job.Document, job.Subject = declared.Document, declared.ID
	report, err := x.runJob(ctx, job)
	if err != nil {
		return verdicts
	}
	var neverShown []*cfn.Symbol
	isShown := func(symbol *cfn.Symbol) bool { return !symbol.Hidden }
	for _, found := range report.Verdicts {
		if found.Resource != declared.ID && found.Resource != "" {
			continue
		}
		if len(found.Symbols) == 0 || slices.ContainsFunc(found.Symbols, isShown) {
			return verdicts
		}
		neverShown = cfn.AddSymbols(neverShown, found.Symbols...)
	}
	var kept []Verdict
	for _, verdict := range verdicts {
		if !declared.Outranks(verdict.Path) {
			kept = append(kept, verdict)
		} else if neverShown != nil { // it is as undecided as in CI, which `unknown: warn` lets through
			verdict.Symbols = neverShown
			kept = append(kept, verdict)
		}
	}
	return kept
}
