// Package classify weighs what the rules found on a Unit, and what they could not see, against the settings.
// It words each finding, and gathers the basis from which eval.SetStatus gives it a status.
package classify

import (
	"cmp"
	"errors"
	"regexp"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/cdk"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// classifier collects the findings of one Unit.
type classifier struct {
	rules      *ruleset.Set
	unit       *input.Unit
	exemptions settings.Exemptions
	drafts     []eval.Draft
	// stores holds the findings of the built-in rules about stores of data, by the change that they are about.
	stores map[storeChange][]storeFinding
}

// Unit returns the findings of a Unit, still to be masked, and its Decision without them.
func Unit(rules *ruleset.Set, unit *input.Unit, results []ruleset.Result) ([]eval.Draft, eval.Decision) {
	decision := eval.Decision{Outcome: eval.OutcomePass, Templates: unit.Templates, Resources: unit.Resources}
	c := &classifier{rules: rules, unit: unit, exemptions: settings.Exemptions{
		Settings: rules.Bundle().Settings,
		Scope:    unit.Scope,
		Now:      unit.Now,
		Names:    rules.Options().Names,
		Decision: &decision,
	}}

	for _, gap := range unit.Gaps {
		c.addGap(gap)
	}
	for _, result := range results {
		if result.Applied {
			decision.Applied = append(decision.Applied, result.Rule.ID)
		}
		for i := range result.Verdicts {
			c.addVerdict(result.Rule, &result.Verdicts[i])
			if slices.ContainsFunc(result.Verdicts[i].Symbols, input.IsStackTags) {
				decision.AwaitsTags = true
			}
		}
		for _, err := range result.Errors {
			c.addError(result.Rule, err, result.Unseen)
		}
	}
	for _, rule := range rules.Rules() {
		if unit.VisibilityFor(rule) == input.Hidden {
			c.addHiddenRule(rule)
		}
	}
	for _, omission := range unit.Omissions {
		c.addOmission(omission)
	}

	c.addExportFailures()

	drafts := withoutRepeatedEscalations(c.withoutRepeats())
	if slices.ContainsFunc(drafts, c.needsExemption) {
		decision.HowToAsk = rules.Bundle().Settings.ExemptionPolicy.HowToAsk
	}
	return drafts, decision
}

// needsExemption reports whether a finding blocks, and an exemption could let it through.
func (c *classifier) needsExemption(draft eval.Draft) bool {
	outcome := draft.Finding.Outcome()
	return (outcome == eval.OutcomeFail || outcome == eval.OutcomeUnknown) &&
		settings.CanBeExempted(c.rules.Bundle().Settings, draft.Finding.Rule)
}

// add applies the exemptions to a finding, and gives it its status. Every finding of a Unit passes through here.
func (c *classifier) add(draft eval.Draft, basis eval.Basis) {
	f := &draft.Finding
	stableID := c.unit.StableID(f.Resource)
	if stableID != f.Resource {
		f.StableID = stableID
	}
	c.dropHashes(slices.Concat(draft.Fingerprints, draft.CertainFingerprints))
	c.addSource(f)
	if !basis.Error {
		resource := c.unit.Document.Resource(f.Resource)
		inTemplate := resource == nil || cdk.PathOf(resource) != "" || c.unit.Scope.At == "hook"
		subject := settings.Subject{
			Names:      []string{f.Resource, stableID, cmp.Or(c.unit.MadeOf(f.Resource), f.Resource)},
			Stack:      f.Stack,
			Construct:  f.Construct,
			InTemplate: inTemplate,
		}
		if reason := c.exemptions.Covering(f.Rule, subject); reason != "" {
			f.Exemption = reason
			basis.Exempt = true
		}
		basis.Exempt = basis.Exempt || c.acknowledge(f, basis.Blocks && !basis.Deployed)
	}
	eval.SetStatus(f, basis)
	c.drafts = append(c.drafts, draft)
}

var logicalID = regexp.MustCompile(`[A-Za-z0-9]+`)

// dropHashes puts stable IDs in fingerprints, so that a baseline outlasts a new version of a function or a layer.
func (c *classifier) dropHashes(fingerprints [][]string) {
	if len(c.unit.Stack.StableIDs) == 0 {
		return
	}
	for _, texts := range fingerprints {
		for i, text := range texts {
			texts[i] = logicalID.ReplaceAllStringFunc(text, c.unit.StableID)
		}
	}
}

// newDraft starts a rule's finding at a position in the Unit's file. The resource may be empty.
func (c *classifier) newDraft(rule *settings.Rule, resource, resourceType string, pos cfn.Pos) eval.Draft {
	return eval.Draft{Finding: eval.Finding{
		Rule:      rule.ID,
		Severity:  rule.Severity,
		Link:      rule.Link,
		File:      c.unit.Stack.File,
		Line:      int(pos.Line),
		Column:    int(pos.Column),
		Stack:     c.unit.StackPath(),
		Resource:  resource,
		Construct: c.unit.Construct(resource),
		Type:      resourceType,
	}}
}

// addError points at the rule, and names the input that it failed on. If the rule reads something unseen,
// the error may come only of that being missing, so it is undecided, and blocks all the same.
func (c *classifier) addError(rule *settings.Rule, err error, unseen string) {
	draft := eval.Draft{
		Finding: eval.Finding{Rule: rule.ID, Severity: rule.Severity, File: rule.File, Line: rule.Line},
		Message: eval.Text{}.Add(eval.AnyValue, err.Error()),
	}
	if cause, ok := errors.AsType[engine.TaintedError](err); ok {
		draft.Taint = cause.Taint
	}
	if name := c.unit.Stack.File; name != "" {
		draft.Message = draft.Message.Add(eval.NoValue, ", while checking "+name)
	}
	if unseen != "" {
		draft.Message = dependsOnUnseen(unseen, draft.Message)
		c.add(draft, eval.Basis{Undecided: true, Blocks: true})
		return
	}
	c.add(draft, eval.Basis{Error: true})
}
