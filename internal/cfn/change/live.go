package change

import (
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// PredictLive is Predict for an update that is under way, whose parameters may have new values. No later Hook event
// can stop a removal, so it lists each one that the listings do not rule out. before is nil if it cannot be read.
func PredictLive(before, after *stack.Stack, listings Listings, schemas schema.Set) []Change {
	u := newUpdate(nil, nil, before, after, schemas)
	u.goLive(listings[""])
	var changes []Change
	if before != nil {
		changes = u.prediction().Changes
	}
	_, wasAsked := listings[""]
	for i := range changes {
		c := &changes[i]
		if c.Action != Remove || c.Chance != Undecided {
			continue
		}
		// Only a listing can tell whether a nested stack holds a store, so a caller that cannot ask has no sign of one.
		if c.isProtected(schemas) || !wasAsked && c.Type == nestedStack && u.keepsUnlessParametersChange(c) {
			c.Loss = Never
		}
	}
	changes = append(changes, u.hiddenRemovals(listings[""])...)
	return WithListedResources(changes, listings, schemas)
}

func (c *Change) isProtected(schemas schema.Set) bool {
	return updatesOf(c.Type, schemas).IsProtected(c.Before.Get("Properties"))
}

func (u *update) keepsUnlessParametersChange(c *Change) bool {
	e := entry{"Resources", c.Resource}
	return len(c.Stack) == 0 && existenceOf(u.before.resolved[e], u.after.resolved[e]).removed == Never
}

// goLive settles the old side's undecided conditions by what exists. The listing may be nil.
func (u *update) goLive(listing map[string]string) {
	u.isLive = true
	u.absent = map[string]bool{}
	// A transform may give a resource another logical ID than we expect.
	unexpected := map[string]bool{}
	for id, kind := range listing {
		unexpected[kind] = unexpected[kind] || u.before.resolved[entry{"Resources", id}] == nil
	}
	for _, field := range u.before.Root.Get("Resources").Entries() {
		resource := whenPresent(field.Value)
		switch {
		case listing == nil || !field.Value.IsChoice():
		case listing[field.Key] != "":
			u.before.resolved[entry{"Resources", field.Key}] = resource
		case !unexpected[resource.Get("Type").Scalar()]:
			u.absent[field.Key] = true
		}
	}
}

func (u *update) existence(id string) existence {
	e := entry{"Resources", id}
	before, after := u.before.resolved[e], u.after.resolved[e]
	exists := existenceOf(before, after)
	switch {
	case u.absent[id]:
		exists.removed, exists.stays = Never, Never
	case u.isLive && before != nil && mayBeAbsent(after):
		exists.removed = max(exists.removed, min(existenceOf(whenPresent(before), after).removed, Undecided))
	}
	return exists
}

// hiddenRemovals returns a Remove for each resource that exists, that the old template does not show, and that
// the new one is not sure to keep.
func (u *update) hiddenRemovals(listing map[string]string) []Change {
	if u.before.exists && !slices.ContainsFunc(u.before.Gaps, stack.Gap.HidesAnyResource) {
		return nil
	}
	like := Change{Position: Position{File: u.after.File}, Chance: Certain}
	for _, gap := range u.after.Gaps {
		if gap.HidesAnyResource() {
			like.WaitsFor = cfn.AddSymbols(like.WaitsFor, gap.Symbol)
		}
	}
	if like.WaitsFor != nil {
		like.Chance = Undecided
	}
	var gone, conditional []string
	for _, id := range slices.Sorted(maps.Keys(listing)) {
		e := entry{"Resources", id}
		switch {
		case u.before.resolved[e] != nil:
		case u.after.resolved[e].IsChoice():
			conditional = append(conditional, id)
		// Some of what SAM makes has another logical ID than we expect, or none, and holds no data.
		case u.after.Source != nil && !updatesOf(listing[id], u.schemas).Stateful:
		case u.after.resolved[e] == nil:
			gone = append(gone, id)
		}
	}
	removals := listedRemovals(like, gone, listing, u.schemas)
	like.Chance = Undecided
	like.WaitsFor = []*cfn.Symbol{{Key: "conditions", Name: "the new template's conditions"}}
	return append(removals, listedRemovals(like, conditional, listing, u.schemas)...)
}

// PutsDataAtStake reports whether a stack has a store of data, or a resource that empties one.
func PutsDataAtStake(s *stack.Stack, schemas schema.Set) bool {
	return slices.ContainsFunc(s.Root.Get("Resources").Entries(), func(resource cfn.Field) bool {
		updates := updatesOf(whenPresent(resource.Value).Get("Type").Scalar(), schemas)
		return updates.Stateful || updates.Empties != nil
	})
}

// HiddenModifications returns the undecided changes that put data at stake, and that a resource event would let
// through, as it shows neither UpdateReplacePolicy nor UpdatePolicy. before has unknowns of its own for parameters.
func HiddenModifications(before, after *stack.Stack, listings Listings, schemas schema.Set) []Change {
	var hidden []Change
	for _, c := range PredictLive(before, after, listings, schemas) {
		if c.Action != Modify || len(c.Stack) > 0 {
			continue
		}
		losesData := c.Loss == Undecided && !c.isProtected(schemas)
		switch {
		case !c.Stateful && losesData: // it empties another resource
		case c.Stateful && (losesData && c.MayBeRestored(schemas) || c.RestsOnUpdatePolicy(schemas)):
			staysInPlace := func(d Detail) bool { return d.Replaced() != Undecided }
			c.Details = slices.DeleteFunc(slices.Clone(c.Details), staysInPlace)
		default:
			continue
		}
		c.Chance = Undecided
		c.Failures = nil
		hidden = append(hidden, c)
	}
	return hidden
}

// RestsOnUpdatePolicy reports whether an undecided replacement is one that an UpdatePolicy could avoid. A resource
// event does not show that attribute, and so cannot decide it.
func (c *Change) RestsOnUpdatePolicy(schemas schema.Set) bool {
	atResourceEvent := *c
	atResourceEvent.AttributesHidden = true
	return slices.ContainsFunc(c.Details, func(d Detail) bool {
		return d.Replaced() == Undecided && ImpactOf(&atResourceEvent, &d, schemas).Replaces <= Possible
	})
}
