package rego

import (
	"math"
	"slices"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn"
)

// An open collection is an array or a set whose length or order is unknown. It holds segments: placeholders that
// each stand for one member or more. An unknown list is an array of one segment.
//
// Each loop over an unknown list visits one new unknown item. That covers every length where all that shows is
// whether the loop has a solution, since the item may be the one that gives it, or any item if none does.
// What a loop collects from such an item becomes a segment. If the loop asked nothing, all items give the like, and
// each later loop visits a copy with new unknowns. Otherwise the item can be the telling one for a single later
// loop, and a second gives up.

// segment is either an unknown list, or what some loops collected for one solution.
type segment struct {
	list *cfn.Node

	member *ast.Term
	loops  []*loop
}

// loop is one visit to a member whose place in its collection is unknown.
type loop struct {
	// cause is the unknown to blame.
	cause *cfn.Node
	// isGeneric is set when the member stands for any number of members.
	isGeneric bool
	// hasAsked is set when what came of a generic member may rest on a question about it.
	hasAsked bool
	// observer numbers the one later loop that the member has served, if it has.
	observer int
}

func isGeneric(l *loop) bool { return l.isGeneric }

// visit is one step of a loop. Its loop is nil where the member and its place are those of every deployment.
type visit struct {
	key, value *ast.Term
	loop       *loop
}

// indexedItem is the item that an unknown index was made for, with its array.
type indexedItem struct{ array, item *ast.Term }

func (t *tracker) newSegment(s *segment, cause *cfn.Node) *ast.Term {
	name := "list"
	if s.list == nil {
		name = "segment " + strconv.Itoa(t.serial())
	}
	symbol := cfn.Derive(name, cause)
	node := cfn.NewSymbolText(symbol, nil, cause.Pos)
	placeholder := t.text(node)
	node.Symbolic.Type = cfn.List
	t.segments[placeholder.Value.(ast.String)] = s
	return placeholder
}

func (t *tracker) segment(term *ast.Term) *segment {
	if text, isText := term.Value.(ast.String); isText && cfn.HasToken(string(text)) {
		return t.segments[text]
	}
	return nil
}

func (t *tracker) isSegment(term *ast.Term) bool { return t.segment(term) != nil }

func (t *tracker) isOpen(collection *ast.Term) bool {
	if len(t.segments) == 0 {
		return false
	}
	switch value := collection.Value.(type) {
	case *ast.Array:
		return value.Until(t.isSegment)
	case ast.Set:
		return t.hasUnknownKey(value) && value.Until(t.isSegment)
	default:
		return false
	}
}

// serial returns a number that this run has not had.
func (t *tracker) serial() int {
	t.serials++
	return t.serials
}

// visits returns the steps of one loop over a collection.
func (t *tracker) visits(collection *ast.Term) []visit {
	names := keys(collection.Value)
	visits := make([]visit, len(names))
	observer := 0
	for i, value := range members(collection.Value) {
		each := visit{key: names[i], value: value}
		if s := t.segment(value); s != nil {
			if observer == 0 {
				observer = t.serial()
			}
			each.value, each.loop = t.enter(s, t.behind(value), observer)
		}
		if isSet(collection) {
			each.key = each.value
		} else if observer > 0 {
			each.key = t.unknownNumber("index "+strconv.Itoa(t.serial()), 0, collection)
			t.show(each.key, strconv.Itoa(i))
			t.indexed[each.key.Value] = indexedItem{collection, each.value}
		}
		visits[i] = each
	}
	return visits
}

// enter returns the member that stands for a segment in one loop.
func (t *tracker) enter(s *segment, cause *cfn.Node, observer int) (*ast.Term, *loop) {
	if s.list != nil {
		return t.renamed(t.listItem(s.list, 0), t.serial()), &loop{cause: cause, isGeneric: true}
	}
	if !slices.ContainsFunc(s.loops, isGeneric) {
		return s.member, &loop{cause: cause}
	}
	if !slices.ContainsFunc(s.loops, func(l *loop) bool { return l.isGeneric && l.hasAsked }) {
		return t.renamed(s.member, t.serial()), &loop{cause: cause, isGeneric: true}
	}
	for _, l := range s.loops {
		if l.isGeneric && l.observer != 0 && l.observer != observer {
			t.pc.GiveUp(cause)
		}
		l.observer = observer
	}
	return s.member, &loop{cause: cause, isGeneric: true, hasAsked: true}
}

func (t *tracker) listItem(list *cfn.Node, index int) *ast.Term {
	item := list.Item(index, cfn.NewString(cfn.Display(list.Symbolic.Parts), list.Pos))
	if item.Kind != cfn.Unknown {
		return t.term(item)
	}
	switch list.Symbolic.ItemType {
	case cfn.Number:
		item.Symbolic.Type = cfn.Number
	case cfn.Bool:
		t.pc.GiveUp(list) // no placeholder stands for a Boolean
	default:
	}
	return t.text(item)
}

// renamed returns a copy of a value whose unknowns are new ones of the same form.
func (t *tracker) renamed(term *ast.Term, serial int) *ast.Term {
	node := t.behind(term)
	if node == nil {
		return rebuilt(term, func(part *ast.Term) *ast.Term { return t.renamed(part, serial) })
	}
	if !isText(term) || t.isSegment(term) {
		return term // a reference or an unknown list, which no item has a part in
	}
	node = new(*node)
	node.Symbolic = new(*node.Symbolic)
	node.Symbolic.Parts = slices.Clone(node.Symbolic.Parts)
	for i, part := range node.Symbolic.Parts {
		if part.Symbol == nil {
			continue
		}
		symbol := *part.Symbol
		symbol.Key += "#" + strconv.Itoa(serial)
		symbol.Set = ""
		node.Symbolic.Parts[i].Symbol = &symbol
		if text, isShown := t.shown[part.Symbol.Key]; isShown {
			t.shown[symbol.Key] = text
		}
	}
	return t.text(node)
}

// collected returns what a set or an array gains from a solution that some loops led to.
func (t *tracker) collected(member *ast.Term, loops []*loop) *ast.Term {
	if len(loops) == 0 {
		return member
	}
	isCollected := func(term *ast.Term) bool { return t.isSegment(term) && t.segment(term).list == nil }
	if holds(member, isCollected) {
		for _, l := range loops {
			l.hasAsked = true // the inner segment cannot be renamed, and may differ from one item to the next
		}
	}
	return t.newSegment(&segment{member: member, loops: loops}, loops[0].cause)
}

func (t *tracker) itemOfOpen(array, index *ast.Term) *ast.Term {
	if met, isMet := t.itemIndexedBy(index); isMet && met.array.Equal(array) {
		return met.item
	}
	index = t.valueOf(index)
	if t.behind(index) != nil {
		t.giveUp(array, index)
		return nil
	}
	value, isNumber := number(index)
	position, isWhole := value.Int()
	if !isNumber || !isWhole || position < 0 {
		return nil
	}
	items := members(array.Value)
	first := slices.IndexFunc(items, t.isSegment)
	list := t.segment(items[first]).list
	switch {
	case position < first:
		return items[position]
	case list != nil && position == first:
		return t.listItem(list, 0)
	case list == nil || len(items) > 1:
		t.giveUp(array)
		return nil
	case t.less(ast.InternedTerm(position), t.sizeOfOpen(array)):
		return t.listItem(list, position)
	default:
		return nil
	}
}

func (t *tracker) itemIndexedBy(index *ast.Term) (indexedItem, bool) {
	if !isText(index) {
		return indexedItem{}, false
	}
	met, isMet := t.indexed[index.Value]
	return met, isMet
}

func (t *tracker) sizeOfOpen(collection *ast.Term) *ast.Term {
	if isSet(collection) {
		return t.unknownNumber("count", 1, collection)
	}
	items := members(collection.Value)
	fixed := 0
	for _, item := range items {
		if s := t.segment(item); s == nil || s.list == nil && !slices.ContainsFunc(s.loops, isGeneric) {
			fixed++
		}
	}
	if fixed == len(items) {
		return ast.InternedTerm(fixed)
	}
	return t.unknownNumber("count", fixed+1, collection)
}

// unknownNumber returns a placeholder for a number that follows from some values.
func (t *tracker) unknownNumber(operation string, least int, from ...*ast.Term) *ast.Term {
	node := t.derivedText(operation, from)
	node.Symbolic.Type = cfn.Number
	node.Symbolic.Parts[0].Symbol.Range = &[2]float64{float64(least), math.Inf(1)}
	return t.term(node)
}

// example returns a value with one member in the place of each segment.
func (t *tracker) example(term *ast.Term) *ast.Term {
	s := t.segment(term)
	switch {
	case len(t.segments) == 0, s == nil && t.behind(term) != nil:
		return term
	case s == nil:
		return rebuilt(term, t.example)
	case s.list != nil:
		return t.listItem(s.list, 0)
	default:
		return t.example(s.member)
	}
}
