package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Settings maps dotted paths to values. A path through a list stands for every item. A value is "*", for any
// that is not empty, or alternatives joined by "|".
type Settings map[string]string

// AnyHolds reports whether the properties certainly have one of the settings.
func (s Settings) AnyHolds(properties *cfn.Node) bool {
	for path, wanted := range s {
		if inEveryValue(properties, path, func(value *cfn.Node) bool { return matches(value, wanted) }) {
			return true
		}
	}
	return false
}

// WaitsFor returns the unknowns that could yet make one of the settings hold, where AnyHolds is false.
func (s Settings) WaitsFor(properties *cfn.Node) []*cfn.Symbol {
	var symbols []*cfn.Symbol
	for _, path := range slices.Sorted(maps.Keys(s)) {
		isRuledOut := func(value *cfn.Node) bool { return !value.Is(cfn.Unknown) && !matches(value, s[path]) }
		if inEveryValue(properties, path, isRuledOut) {
			continue
		}
		value := properties
		if property, _, _ := strings.Cut(path, "."); !properties.Is(cfn.Unknown) {
			value = properties.Get(property)
		}
		symbols = cfn.AddSymbols(symbols, value.Symbols()...)
	}
	return symbols
}

// matches reports whether a value is certainly one that a setting asks for.
func matches(value *cfn.Node, wanted string) bool {
	isValue := func(each string) bool { return strings.EqualFold(value.Scalar(), each) }
	return wanted == "*" && isFilled(value) || slices.ContainsFunc(strings.Split(wanted, "|"), isValue)
}

// inEveryValue reports whether something holds of the value at a path, whichever way the conditions fall.
// A part of an unknown is that unknown.
func inEveryValue(node *cfn.Node, path string, holds func(*cfn.Node) bool) bool {
	fails := func(each *cfn.Node) bool { return !inEveryValue(each, path, holds) }
	switch {
	case node.IsChoice():
		return !slices.ContainsFunc(node.Symbolic.Options, fails)
	case path == "" || node.Is(cfn.Unknown):
		return holds(node)
	case len(node.Elements()) > 0:
		return !slices.ContainsFunc(node.Items, fails)
	default:
		key, rest, _ := strings.Cut(path, ".")
		return inEveryValue(node.Get(key), rest, holds)
	}
}

// IsUnset reports whether a value is absent, empty or false, all of which a service takes for none.
func IsUnset(value *cfn.Node) bool {
	isOff := value.IsScalar() && (value.Text == "" || strings.EqualFold(value.Text, "false"))
	return value.IsAbsent() || isOff || value.Is(cfn.List) && len(value.Items) == 0
}

// isFilled reports whether a value is certainly not empty.
func isFilled(value *cfn.Node) bool {
	if value.Is(cfn.List) {
		return slices.ContainsFunc(value.Items, func(item *cfn.Node) bool { return inEveryValue(item, "", isFilled) })
	}
	isNeverEmpty := func(part cfn.Part) bool {
		return part.Text != "" || part.Symbol != nil && !part.Symbol.MayBeEmpty()
	}
	return len(value.Entries()) > 0 || slices.ContainsFunc(value.TextParts(), isNeverEmpty)
}

// Tags returns the tags that the properties have in any case of their conditions.
func Tags(properties *cfn.Node) []*cfn.Node {
	var tags []*cfn.Node
	for _, each := range alternatives(properties) {
		for _, list := range alternatives(each.Get("Tags")) {
			for _, item := range list.Elements() {
				tags = append(tags, alternatives(item)...)
			}
		}
	}
	return tags
}

func alternatives(node *cfn.Node) []*cfn.Node {
	if !node.IsChoice() {
		return []*cfn.Node{node}
	}
	var all []*cfn.Node
	for _, option := range node.Symbolic.Options {
		all = append(all, alternatives(option)...)
	}
	return all
}
