package classify

import (
	"fmt"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// addGap gives one unknown for a place where resources cannot be seen, in the name of all the rules that could
// have judged them.
func (c *classifier) addGap(gap stack.Gap) {
	unchecked := c.rules.Unchecked()
	own := unchecked.In(c.unit.Scope, gap.Type)
	ids, basis := c.rulesBehind(gap)
	if len(own) == 0 || len(ids) == 0 {
		return
	}
	basis.Blocks = basis.Blocks && anyBlocksUnknown(own)

	rules := "rule " + ids[0]
	if len(ids) > 1 {
		rules = fmt.Sprintf("%d rules", len(ids))
	}
	draft := c.newDraft(unchecked, gap.Resource, gap.Type, gap.Pos)
	draft.Message = eval.Text{}.
		Add(eval.OnlyNames, gap.Symbol.Name).
		Add(eval.NoValue, " cannot be seen from here, so "+rules+" could not be applied")
	draft.Fix = eval.Plain(c.unit.Advice.OnGap(gap))
	if c.rules.Options().Fingerprints {
		draft.Fingerprints = [][]string{{gap.Symbol.Name}}
	}
	if gap.Removed {
		basis = weighRemoved(&draft, true)
	}
	// It weighs as it would if the resource were sure to exist.
	if existsByRemoved(c.unit.Stack.Root.Get("Resources").Get(gap.Resource)) {
		draft.Finding.Redacted = true
	}
	c.add(draft, basis)
}

// existsByRemoved reports whether a value that was removed from a record decides if a resource exists.
func existsByRemoved(resource *cfn.Node) bool {
	if !resource.IsChoice() {
		return false
	}
	choice := resource.Symbolic
	return cfn.AnyRemoved(choice.When.Symbols()) || slices.ContainsFunc(choice.Options, existsByRemoved)
}

// rulesBehind lists the rules from which a gap hides something. The gap blocks if one of them would and is not
// run later, and is deferred if all of them are.
func (c *classifier) rulesBehind(gap stack.Gap) ([]string, eval.Basis) {
	var ids []string
	basis := eval.Basis{Undecided: true, Deferred: true}
	later := &c.unit.Later
	for _, rule := range c.rules.Rules() {
		var all []settings.Effective
		isBehind := false
		for i, resourceType := range c.typesHidden(gap, rule) {
			if i == 0 || rule.VariesByType() {
				all = rule.In(c.unit.Scope, resourceType)
			}
			for _, effective := range all {
				isDecided := later.DecidesValue(rule, resourceType, effective) ||
					rule.Reads.EachChange && later.DecidesUpdate(rule, resourceType, effective)
				isRunLater := isDecided && c.seesEnoughLater(rule)
				isBehind = true
				basis.Blocks = basis.Blocks || effective.BlocksUnknown() && !isRunLater
				basis.Deferred = basis.Deferred && isRunLater
			}
		}
		if isBehind {
			ids = append(ids, rule.ID)
		}
	}
	return eval.SortedSet(ids), basis
}

// seesEnoughLater reports whether a resource event shows all that a rule reads of any resource. The built-in rules'
// own tests see to that for them, which spares compiling them all.
func (c *classifier) seesEnoughLater(rule *settings.Rule) bool {
	return rule.Builtin || c.unit.Visibility.UnseenAnywhere(rule.Check) == ""
}

// typesHidden returns the rule's types that a gap could hide, or whose related resources it could.
// An empty name stands for any type.
func (c *classifier) typesHidden(gap stack.Gap, rule *settings.Rule) []string {
	reads := &rule.Reads
	// No one wrote what a macro makes, and the built-in rules about text are not worth blocking every nested stack.
	hidesText := gap.IsStack && !rule.Builtin
	if reads.JudgesText() && !hidesText || reads.EachChange && !c.unit.HidesChanges(gap, rule) {
		return nil
	}
	judged := reads.Judged()
	if judged.All || len(judged.List) == 0 && gap.Resource == "" && gap.Services == nil {
		return []string{""}
	}
	var present []string
	if input.HidesRelated(gap, reads) {
		present = c.unit.Document.Types()
	}
	return slices.DeleteFunc(slices.Clone(judged.List), func(resourceType string) bool {
		return !gap.CouldHide(resourceType) && !slices.Contains(present, resourceType)
	})
}

// addHiddenRule gives the unknown for a rule that needs more than the Unit shows, unless nothing shown bears on it.
func (c *classifier) addHiddenRule(rule *settings.Rule) {
	view := &c.unit.View
	judged := rule.Reads.Judged()
	types := slices.DeleteFunc(slices.Clone(view.Types), func(resourceType string) bool {
		return !judged.Has(resourceType) && !rule.Reads.Types.Has(resourceType)
	})
	if !judged.All && len(judged.List) == 0 {
		types = []string{""}
	}
	var all []settings.Effective
	for _, resourceType := range eval.SortedSet(types) {
		all = append(all, rule.In(c.unit.Scope, resourceType)...)
	}
	if len(all) == 0 {
		return
	}
	draft := c.newDraft(rule, "", "", c.unit.Stack.Written.Pos)
	draft.Message = eval.Plain("this rule needs the whole template, which " + view.Name + " does not show")
	draft.Fix = eval.Plain(view.Fix)
	c.add(draft, eval.Basis{Undecided: true, Blocks: anyBlocksUnknown(all)})
}

// addOmission gives the finding for a part that the Unit leaves out, unless the settings turn that off.
func (c *classifier) addOmission(omission input.Omission) {
	unchecked := c.rules.Unchecked()
	own := unchecked.In(c.unit.Scope, omission.Type)
	if len(own) == 0 && omission.Risk != input.SomeRule {
		return
	}
	draft := c.newDraft(unchecked, omission.Resource, omission.Type, omission.Pos)
	draft.Message = omission.Message
	draft.Fix = eval.Plain(omission.Fix)
	basis := eval.Basis{Undecided: true, Blocks: anyBlocksUnknown(own)}
	switch omission.Risk {
	case input.AnyRule:
	case input.SomeRule:
		basis.Blocks = c.someRuleBlocks()
	case input.RulesOfType:
		basis.Blocks = basis.Blocks && c.someRuleBlocksOn(omission.Type)
	case input.RulesOfChanges:
		basis.Blocks = basis.Blocks && c.someRuleBlocksOnChanges()
	case input.OnlyDeployed:
		basis.Blocks = false
	case input.DeletedByDrift:
		draft.Finding.CausedByDrift = new(true)
		basis = eval.Basis{}
	}
	c.add(draft, basis)
}

// someRuleBlocks reports whether a violation of any rule would block.
func (c *classifier) someRuleBlocks() bool {
	return slices.ContainsFunc(c.rules.Rules(), func(rule *settings.Rule) bool {
		return slices.ContainsFunc(rule.In(c.unit.Scope, ""), settings.Effective.Blocks)
	})
}

// someRuleBlocksOn reports whether a rule about resources of a type blocks when it cannot be decided.
func (c *classifier) someRuleBlocksOn(resourceType string) bool {
	return slices.ContainsFunc(c.rules.Rules(), func(rule *settings.Rule) bool {
		judgesType := rule.Reads.Judged().Has(resourceType) && !rule.Reads.NamesChanges()
		return judgesType && anyBlocksUnknown(rule.In(c.unit.Scope, resourceType))
	})
}

// someRuleBlocksOnChanges reports whether a rule about changes blocks when it cannot be decided.
func (c *classifier) someRuleBlocksOnChanges() bool {
	return slices.ContainsFunc(c.rules.Rules(), func(rule *settings.Rule) bool {
		return rule.Reads.NamesChanges() && anyBlocksUnknown(rule.In(c.unit.Scope, ""))
	})
}

func anyBlocksUnknown(all []settings.Effective) bool {
	return slices.ContainsFunc(all, settings.Effective.BlocksUnknown)
}
