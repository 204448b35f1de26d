package change

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// Prediction is what an update will do, as far as the templates tell.
type Prediction struct {
	// Changes are in the order of the new template, then the removals. A nested stack's follow its own.
	// A resource whose condition is undecided has one for each outcome, until OnePerResource joins them.
	Changes []Change
	// Exports are those that change or go away.
	Exports []Export
	// Unseen are the parts whose changes cannot be told, and are not among Changes.
	Unseen []Unseen
}

// Predict compares two resolved stacks, with their nested stacks. With no old one, it predicts the creation.
// An unknown input is taken to have the same value on both sides.
func Predict(before, after *stack.Stack, schemas schema.Set) Prediction {
	return Neighbours{}.Predict(before, after, schemas)
}

func (u *update) prediction() Prediction {
	var p Prediction
	u.predict(&p)
	markRenames(p.Changes, u.schemas)
	markConflicts(p.Changes, u.schemas)
	return p
}

// PredictResource compares the two sides of a lone resource, each a mapping with a Type and
// Properties, with no template around it. Either may be nil. It returns nil if nothing changes.
func PredictResource(id string, before, after *cfn.Node, schemas schema.Set) *Change {
	c := &Change{
		Resource:         id,
		Type:             after.Get("Type").Scalar(),
		Action:           Add,
		Chance:           Certain,
		Before:           before,
		After:            after,
		AttributesHidden: true,
	}
	switch {
	case before == nil && after == nil:
		return nil
	case after == nil:
		c.Action = Remove
		c.Type = before.Get("Type").Scalar()
	case before != nil:
		c.modify(new(comparer).resources(before, after, schemas.Properties(c.Type)), schemas)
		if c.Chance == Never {
			return nil
		}
	}
	c.Assess(schemas)
	alone := []Change{*c}
	markConflicts(alone, schemas)
	return &alone[0]
}

// modify makes c the Modify that the details amount to.
func (c *Change) modify(details []Detail, schemas schema.Set) {
	c.Action = Modify
	c.Chance = Never
	for _, d := range details {
		impact := ImpactOf(c, &d, schemas)
		// A cosmetic change is worth a warning only where it could replace the resource.
		if d.Chance == Possible && d.Cause == nil {
			if impact.Replaces != Certain {
				continue
			}
			impact.Note = d.Note
		}
		d.File = c.File
		d.Impact = impact
		c.Details = append(c.Details, d)
	}
	if old := c.Before.Get("Type"); old.Scalar() != c.Type {
		kind := c.After.Get("Type")
		c.Details = []Detail{{
			Path:     cfn.PathOf("Type"),
			Position: Position{c.File, kind.Pos},
			Action:   Modify,
			Before:   old,
			After:    kind,
			Chance:   Certain,
			Impact:   Impact{Replaces: Certain, Unsupported: true},
		}}
	}
	for i := range c.Details {
		d := &c.Details[i]
		c.Chance = max(c.Chance, d.Chance)
		c.Replaced = max(c.Replaced, d.Replaced())
		if d.Chance == Undecided {
			c.WaitsFor = cfn.AddSymbols(c.WaitsFor, d.WaitsFor...)
		}
	}
	c.waitForSettings()
	c.findFailures(c.Details, schemas)
}

// waitForSettings adds to WaitsFor the unknown settings that could avoid a replacement, and reports whether there
// are any.
func (c *Change) waitForSettings() (isWaiting bool) {
	for i := range c.Details {
		if d := &c.Details[i]; d.Replaces == Undecided && d.Chance >= Undecided {
			d.WaitsFor = cfn.AddSymbols(slices.Clip(d.WaitsFor), d.avoidedBy...)
			c.WaitsFor = cfn.AddSymbols(slices.Clip(c.WaitsFor), d.avoidedBy...)
			isWaiting = true
		}
	}
	return isWaiting
}

func (p *Prediction) merge(more Prediction) {
	p.Changes = append(p.Changes, more.Changes...)
	p.Exports = append(p.Exports, more.Exports...)
	p.Unseen = append(p.Unseen, more.Unseen...)
}

func (p *Prediction) add(c Change, u *update) {
	c.Assess(u.schemas)
	// Where a nested stack's resources are listed, they carry the loss, so that it is not told twice.
	child := u.children[c.Resource]
	if child != nil && c.Replaced == Never && (child.before.exists || c.Action == Add) {
		c.Stateful = false
		c.Loss = Never
	}
	p.Changes = append(p.Changes, c)
}
