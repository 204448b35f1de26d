package guard

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// The comparisons here are those of scalars in values.rs, for when one side is unknown.

func isTextOrNumber(node *cfn.Node) bool {
	return node != nil && (node.EventualKind() == cfn.String || node.EventualKind() == cfn.Number)
}

func (o *oracle) equal(a, b operand) answer {
	if !a.isUnknown() {
		a, b = b, a
	}
	left := o.node(a)
	right := o.node(b)
	switch {
	case isOpaque(right):
		return o.anyAnswer(right)
	case left.WillBe(cfn.List) && right.WillBe(cfn.List) && left.Symbolic.Key() == right.Symbolic.Key():
		return yes
	case isOpaque(left), left.WillBe(cfn.List) && right != nil && right.EventualKind() == cfn.List:
		return o.anyAnswer(left)
	case left.WillBe(cfn.Bool): // an item of a list, since any other is decided beforehand
		return o.anyAnswer(left)
	case right.WillBe(cfn.Bool):
		return o.anyAnswer(right)
	case left.WillBe(cfn.String) && right.Is(cfn.Bool):
		return o.spellsBool(left, right)
	case !isTextOrNumber(left):
		return incomparable
	case b.Regex != nil:
		return answerOf(o.oneOf(left, nil, []string{*b.Regex}))
	case b.Range != nil:
		return o.inRange(left, b.Range)
	case !isTextOrNumber(right):
		return incomparable
	default:
		return answerOf(o.pc.Equal(left, right))
	}
}

func (o *oracle) spellsBool(text, value *cfn.Node) answer {
	for _, spelling := range []string{"true", "false"} {
		if o.pc.Equal(text, cfn.NewString(spelling, value.Pos)) {
			return answerOf(spelling == value.Text)
		}
	}
	return incomparable
}

// anyAnswer is for a comparison that is not modelled.
func (o *oracle) anyAnswer(unknown *cfn.Node) answer {
	for _, other := range []answer{yes, incomparable} {
		if o.guess(unknown) {
			return other
		}
	}
	return no
}

// member asks about known candidates together, so that a long list of them costs one branch.
func (o *oracle) member(value operand, candidates []operand) bool {
	node := o.node(value)
	var values []*cfn.Node
	var patterns []string
	var others []operand
	for _, candidate := range candidates {
		known := o.node(candidate)
		switch {
		case !isTextOrNumber(node) || candidate.isUnknown():
			others = append(others, candidate)
		case candidate.Regex != nil:
			patterns = append(patterns, *candidate.Regex)
		case isTextOrNumber(known):
			values = append(values, known)
		default:
			others = append(others, candidate)
		}
	}
	isEqual := func(other operand) bool { return o.equal(value, other) == yes }
	return o.oneOf(node, values, patterns) || slices.ContainsFunc(others, isEqual)
}

// within answers `in` a string, which asks for a substring.
func (o *oracle) within(value, whole operand) answer {
	if node := o.node(value); node.WillBe(cfn.String) {
		return answerOf(o.pc.Guess(node, "within"+*whole.String))
	}
	return o.equal(value, whole)
}

func (o *oracle) inRange(node *cfn.Node, span *valueRange) answer {
	lower := bound(span.Lower)
	if !lower.Is(cfn.Number) || !o.spellNumbers(node) {
		return incomparable
	}
	number := o.asNumber(node)
	above := []string{"Gt", "Ge"}[span.Inclusive&includesLower]
	below := []string{"Lt", "Le"}[span.Inclusive&includesUpper/includesUpper]
	return answerOf(o.inOrder(above, number, lower) && o.inOrder(below, number, bound(span.Upper)))
}

func (o *oracle) ordered(operator string, left, right *cfn.Node) answer {
	switch {
	case isOpaque(left):
		return o.anyAnswer(left)
	case isOpaque(right):
		return o.anyAnswer(right)
	case !isTextOrNumber(left) || !isTextOrNumber(right):
		return incomparable
	case o.spellNumbers(left, right):
		return answerOf(o.inOrder(operator, o.asNumber(left), o.asNumber(right)))
	case left.EventualKind() == cfn.String && right.EventualKind() == cfn.String:
		return answerOf(o.inOrder(operator, left, right))
	default:
		return incomparable
	}
}

func (o *oracle) inOrder(operator string, left, right *cfn.Node) bool {
	switch operator {
	case "Lt":
		return o.pc.Less(left, right)
	case "Gt":
		return o.pc.Less(right, left)
	case "Le":
		return !o.pc.Less(right, left)
	default:
		return !o.pc.Less(left, right)
	}
}

// spellNumbers answers whether each value is a number, or a text that spells one.
func (o *oracle) spellNumbers(nodes ...*cfn.Node) bool {
	isNever := func(node *cfn.Node) bool { return o.asNumber(node) == nil }
	isOtherText := func(node *cfn.Node) bool {
		node = o.pc.Assumed(node)
		return node.WillBe(cfn.String) && !symbolic.IsNumeric(node) && o.pc.Guess(node, "no number")
	}
	return !slices.ContainsFunc(nodes, isNever) && !slices.ContainsFunc(nodes, isOtherText)
}

// asNumber returns the number that a value spells if it spells one, or nil if it cannot.
func (o *oracle) asNumber(node *cfn.Node) *cfn.Node {
	node = o.pc.Assumed(node)
	hasOtherText := func(part cfn.Part) bool { return strings.Trim(part.Text, "0123456789+-.eE") != "" }
	switch {
	case !isTextOrNumber(node):
		return nil
	case node.EventualKind() == cfn.Number:
		return node
	case node.Is(cfn.String):
		return cfn.ParseNumber(node.Text, node.Pos)
	case slices.ContainsFunc(node.Symbolic.Parts, hasOtherText):
		return nil
	}
	symbol := cfn.Derive("number", node)
	if len(node.Symbolic.Parts) == 1 && symbolic.IsNumeric(node) {
		symbol = node.Symbolic.Parts[0].Symbol // which has its bounds
	}
	return unknownNumber(symbol, node.Pos)
}

func unknownNumber(symbol *cfn.Symbol, pos cfn.Pos) *cfn.Node {
	number := cfn.NewSymbolText(symbol, nil, pos)
	number.Symbolic.Type = cfn.Number
	return number
}
