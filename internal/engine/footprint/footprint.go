// Package footprint describes what a rule can read, at any depth, and how that bears on its failures. Each language
// derives a Footprint from its syntax tree. What it cannot prove, it states as a Whole use whose Effect is Either.
package footprint

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Footprint lists the ways in which a rule can fail. The rule's failures are those of all its clauses together.
type Footprint []Clause

// Clause is one way to fail.
type Clause struct {
	Uses Uses
	// Reports are the values that its failures may point at, or on the way to. With none, they may point anywhere.
	Reports []Path
}

// Everything is the Footprint of a rule of which nothing is proved.
func Everything() Footprint { return Footprint{{Uses: Anything()}} }

// Anything returns the uses of a condition of which nothing is proved.
func Anything() Uses { return Uses{{Kind: Whole}} }

func (c Clause) mayReport(value cfn.Path) bool {
	return len(c.Reports) == 0 || slices.ContainsFunc(c.Reports, func(path Path) bool { return path.passes(value) })
}

// MayReport reports whether a failure of some clause could point at a value.
func (f Footprint) MayReport(value cfn.Path) bool {
	return slices.ContainsFunc(f, func(clause Clause) bool { return clause.mayReport(value) })
}

// Reporting returns the clauses whose failures could point at a value. If none is known to, any could.
func (f Footprint) Reporting(value cfn.Path) Footprint {
	if !f.MayReport(value) {
		return f
	}
	return slices.DeleteFunc(slices.Clone(f), func(clause Clause) bool { return !clause.mayReport(value) })
}

// Kind says how much of a value a Use takes in.
type Kind uint8

// The kinds of Use.
const (
	// Surface is whether the value is there, of what kind it is and, of a scalar, what it is.
	Surface Kind = iota
	// Emptiness is whether a collection has members.
	Emptiness
	// Loop goes through a collection's members.
	Loop
	// Position is the index that a Loop gives for an item of a list.
	Position
	// Whole is the value with all that is in it.
	Whole
)

// Effect says what finding more does to a rule's failures: more members in a Loop, or a value where there was none.
type Effect int8

// The effects. A rule is monotone in what Accuses, and antitone in what Excuses.
const (
	Excuses Effect = iota - 1
	Either
	Accuses
)

// Use is one thing that a rule does with the values at a Path.
type Use struct {
	Path   Path
	Kind   Kind
	Effect Effect
	// IsLinear says of a Loop that no two members count together: what it Accuses of, one member alone is enough for.
	IsLinear bool
	// IsLookup marks a Loop that stands for a member being fetched by a computed key.
	IsLookup bool
	// IsWalk marks a Whole that is only a Loop through each list in the value.
	IsWalk bool
	// InWords is set when the Use only goes into what a failure says.
	InWords bool
	// Within, unless empty, are paths at one of which there must be a value for the Use to be reached.
	Within []Path
	// branches are the alternatives in which the Use lies.
	branches []branch
}

type branch struct {
	of    *Alternatives
	index int
}

// excludes reports whether two uses lie in different alternatives, so that no failure needs both.
func (u *Use) excludes(other *Use) bool {
	return slices.ContainsFunc(u.branches, func(a branch) bool {
		return slices.ContainsFunc(other.branches, func(b branch) bool { return a.of == b.of && a.index != b.index })
	})
}

// Uses are those of one condition. Their effects are on whether it holds.
type Uses []Use

// Of returns one Use for each path, which Accuses.
func Of(kind Kind, paths []Path) Uses {
	uses := make(Uses, len(paths))
	for i, path := range paths {
		uses[i] = Use{Path: path, Kind: kind, Effect: Accuses, IsLinear: true}
	}
	return uses
}

// With returns a copy in which each Use has been changed.
func (u Uses) With(change func(*Use)) Uses {
	changed := slices.Clone(u)
	for i := range changed {
		change(&changed[i])
	}
	return changed
}

// Negated returns the uses of the opposite condition, for which all the alternatives count together.
func (u Uses) Negated() Uses {
	return u.With(func(use *Use) {
		use.Effect = -use.Effect
		use.branches = nil
	})
}

// Unordered returns the uses of a condition that may go either way with them.
func (u Uses) Unordered() Uses { return u.With(func(use *Use) { use.Effect = Either }) }

// ForSome returns the uses of a condition that has to hold for only some value of a variable. Each member that
// Excuses may then do so for another value.
func (u Uses) ForSome() Uses {
	return u.With(func(use *Use) { use.IsLinear = use.IsLinear && use.Effect == Accuses })
}

// Alternatives marks conditions of which one is enough. The zero value has marked none.
type Alternatives struct{ count int }

// Next returns the uses of one more alternative.
func (a *Alternatives) Next(uses Uses) Uses {
	a.count++
	return uses.With(func(use *Use) { use.branches = append(slices.Clip(use.branches), branch{a, a.count}) })
}
