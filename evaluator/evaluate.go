package evaluator

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/classify"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/plan"
	"github.com/cfngate/cfngate/internal/eval/redact"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Evaluate judges a Request. It reads no file, network or environment, and rules see only the
// Request's time. A rule that crashes or runs out of time is a Finding; an error means that no
// decision was possible.
func (e *Evaluator) Evaluate(ctx context.Context, r Request) (_ Decision, err error) {
	defer panics.Into(&err)
	rules := (*ruleset.Set)(e)

	reading := rules.Reading(&r)
	in, err := input.Build(r, reading)
	if err != nil {
		return Decision{}, redact.Error(&r, reading.Schemas, err)
	}
	masks := redact.NewMasks(&r, in, reading.Schemas)

	decisions := []Decision{preamble(rules, in, masks)}
	for _, unit := range in.Units {
		selected := rules.Select(unit)
		results := rules.RunWatched(ctx, unit, selected, findSecretsAhead(unit, masks))
		drafts, decision := classify.Unit(rules, unit, results)
		decision.Findings = masks.Findings(unit, drafts)
		if !rules.Options().NoExcerpts {
			masks.AddExcerpts(unit, decision.Findings)
		}
		eval.Settle(&decision)
		decisions = append(decisions, decision)
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return Decision{}, ctx.Err()
	}
	decision := eval.Merge(decisions...)
	lacksTags := r.Hook != nil && r.Hook.TagsUnknown && r.Template.Tags == nil
	decision.AwaitsTags = decision.AwaitsTags || lacksTags && len(rules.Bundle().Settings.RecordTags) > 0
	all := rules.Bundle().Settings
	decision.AwaitsNames = r.Hook != nil &&
		(settings.AliasCouldBlock(all, in.Scope) || settings.NeedsRoot(all, in.Scope))
	return decision, nil
}

// largeStack is the number of resources from which the search for secrets is worth a goroutine of its own.
const largeStack = 50

// findSecretsAhead starts that search, while the other rules run, at the first verdict that will need masking.
func findSecretsAhead(unit *input.Unit, masks *redact.Masks) func(*ruleset.Result) {
	start := sync.OnceFunc(masks.FindAhead)
	quotesInput := func(verdict ruleset.Verdict) bool { return !verdict.Fixed }
	return func(result *ruleset.Result) {
		if unit.Resources >= largeStack && slices.ContainsFunc(result.Verdicts, quotesInput) {
			start()
		}
	}
}

// preamble is the part of a Decision that is about the whole Request, and not about one of its stacks.
func preamble(rules *ruleset.Set, in *input.Input, masks *redact.Masks) Decision {
	bundle := rules.Bundle()
	indeterminate := settings.IndeterminateEntries(bundle.Settings, in.Scope, rules.Options().Names)
	return Decision{
		Outcome:    OutcomePass,
		Parameters: in.Parameters(),
		Notes:      slices.Concat(indeterminate, rules.Notes(), masks.Notes()),
		Digest:     bundle.Digest,
	}
}

// Plan predicts the update from r.Previous to r.Template or, with no Previous, the creation. It runs
// no policy, and of the bundle uses only the schemas. An error means that no prediction was possible.
func Plan(r Request, bundle *bundles.Bundle) (Prediction, error) {
	p, err := plan.New(r, bundle, nil)
	if err != nil {
		return Prediction{}, err
	}
	return p.Prediction, nil
}
