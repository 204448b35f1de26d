package symbolic

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// Assumed returns the value that node has been decided to equal, or else node.
func (pc *PathCondition) Assumed(node *cfn.Node) *cfn.Node {
	for len(pc.assumed) > 0 && isUnknown(node) {
		value := pc.assumed[assumptionKey(node)]
		if value == nil {
			break
		}
		node = value
	}
	return node
}

func assumptionKey(unknown *cfn.Node) string {
	return strconv.Itoa(int(unknown.Symbolic.Type)) + unknown.Symbolic.Key()
}

// Equal answers whether two scalars, either of which may be unknown, are equal. A number equals each text that
// spells it, but two texts are equal only if they are spelled alike.
func (pc *PathCondition) Equal(a, b *cfn.Node) bool {
	a, b = pc.Assumed(a), pc.Assumed(b)
	if isUnknown(b) && (!isUnknown(a) || isReplacedBy(b.Symbolic.Key(), a.Symbolic.Key())) {
		a, b = b, a
	}
	if a.Is(cfn.Number) || a.WillBe(cfn.Number) {
		b = asNumber(b)
	}
	if b.Is(cfn.Number) {
		a = asNumber(a)
	}
	switch {
	case !isUnknown(a):
		return a.Kind == b.Kind && (a.Text == b.Text || a.Kind == cfn.Number && a.Float() == b.Float())
	case isUnknown(b) && a.Symbolic.Key() == b.Symbolic.Key():
		return true
	case a.Symbolic.Unresolved != nil && intrinsic.MentionsDynamicReference(b.Text):
		return a.Symbolic.Written.Scalar() == b.Text
	case asNumber(b).Is(cfn.Number) && !pc.intervalOf(a).contains(asNumber(b).Float()):
		pc.dependOnBounds(a)
		return false
	case !couldEqual(a, b) || !pc.askEqual(a, b):
		return false
	}
	switch {
	case a.WillBe(cfn.List) || b.WillBe(cfn.List):
		// A list stands for any one of its items, so it neither takes a value nor gives one.
	case a.WillBe(cfn.String) && b.Is(cfn.Number):
		// The text has many spellings, so only its size is decided.
		pc.bound(a, interval{b.Float(), b.Float()})
	case isUnknown(b) && a.WillBe(cfn.Number) != b.WillBe(cfn.Number):
	default:
		if pc.assumed == nil {
			pc.assumed = map[string]*cfn.Node{}
		}
		pc.assumed[assumptionKey(a)] = b
	}
	return true
}

// askEqual branches on whether an unknown has a value.
func (pc *PathCondition) askEqual(unknown, value *cfn.Node) bool {
	name := cfn.Display(unknown.Symbolic.Parts)
	if len(unknown.Symbolic.Parts) > 1 {
		name = "'" + name + "'"
	} else {
		name = strings.Trim(name, "<>")
	}
	text := "'" + cfn.Display(value.TextParts()) + "'"
	// One parameter can be a number here and a text there, and 5.0 equals 5 only as a number.
	relation := "?="
	if unknown.WillBe(cfn.Number) || value.Is(cfn.Number) || value.WillBe(cfn.Number) {
		relation = boundMark + "="
	}
	return pc.decide(Branch{
		Question: unknown.Symbolic.Key() + relation + keyOf(value),
		Options:  2,
		Symbols:  SymbolsIn([]*cfn.Node{unknown, value}),
		Labels:   []string{name + " is not " + text, name + " is " + text},
	}) == 1
}

// isReplacedBy picks which of two equal unknowns is replaced by the other. What is computed from a value has
// the longer key, and putting it in that value's place would compute it again without end.
func isReplacedBy(key, other string) bool {
	return len(key) > len(other) || len(key) == len(other) && key < other
}

// keyOf stands for a scalar or an unknown in a question.
func keyOf(node *cfn.Node) string {
	if isUnknown(node) {
		return node.Symbolic.Key()
	}
	return node.Text
}

// OneOf answers whether a scalar equals one of values or matches one of the regular expressions.
func (pc *PathCondition) OneOf(node *cfn.Node, values []*cfn.Node, patterns []string) bool {
	node = pc.Assumed(node)
	if isUnknown(node) {
		values = slices.DeleteFunc(slices.Clone(values), func(value *cfn.Node) bool {
			return node.Symbolic.Unresolved == nil && !couldEqual(node, value)
		})
	}
	var undecided []string
	if isUnknown(node) && len(values) > maxSeparateValues && !slices.ContainsFunc(values, isUnknown) {
		undecided = append(undecided, cfn.NewList(node.Pos, values...).JSON())
	} else if slices.ContainsFunc(values, func(value *cfn.Node) bool { return pc.Equal(node, value) }) {
		return true
	}
	for _, pattern := range patterns {
		may, must := matches(node, pattern)
		if must {
			return true
		}
		if may {
			undecided = append(undecided, pattern)
		}
	}
	return len(undecided) > 0 && pc.ask(keyOf(node)+"?~"+strings.Join(undecided, "\x00"), node)
}

// Is answers whether an unknown will be of the given kind.
func (pc *PathCondition) Is(unknown *cfn.Node, kind cfn.Kind) bool {
	if unknown.Symbolic.Type == cfn.Null {
		return pc.Guess(unknown, "is"+strconv.Itoa(int(kind)))
	}
	return unknown.Symbolic.Type == kind
}

// HasNoItems answers whether an unknown list is empty.
func (pc *PathCondition) HasNoItems(list *cfn.Node) bool {
	return mayHaveNoItems(list) && pc.Guess(list, "no items")
}

// mayHaveNoItems is false of a list parameter, which has an item if only "", and of what is sure to give one.
func mayHaveNoItems(list *cfn.Node) bool {
	written := list.Symbolic.Written
	switch intrinsic.Name(written) {
	case intrinsic.Ref:
		return intrinsic.RefName(written) == "AWS::NotificationARNs"
	case intrinsic.Split, intrinsic.GetAZs, intrinsic.Cidr:
		return false
	default:
		return true
	}
}

// IsNumeric reports whether a node is an unknown that will be a number, or a text that spells one.
func IsNumeric(node *cfn.Node) bool {
	if !node.WillBe(cfn.String) {
		return node.WillBe(cfn.Number)
	}
	parts := node.Symbolic.Parts
	if len(parts) == 1 && parts[0].Symbol != nil && parts[0].Symbol.Range != nil {
		return true
	}
	_, mustSpellNumber := matches(node, cfn.NumberPattern)
	return mustSpellNumber
}

// asNumber returns the number that a known text spells, and any other node as it is.
func asNumber(node *cfn.Node) *cfn.Node {
	if node.Is(cfn.String) {
		return cmp.Or(cfn.ParseNumber(node.Text, node.Pos), node)
	}
	return node
}

func isUnknown(node *cfn.Node) bool { return node.Is(cfn.Unknown) }

// couldEqual reports whether the known part of an unknown leaves room for the value.
func couldEqual(unknown, value *cfn.Node) bool {
	kind := unknown.Symbolic.Type
	switch {
	case isUnknown(value):
		areTexts := kind == cfn.String && value.WillBe(cfn.String)
		return !areDistinctIDs(unknown.Symbolic.Parts, value.Symbolic.Parts) &&
			(!areTexts || couldSpellAlike(unknown.Symbolic.Parts, value.Symbolic.Parts))
	case !value.IsScalar():
		return kind == cfn.Null
	case kind == cfn.Number && value.Is(cfn.String):
		number := asNumber(value)
		return number.Is(cfn.Number) && couldEqual(unknown, number)
	case kind == cfn.String && value.Is(cfn.Number):
		maySpellNumber, _ := matches(unknown, cfn.NumberPattern)
		return maySpellNumber
	case kind != value.Kind && kind != cfn.Null && kind != cfn.List:
		return false
	default:
		return cfn.CouldEqual(unknown.Symbolic.Parts, value.Text)
	}
}

// areDistinctIDs reports whether two texts end in identifiers that AWS makes for different things.
func areDistinctIDs(a, b []cfn.Part) bool {
	x, y := a[len(a)-1].Symbol, b[len(b)-1].Symbol
	if x == nil || y == nil || x.MayBeShared || y.MayBeShared {
		return false
	}
	return x.Differs(y) || x.Resource != "" && y.Resource != "" && x.Resource != y.Resource
}

// couldSpellAlike compares two texts with symbols by what is left once their common start and end are dropped.
func couldSpellAlike(a, b []cfn.Part) bool {
	var tokens cfn.Tokens
	x, y := letters(&tokens, a), letters(&tokens, b)
	for range 2 {
		for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
			x, y = x[1:], y[1:]
		}
		if len(x) > 0 && len(y) > 0 && !cfn.HasToken(x[0]) && !cfn.HasToken(y[0]) {
			return false
		}
		slices.Reverse(x)
		slices.Reverse(y)
	}
	rest, other := strings.Join(x, ""), strings.Join(y, "")
	if cfn.HasToken(other) {
		rest, other = other, rest
	}
	return cfn.HasToken(other) || cfn.CouldEqual(tokens.Split(rest), other)
}

// letters cuts a text into its characters, and a token for each symbol.
func letters(tokens *cfn.Tokens, parts []cfn.Part) []string {
	var all []string
	for _, part := range parts {
		all = append(all, strings.Split(part.Text, "")...)
		if part.Symbol != nil {
			all = append(all, tokens.Join([]cfn.Part{{Symbol: part.Symbol}}))
		}
	}
	return all
}
