package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// uncertainty is a yes-or-no fact about a change that depends on unknown values. A nil one is a certain yes.
type uncertainty struct{ chooser *cfn.Symbol }

const uncertaintyPrefix = "change\x00"

// IsUncertainty reports whether a symbol stands for what a change does, and not for one of its values.
func IsUncertainty(symbol *cfn.Symbol) bool { return strings.HasPrefix(symbol.Key, uncertaintyPrefix) }

func newUncertainty(c *Change, about string, waitsFor []*cfn.Symbol) *uncertainty {
	chooser := &cfn.Symbol{
		Key:     uncertaintyPrefix + c.Name() + " " + string(c.Action) + " " + about,
		Removed: cfn.AnyRemoved(waitsFor),
	}
	chooser.Name, chooser.Supply, chooser.Hidden = cfn.Describe(waitsFor)
	chooser.Name = cmp.Or(chooser.Name, "the values of "+c.Name())
	return &uncertainty{chooser}
}

// either returns the choice between two answers, which shows as written.
func (u *uncertainty) either(no, yes, written *cfn.Node) *cfn.Node {
	if u == nil {
		return yes
	}
	choice := cfn.Symbolic{Chooser: u.chooser, Options: []*cfn.Node{no, yes}, Written: written}
	return cfn.NewUnknown(choice, written.Pos)
}

// uncertaintyOver is whether any of the undecided details that count will change. It is nil if there are none.
func uncertaintyOver(c *Change, about string, counts func(*Detail) bool) *uncertainty {
	var waitsFor []*cfn.Symbol
	found := false
	for i := range c.Details {
		if d := &c.Details[i]; d.Chance == Undecided && counts(d) {
			found = true
			waitsFor = cfn.AddSymbols(waitsFor, d.WaitsFor...)
		}
	}
	if !found {
		return nil
	}
	return newUncertainty(c, about, waitsFor)
}

// withUncertainties turns each field of an entry that depends on unknown values into a choice, so that a rule is run
// for each answer. Each choice names only the values that it waits for.
func withUncertainties(entry *cfn.Node, c *Change, s *swap) *cfn.Node {
	written := entry
	no, yes := boolNode(false), boolNode(true)
	replaces := func(d *Detail) bool { return d.Replaced() == Undecided }

	var replaced *uncertainty
	if c.Replaced == Undecided {
		replaced = cmp.Or(uncertaintyOver(c, "replaced", replaces), newUncertainty(c, "replaced", c.WaitsFor))
		least, most := replacementRange(c)
		entry = entry.With("replacement", replaced.either(textNode(least), textNode(most), entry.Get("replacement")))
	}

	interrupted := uncertaintyOver(c, "interrupted", func(d *Detail) bool { return d.Interrupts })
	surelyInterrupts := func(d Detail) bool { return interruption(&d) > Undecided }
	if c.Interrupts() && !slices.ContainsFunc(c.Details, surelyInterrupts) {
		entry = entry.With("interrupts", interrupted.either(no, yes, yes))
	}

	mayNotHappen := c.Chance == Undecided && c.Action != Dynamic
	unretained := retentionUncertainty(c)
	if policy := entry.Get("policy"); policy != nil {
		entry = entry.With("policy", unretained.either(textNode(string(Retain)), policy, policy))
	}
	if c.Loss == Undecided {
		deleted := replaced
		if deleted == nil && unretained == nil && !mayNotHappen {
			deleted = newUncertainty(c, "lost", c.WaitsFor)
		}
		entry = entry.With("dataLoss", deleted.either(no, unretained.either(no, yes, no), no))
	}
	if s.startsEmpty == Undecided {
		swapped := replaced
		var unrestored *uncertainty
		if len(s.restoredBy) > 0 {
			unrestored = newUncertainty(c, "unrestored", s.restoredBy)
		}
		if swapped == nil && unrestored == nil {
			swapped = newUncertainty(c, "swapped", s.waitsFor)
		}
		entry = entry.With("startsEmpty", swapped.either(no, unrestored.either(no, yes, no), no))
	}

	entry = withOptionalItems(entry, c)
	if !mayNotHappen {
		return entry
	}
	// The entry is there if any one of the reasons for it holds.
	edited := uncertaintyOver(c, "happens", func(d *Detail) bool { return !replaces(d) && !d.Interrupts })
	reasons := []*uncertainty{edited, interrupted, replaced}
	reasons = slices.DeleteFunc(reasons, func(u *uncertainty) bool { return u == nil })
	if len(reasons) == 0 {
		reasons = append(reasons, newUncertainty(c, "happens", c.WaitsFor))
	}
	var optional *cfn.Node
	for _, reason := range reasons {
		optional = reason.either(optional, entry.With("certain", yes), written)
	}
	return optional
}

// replacementRange gives AWS's word for an undecided replacement, first if none of the undecided values changes
// and then if all do.
func replacementRange(c *Change) (least, most string) {
	without, with := *c, *c
	without.Replaced, with.Replaced = Never, Never
	for _, d := range c.Details {
		if d.Chance == Undecided {
			with.Replaced = max(with.Replaced, d.Replaces)
		} else {
			without.Replaced = max(without.Replaced, d.Replaced())
		}
		if d.Replaces == Undecided { // at worst, the setting that would avoid it is off
			with.Replaced = max(with.Replaced, Likely)
		}
	}
	if with.Replaced <= Undecided { // no detail tells
		with.Replaced = Certain
	}
	return without.Replacement(), with.Replacement()
}

// retentionUncertainty is whether a policy that is not known turns out to keep nothing.
func retentionUncertainty(c *Change) *uncertainty {
	attribute := c.Retention.Attribute
	symbols := cfn.NewList(cfn.Pos{}, c.Before.Get(attribute), c.After.Get(attribute)).Symbols()
	if len(symbols) == 0 || c.Retention.Keeps() || c.Loss >= Likely {
		return nil
	}
	return newUncertainty(c, "unretained", symbols)
}

// withOptionalItems lets each undecided detail and failure be absent.
func withOptionalItems(entry *cfn.Node, c *Change) *cfn.Node {
	details := slices.Clone(entry.Get("details").Items)
	failures := slices.Clone(entry.Get("failures").Items)
	for i, d := range c.Details {
		if d.Chance == Undecided {
			certain := details[i].With("certain", boolNode(true))
			details[i] = newUncertainty(c, d.Path.String(), d.WaitsFor).either(nil, certain, details[i])
		}
	}
	for i, failure := range c.Failures {
		if failure.Chance == Undecided {
			failures[i] = newUncertainty(c, failure.Message, c.WaitsFor).either(nil, failures[i], failures[i])
		}
	}
	entry = entry.With("details", cfn.NewList(cfn.Pos{}, details...))
	return entry.With("failures", cfn.NewList(cfn.Pos{}, failures...))
}
