package rego

import (
	"slices"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/syntax"
)

// items spells an unknown list with one unknown item. Once the Scenario has given the last item
// a value, the list may or may not have another, which differs from all before it.
func (t *tracker) items(list *syntax.Node) []*ast.Term {
	var items []*ast.Term
	var taken []string
	for index := 0; index == 0 || t.scenario.Guess(list, "more than "+strconv.Itoa(index)); index++ {
		item := list.Item(index, list.Open.Written)
		if hole := item.Open.Parts[0].Hole; hole != nil && len(item.Open.Parts) == 1 {
			allows, others := hole.Allows, slices.Clone(taken)
			hole.Allows = func(text string) bool { return !slices.Contains(others, text) && (allows == nil || allows(text)) }
		}
		items, t.listItems = append(items, t.term(item)), append(t.listItems, item)
		if item = t.scenario.Assumed(item); item.Kind == syntax.Unknown || slices.Contains(taken, item.Text) {
			break
		}
		taken = append(taken, item.Text)
	}
	return items
}

// growLists starts again if the last item of an unknown list has just been given a value.
func (t *tracker) growLists() {
	for _, unknown := range t.listItems {
		if value := t.scenario.Assumed(unknown); value != unknown && !t.revealed[value] {
			t.reveal(value)
		}
	}
}

func (t *tracker) isListItem(term *ast.Term) bool {
	node := t.behind(term)
	return node.Is(syntax.Unknown) && slices.ContainsFunc(t.listItems, func(item *syntax.Node) bool { return item.Open.Key() == node.Open.Key() })
}

// keepLengthOpen makes a list that was made of an unknown one stand for an unknown one too.
func (t *tracker) keepLengthOpen(builtin *ast.Builtin, arguments []*ast.Term, made *ast.Term) {
	if t.behind(made) != nil || !slices.ContainsFunc(arguments, func(argument *ast.Term) bool { return t.behind(argument).WillBe(syntax.List) }) {
		return
	}
	unknowns := t.inside(arguments...)
	hole := syntax.Derive(builtin.Name+t.display(made.String()), unknowns...)
	list := syntax.NewText([]syntax.Part{{Hole: hole}}, nil, unknowns[0].Pos)
	list.Open.Type = syntax.List
	t.standFor(list, made)
}
