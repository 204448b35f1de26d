package classify

import (
	"cmp"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/cdk"
	"github.com/cfngate/cfngate/internal/engine/fingerprint"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// addVerdict makes a finding of what a rule said.
func (c *classifier) addVerdict(rule *settings.Rule, verdict *ruleset.Verdict) {
	draft := c.quote(rule, verdict)
	var basis eval.Basis
	switch {
	case len(verdict.Symbols) > 0:
		basis = c.weighUnknown(&draft, rule, verdict)
	case verdict.Unseen != "" && c.unit.Visibility.IsResourceEvent:
		basis = c.weighUnseen(&draft, rule, verdict)
	default:
		basis = c.weighViolation(&draft, rule, verdict)
	}
	if verdict.CausedByDrift != nil {
		basis = c.weighDrift(&draft, verdict, basis)
	}
	if verdict.MadeBy != "" {
		draft.Message = draft.Message.Add(eval.NoValue, " (set by "+verdict.MadeBy+")")
	}
	if rule.Excepted {
		draft.Finding.Exemption = "an exception in the policy"
		basis.Exempt = true
	}
	c.add(draft, basis)
	c.noteStoreFinding(rule, verdict)
	// Only the template tells the construct path of a resource event's resource.
	if verdict.AwaitsTemplate || c.unit.AwaitsTemplate && c.exemptions.MayNameConstruct(rule.ID) {
		awaitTemplate(&c.drafts[len(c.drafts)-1])
	}
}

// awaitTemplate has the Hook read the stack's template for a finding that blocks. Its words show only if that fails.
func awaitTemplate(draft *eval.Draft) {
	if outcome := draft.Finding.Outcome(); outcome == eval.OutcomeFail || outcome == eval.OutcomeUnknown {
		draft.Finding.AwaitsTemplate = true
		draft.Message = draft.Message.Add(eval.NoValue, " (judged without the stack's template)")
	}
}

// quote starts a finding with the rule's own words.
func (c *classifier) quote(rule *settings.Rule, verdict *ruleset.Verdict) eval.Draft {
	content := contentOf(rule, verdict)
	draft := c.newDraft(rule, verdict.Resource, verdict.Type, verdict.Pos)
	draft.Fingerprints, draft.Taint = verdict.Fingerprints, verdict.Taint
	draft.CertainFingerprints = verdict.CertainFingerprints
	switch {
	case !c.rules.Options().Edits:
	case rule.Builtin: // its edits copy nothing from the input
		draft.Finding.Edit = verdict.Edit
	default:
		draft.Edit = verdict.Edit
	}
	draft.Message = eval.Text{}.Add(content, verdict.Message)
	if verdict.Proof != "" {
		// An example quotes values, even where the message does not.
		draft.Message = draft.Message.Add(eval.NoValue, "; for example, ").Add(eval.AnyValue, verdict.Proof)
	}
	draft.Fix = eval.Text{}.Add(content, verdict.Fix)
	if verdict.Fix == "" {
		draft.Fix = eval.Plain(rule.Fix)
	}
	f := &draft.Finding
	f.Path = verdict.Path
	if entry := verdict.Change; entry.Node != nil {
		// A change has its own stack and file, which for a removal is the old template.
		f.File = cmp.Or(entry.Get("file").Scalar(), f.File)
		f.Stack = cmp.Or(entry.Get("stack").Scalar(), f.Stack)
		f.Construct = cmp.Or(c.unit.ConstructIn(f.Stack, f.Resource), cdk.PathOf(entry.Get("before")))
	}
	return draft
}

// contentOf says how much of the input a verdict's words may hold.
func contentOf(rule *settings.Rule, verdict *ruleset.Verdict) eval.Content {
	switch {
	case rule.Builtin && rule.Reads.EachChange:
		return eval.OnlyNames
	case verdict.Fixed:
		return eval.NoValue
	default:
		return eval.AnyValue
	}
}

func (c *classifier) weighViolation(draft *eval.Draft, rule *settings.Rule, verdict *ruleset.Verdict) eval.Basis {
	if verdict.When != "" {
		draft.Message = withRemark(draft.Message, "when ", verdict.When)
	} else {
		draft.Message = withRemark(draft.Message, "", verdict.Origin)
	}
	if verdict.Change.Node == nil {
		draft.Message = withRemark(draft.Message, "the resource exists because of ", c.unit.WhyExists(verdict.Resource))
	}
	basis := eval.Basis{Blocks: verdict.Settings.Blocks()}
	switch {
	case verdict.Deployed == fingerprint.Same:
		draft.Message = draft.Message.Add(eval.NoValue, " (already deployed; only new violations block)")
		draft.Finding.Deployed = true
		basis.Deployed = true
	// A stack event lacks the old parameter values. A resource event has both sides, and comes only if they differ.
	case verdict.Deployed == fingerprint.Undecided && c.isDecidedLater(rule, verdict):
		draft.Message = draft.Message.Add(eval.NoValue, " (it may be deployed already, which this event does not show)")
		basis.Undecided = true
		basis.Deferred = true
	}
	return basis
}

func (c *classifier) weighUnknown(draft *eval.Draft, rule *settings.Rule, verdict *ruleset.Verdict) eval.Basis {
	name, supply, isNeverShown := cfn.Describe(verdict.Symbols)
	isRemoved := cfn.AnyRemoved(verdict.Symbols)

	message := eval.Plain("depends on ").Add(eval.OnlyNames, name)
	if !isRemoved {
		message = message.Add(eval.NoValue, ", not known until deployment")
	}
	if len(draft.Message) > 0 {
		message = append(message.Add(eval.NoValue, ": "), draft.Message...)
	}
	draft.Message = withRemark(message, "when ", verdict.When)

	basis := eval.Basis{Undecided: true, Blocks: verdict.Settings.BlocksUnknown()}
	switch {
	case isRemoved:
		basis = weighRemoved(draft, verdict.Settings.Blocks())
	case verdict.Change.IsRemoval() && isNeverShown: // no way of deploying shows it, so the rule's own fix stands
	case verdict.Change.Node != nil || rule.Reads.NamesChanges():
		draft.Fix = c.unit.Advice.OnChange(supply, draft.Fix)
		if !isNeverShown {
			basis = c.unit.Later.WeighChange(rule, verdict.Verdict, verdict.Settings, verdict.Unseen)
		}
	default:
		draft.Fix = eval.Plain(c.unit.Advice.OnValue(supply))
		basis.Deferred = !isNeverShown && c.isDecidedLater(rule, verdict)
	}
	return basis
}

// isDecidedLater reports whether a resource event is sure to decide what is open in a verdict.
func (c *classifier) isDecidedLater(rule *settings.Rule, verdict *ruleset.Verdict) bool {
	return verdict.Unseen == "" && c.unit.Later.DecidesValue(rule, verdict.Type, verdict.Settings)
}

// weighUnseen is for a failure at a resource event that something out of its sight could undo. A stack event leaves
// no such verdict open, so after one it does not block.
func (c *classifier) weighUnseen(draft *eval.Draft, rule *settings.Rule, verdict *ruleset.Verdict) eval.Basis {
	draft.Message = dependsOnUnseen(verdict.Unseen, draft.Message)
	isCovered := c.unit.Earlier.Decided(rule, verdict.Type, verdict.Settings) || verdict.Deployed == fingerprint.Same
	return eval.Basis{Undecided: true, Blocks: verdict.Settings.BlocksUnknown() && !isCovered}
}

func dependsOnUnseen(unseen string, message eval.Text) eval.Text {
	return append(eval.Plain("depends on "+unseen+", which a resource event does not show: "), message...)
}

// weighRemoved is for an unknown that rests on a secret which was left out of a decision record. The Hook could
// decide it, so neither deferral nor `unknown: warn` lets it through.
func weighRemoved(draft *eval.Draft, wouldBlock bool) eval.Basis {
	draft.Finding.Redacted = true
	draft.Fix = eval.Plain("check the stack's template with cfngate check")
	return eval.Basis{Undecided: true, Blocks: wouldBlock}
}

// weighDrift says whether drift caused a finding, and leaves it open if it rests on what the report leaves out.
func (c *classifier) weighDrift(draft *eval.Draft, verdict *ruleset.Verdict, basis eval.Basis) eval.Basis {
	draft.Finding.CausedByDrift = verdict.CausedByDrift
	switch {
	case *verdict.CausedByDrift:
		draft.Message = draft.Message.Add(eval.NoValue, " (caused by drift)")
	case !basis.Undecided && verdict.RestsOnOmitted:
		draft.Message = append(eval.Plain("depends on a property that the drift report leaves out: "), draft.Message...)
		draft.Fix = eval.Plain(c.unit.View.Fix)
		return eval.Basis{Undecided: true, Blocks: verdict.Settings.BlocksUnknown()}
	default:
		draft.Message = draft.Message.Add(eval.NoValue, " (not caused by drift)")
	}
	return basis
}

// withRemark adds, in brackets, a remark that names some values. An empty one adds nothing.
func withRemark(message eval.Text, lead, remark string) eval.Text {
	if remark == "" {
		return message
	}
	return message.Add(eval.NoValue, " ("+lead).Add(eval.OnlyNames, remark).Add(eval.NoValue, ")")
}
