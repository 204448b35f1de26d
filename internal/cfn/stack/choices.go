package stack

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// function computes a value from an argument that holds no choices. It returns nil for "no value".
type function func(argument *cfn.Node, pos cfn.Pos) (*cfn.Node, error)

// newChoice returns the choice, or its one value if all the options agree.
func newChoice(choice cfn.Symbolic, pos cfn.Pos) *cfn.Node {
	differs := func(option *cfn.Node) bool { return !cfn.Same(option, choice.Options[0]) }
	if !slices.ContainsFunc(choice.Options, differs) {
		return choice.Options[0]
	}
	return cfn.NewUnknown(choice, pos)
}

// forEachChoice applies f to each value that the argument can take.
func (r *resolver) forEachChoice(f function, argument, written *cfn.Node) (*cfn.Node, error) {
	choices, isWithinBounds := symbolic.ChoicesIn(argument)
	if !isWithinBounds {
		return f(widened(argument), written.Pos)
	}
	return r.branch(f, argument, written, choices, nil)
}

// branch applies f under each combination of the choices that the decisions in pc leave possible.
func (r *resolver) branch(
	f function, argument, written *cfn.Node, choices []*cfn.Symbolic, pc *symbolic.PathCondition,
) (*cfn.Node, error) {
	if len(choices) == 0 {
		return f(argument, written.Pos)
	}
	first := choices[0]
	var possible []int
	var assumed []*symbolic.PathCondition
	for option := range first.Options {
		if next, isPossible := pc.Assume(first, option); isPossible {
			possible = append(possible, option)
			assumed = append(assumed, next)
		}
	}
	// A comparison has two options, so if one is ruled out newChoice returns the other alone.
	options, err := r.viable(len(possible), func(i int) (*cfn.Node, error) {
		settled := argument.Settle(func(choice *cfn.Symbolic) int {
			r.spent++
			if choice.Key() == first.Key() {
				return possible[i]
			}
			return -1
		})
		return r.branch(f, settled, written, choices[1:], assumed[i])
	})
	if err != nil {
		return nil, err
	}
	choice := cfn.Symbolic{Chooser: first.Chooser, Compared: first.Compared, Options: options, Written: written}
	return newChoice(choice, written.Pos), nil
}

// viable computes the options of a choice. One that cannot be computed cannot deploy either,
// so another stands in for it; only if none can is it an error.
func (r *resolver) viable(count int, compute func(option int) (*cfn.Node, error)) ([]*cfn.Node, error) {
	options := make([]*cfn.Node, count)
	failures := make([]error, count)
	for i := range options {
		options[i], failures[i] = compute(i)
		if failures[i] != nil && r.isOverLimit() {
			return nil, failures[i]
		}
	}
	good := slices.Index(failures, nil)
	if good < 0 {
		return nil, failures[0]
	}
	for i, failure := range failures {
		if failure != nil {
			options[i] = options[good]
		}
	}
	return options, nil
}

// widened replaces each choice with a plain unknown, for when there are too many to try.
func widened(node *cfn.Node) *cfn.Node {
	if !node.IsChoice() {
		return node.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return widened(child) })
	}
	plain := cfn.NewSymbolText(cfn.Derive("choice", node), node.Symbolic.Written, node.Pos)
	plain.Secret = isSecret(node)
	plain.Symbolic.Type = widenedKind(node)
	plain.Symbolic.MayBeAbsent = mayBeAbsent(node)
	return plain
}

// widenedKind is String for a choice among scalars, List for one among lists, and otherwise Null, for any kind.
func widenedKind(value *cfn.Node) cfn.Kind {
	switch {
	case value.IsChoice():
		var kinds []cfn.Kind
		for _, option := range value.Symbolic.Options {
			if !option.IsAbsent() {
				kinds = append(kinds, widenedKind(option))
			}
		}
		if kinds = slices.Compact(kinds); len(kinds) == 1 {
			return kinds[0]
		}
		return cfn.Null
	case value.Is(cfn.List) || value.WillBe(cfn.List):
		return cfn.List
	case value.Is(cfn.Map) || value.WillBe(cfn.Null):
		return cfn.Null
	default:
		return cfn.String
	}
}

// mayBeAbsent reports whether a value is missing in some deployments, be it a choice or a widened one.
func mayBeAbsent(value *cfn.Node) bool {
	if !value.Is(cfn.Unknown) {
		return value == nil || value == noValue
	}
	return value.Symbolic.MayBeAbsent || slices.ContainsFunc(value.Symbolic.Options, mayBeAbsent)
}

// derivedText is the result of a function that cannot be computed for want of its argument.
func derivedText(name string, argument *cfn.Node, pos cfn.Pos) *cfn.Node {
	symbol := cfn.Derive(name, argument)
	if name == intrinsic.Base64 {
		symbol.Encodes = argument
	}
	return cfn.NewSymbolText(symbol, cfn.NewCall(name, argument, pos), pos)
}

// unknownList is a list of unknown length whose items are each made of parts.
func unknownList(parts []cfn.Part, written *cfn.Node) *cfn.Node {
	return cfn.NewUnknown(cfn.Symbolic{Parts: parts, Type: cfn.List, Written: written}, written.Pos)
}
