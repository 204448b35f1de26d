package engine

import (
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/syntax"
)

// veil shows a parameter with AllowedValues as a plain unknown until the rule asks about it. A slice
// is cut no finer than a property, so it can hold many such choices that the rule never looks at.
type veil struct {
	// covered and lifted go by the names of holes.
	covered, lifted map[string]bool
}

func newVeil() *veil { return &veil{covered: map[string]bool{}, lifted: map[string]bool{}} }

// covers leaves out Bools, which a rule can test unseen, and choices that may remove a value or change its kind.
func (v *veil) covers(choice *syntax.Open) bool {
	if v == nil || choice.Chooser.AnyDeploys || v.lifted[choice.Chooser.Name] || choice.Written.Get("Ref") == nil {
		return false
	}
	areAll := func(kind syntax.Kind) bool {
		return !slices.ContainsFunc(choice.Options, func(option *syntax.Node) bool { return !option.Is(kind) || option.Secret })
	}
	return areAll(syntax.String) || areAll(syntax.Number)
}

// over returns what stands for a choice that v covers.
func (v *veil) over(choice *syntax.Node) *syntax.Node {
	hole := syntax.Derive("choice", choice)
	v.covered[hole.Name] = true
	return syntax.NewUnknown(syntax.Open{Parts: []syntax.Part{{Hole: hole}}, Type: choice.Open.Options[0].Kind, Written: choice.Open.Written}, choice.Pos)
}

// lift uncovers what a run has asked about or given up on, and reports whether there was any.
func (v *veil) lift(r *run) bool {
	before := len(v.lifted)
	for _, hole := range syntax.AddHoles(r.holes(), syntax.NewList(syntax.Pos{}, r.abandoned...).Holes()...) {
		if v.covered[hole.Name] {
			delete(v.covered, hole.Name)
			v.lifted[hole.Name] = true
		}
	}
	return len(v.lifted) > before
}

// accountsFor reports whether, for each run on real values, some veiled run fails in the same places.
func accountsFor(veiled, actual []*run) bool {
	places := func(r *run) map[verdictKey]bool {
		keys := map[verdictKey]bool{}
		for _, verdict := range r.verdicts {
			keys[verdictKey{resource: verdict.Resource, path: verdict.Path}] = true
		}
		return keys
	}
	seen := make([]map[verdictKey]bool, len(veiled))
	for i, r := range veiled {
		seen[i] = places(r)
	}
	return !slices.ContainsFunc(actual, func(r *run) bool {
		wanted := places(r)
		return !slices.ContainsFunc(seen, func(other map[verdictKey]bool) bool { return maps.Equal(other, wanted) })
	})
}
