package syntax

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Open describes an Unknown: either a choice among Options, or text made of Parts.
type Open struct {
	// Written is what stands in the value's place in the document, such as {"Ref": "Cidr"}.
	Written *Node

	// Options are the values that a choice can take; nil stands for an absent value.
	// Either Chooser picks one, and picks the same index wherever it appears, or
	// When, itself a choice among Bools, picks the first if true and the second if false.
	Options []*Node
	Chooser *Hole
	When    *Node
	// Compared holds the two values whose equality a choice between false and true stands for.
	Compared []*Node

	// Parts spell the value when it is not a choice. For a List they spell any one item.
	Parts []Part
	// Spelling is the text with its dynamic references still in it, when it has any.
	Spelling []Part
	// Type is the kind that the value will have. Null means that it could be anything.
	Type Kind
}

// NewUnknown returns an Unknown at pos.
func NewUnknown(open Open, pos Pos) *Node { return &Node{Kind: Unknown, Open: &open, Pos: pos} }

// WillBe reports whether n is an Unknown whose Type is that kind.
func (n *Node) WillBe(kind Kind) bool { return n.Is(Unknown) && n.Open.Type == kind }

// IsChoice reports whether n is an Unknown that will be one of a few values.
func (n *Node) IsChoice() bool { return n.Is(Unknown) && n.Open.Options != nil }

// Holes lists, once each, what anything in n waits for.
func (n *Node) Holes() []*Hole {
	var holes []*Hole
	n.Walk(func(inner *Node) bool {
		if inner.Open != nil {
			holes = AddHoles(holes, inner.Open.Chooser)
			for _, part := range inner.Open.Parts {
				holes = AddHoles(holes, part.Hole)
			}
		}
		return true
	})
	return holes
}

// Picker returns the index of the option that a choice with a Chooser takes, or -1 to leave it open.
type Picker func(*Open) int

// Pick returns the option that n takes, or n itself if it is no choice or is left open.
func (n *Node) Pick(picker Picker) *Node {
	for n.IsChoice() {
		index := n.Option(picker)
		if index < 0 {
			break
		}
		n = n.Open.Options[index]
	}
	return n
}

// Option returns the index of the option that a choice takes, or -1 if it is left open.
func (n *Node) Option(picker Picker) int {
	if n.Open.When == nil {
		return picker(n.Open)
	}
	if when := n.Open.When.Pick(picker); when.Is(Bool) {
		return slices.Index([]string{"true", "false"}, when.Text)
	}
	return -1
}

// Settle applies Pick to n and to everything below it.
func (n *Node) Settle(picker Picker) *Node {
	switch n = n.Pick(picker); {
	case n == nil:
		return nil
	case n.IsChoice():
		n = n.EachOption(func(option *Node) *Node { return option.Settle(picker) })
		n.Open.When = n.Open.When.Settle(picker)
		return n
	default:
		return n.Rebuild(func(_ string, child *Node) *Node { return child.Settle(picker) })
	}
}

// EachOption returns a copy of the choice with change applied to each option that is present.
func (n *Node) EachOption(change func(*Node) *Node) *Node {
	out := *n
	out.Open = new(*n.Open)
	out.Open.Options = slices.Clone(n.Open.Options)
	for i, option := range out.Open.Options {
		if option != nil {
			out.Open.Options[i] = change(option)
		}
	}
	return &out
}

// Key is equal for unknown texts that will be equal.
func (o *Open) Key() string {
	if o.Chooser != nil {
		return o.Chooser.Key
	}
	var key strings.Builder
	for _, part := range o.Parts {
		key.WriteString(part.Text)
		if part.Hole != nil {
			key.WriteString("\x00" + part.Hole.Key + "\x00")
		}
	}
	return key.String()
}

// TextParts returns the parts that spell a scalar or an unknown text.
func (n *Node) TextParts() []Part {
	if n.Is(Unknown) {
		return n.Open.Parts
	}
	return []Part{{Text: n.Scalar()}}
}

// Item returns one item of an unknown list. Its last hole is what tells one item from another.
func (n *Node) Item(index int, written *Node) *Node {
	var last *Hole
	for _, part := range n.Open.Parts {
		last = cmp.Or(part.Hole, last)
	}
	return NewText(withKeys(n.Open.Parts, func(hole *Hole) string {
		if hole != last {
			return hole.Key
		}
		return hole.Key + "[" + strconv.Itoa(index) + "]"
	}), written, written.Pos)
}

func withKeys(parts []Part, key func(*Hole) string) []Part {
	parts = slices.Clone(parts)
	for i, part := range parts {
		if part.Hole != nil {
			parts[i].Hole = new(*part.Hole)
			parts[i].Hole.Key = key(part.Hole)
		}
	}
	return parts
}

// Earlier returns n as it was in an earlier deployment, when its parameters and imports may have
// had other values. What AWS generates, the account and the Region stay the same.
func (n *Node) Earlier() *Node {
	if !n.Is(Unknown) {
		if n == nil {
			return nil
		}
		return n.Rebuild(func(_ string, child *Node) *Node { return child.Earlier() })
	}
	key := func(hole *Hole) string {
		if hole.Class != AnyText || hole.Removed {
			return hole.Key
		}
		return "earlier " + hole.Key
	}
	out := n.EachOption((*Node).Earlier)
	open := out.Open
	open.When, open.Parts, open.Compared = open.When.Earlier(), withKeys(open.Parts, key), NewList(n.Pos, open.Compared...).Earlier().Items
	if open.Chooser != nil {
		open.Chooser = withKeys([]Part{{Hole: open.Chooser}}, key)[0].Hole
	}
	return out
}
