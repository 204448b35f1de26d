package stack

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

// flattened puts the items of each list that stands in a list in its place, throughout a policy's Statement.
// A policy has no use for nested lists, and they come of functions that yield several statements or actions.
func flattened(node *cfn.Node) *cfn.Node {
	if node.IsChoice() {
		return node.EachOption(flattened)
	}
	node = node.Rebuild(func(key string, child *cfn.Node) *cfn.Node {
		if node.Is(cfn.Map) && key != "Sid" && key != "Effect" {
			child = textOrList(child)
		}
		return flattened(child)
	})
	if !slices.ContainsFunc(node.Items, (*cfn.Node).MayBeList) {
		return node
	}
	flat := new(*node)
	flat.Items = nil
	for _, item := range node.Items {
		flat.Items = append(flat.Items, spliced(item)...)
	}
	return flat
}

// textOrList makes a choice of a custom resource's attribute, since a policy takes a list wherever it takes a text.
func textOrList(value *cfn.Node) *cfn.Node {
	if value.IsChoice() {
		return value.EachOption(textOrList)
	}
	if !value.Is(cfn.Unknown) || !value.Symbolic.MayBeList {
		return value
	}
	list := new(*value)
	list.Symbolic = new(*value.Symbolic)
	list.Symbolic.Type = cfn.List
	choice := new(*value)
	choice.Symbolic = &cfn.Symbolic{
		Chooser: cfn.Derive("is a list", value), Options: []*cfn.Node{value, list}, Written: value.Symbolic.Written,
	}
	return choice
}

// spliced returns the items that one stands for. Of a choice among lists, it makes a choice for each position.
func spliced(item *cfn.Node) []*cfn.Node {
	switch {
	case item == nil:
		return nil
	case item.Is(cfn.List):
		return item.Items
	case !item.IsChoice() && item.WillBe(cfn.List):
		list := new(*item)
		list.Symbolic = new(*item.Symbolic)
		list.Symbolic.IsSpliced = true
		return []*cfn.Node{list}
	case !item.MayBeList():
		return []*cfn.Node{item}
	}
	byOption := map[*cfn.Node][]*cfn.Node{}
	longest := 0
	for _, option := range item.Symbolic.Options {
		byOption[option] = spliced(option)
		longest = max(longest, len(byOption[option]))
	}
	items := make([]*cfn.Node, longest)
	for i := range items {
		items[i] = item.EachOption(func(option *cfn.Node) *cfn.Node {
			if i >= len(byOption[option]) {
				return nil
			}
			return byOption[option][i]
		})
	}
	return items
}
