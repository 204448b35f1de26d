package cfn

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
)

// Symbolic is the symbolic value of an Unknown: either a choice among Options, or text made of Parts.
type Symbolic struct {
	// Written is what stands in the value's place in the document, such as {"Ref": "Cidr"}.
	Written *Node

	// Options are the values that a choice can take; nil stands for an absent value.
	// Either Chooser picks one, and picks the same index wherever it appears, or
	// When, itself a choice among Bools, picks the first if true and the second if false.
	Options []*Node
	Chooser *Symbol
	When    *Node
	// Compared holds the two values whose equality a choice between false and true stands for.
	Compared []*Node

	// Parts make up the value when it is not a choice. For a List they make up any one item.
	Parts []Part
	// Unresolved is the text with its dynamic references still in it, when it has any.
	Unresolved []Part
	// Type is the kind that the value will have. Null means that it could be anything.
	Type Kind
	// ItemType is the kind that a schema gives each item of a List, or Null if none does.
	ItemType Kind
	// MayBeList marks a text that could as well be a list of such texts, unless a schema rules that out.
	MayBeList bool
	// MayBeAbsent marks an argument that stands for a choice of which one option is no value at all.
	// Only the resolver's functions read it.
	MayBeAbsent bool
	// IsSpliced marks a List that is an item of another, in which its own items take its place.
	IsSpliced bool
}

// NewUnknown returns an Unknown at pos.
func NewUnknown(symbolic Symbolic, pos Pos) *Node {
	return &Node{Kind: Unknown, Symbolic: &symbolic, Pos: pos}
}

// WillBe reports whether n is an Unknown whose Type is that kind.
func (n *Node) WillBe(kind Kind) bool { return n.Is(Unknown) && n.Symbolic.Type == kind }

// EventualKind returns the kind that n has or, if it is an Unknown, will have.
func (n *Node) EventualKind() Kind {
	if n.Kind == Unknown {
		return n.Symbolic.Type
	}
	return n.Kind
}

// WhereItExists sees through the choice that stands for a resource under an undecided condition.
func (n *Node) WhereItExists() *Node {
	if n.IsChoice() {
		return n.Symbolic.Written
	}
	return n
}

// IsSpliced reports whether n is an unknown list that stands for several items of the list that holds it.
func (n *Node) IsSpliced() bool { return n.WillBe(List) && n.Symbolic.IsSpliced }

// Symbols lists, once each, the symbols that anything in n depends on.
func (n *Node) Symbols() []*Symbol {
	var symbols []*Symbol
	n.Walk(func(inner *Node) bool {
		if inner.Symbolic != nil {
			symbols = AddSymbols(symbols, inner.Symbolic.Chooser)
			for _, part := range inner.Symbolic.Parts {
				symbols = AddSymbols(symbols, part.Symbol)
			}
		}
		return true
	})
	return symbols
}

// MayBeList reports whether n is a list, will be one, or is a choice that may be one.
func (n *Node) MayBeList() bool {
	if n.IsChoice() {
		return slices.ContainsFunc(n.Symbolic.Options, (*Node).MayBeList)
	}
	return n.Is(List) || n.WillBe(List)
}

// Key is equal for unknown texts that will be equal.
func (s *Symbolic) Key() string {
	if s.Chooser != nil {
		return s.Chooser.Key
	}
	var key strings.Builder
	for _, part := range s.Parts {
		key.WriteString(part.Text)
		if part.Symbol != nil {
			key.WriteString("\x00" + part.Symbol.Key + "\x00")
		}
	}
	return key.String()
}

// Item returns one item of an unknown list. Its last symbol is what tells one item from another.
func (n *Node) Item(index int, written *Node) *Node {
	var last *Symbol
	for _, part := range n.Symbolic.Parts {
		last = cmp.Or(part.Symbol, last)
	}
	parts := withKeys(n.Symbolic.Parts, func(symbol *Symbol) string {
		if symbol != last {
			return symbol.Key
		}
		return symbol.Key + "[" + strconv.Itoa(index) + "]"
	})
	return NewText(parts, written, written.Pos)
}

// withKeys returns a copy of parts in which each symbol has a new Key.
func withKeys(parts []Part, key func(*Symbol) string) []Part {
	parts = slices.Clone(parts)
	for i, part := range parts {
		if part.Symbol != nil {
			parts[i].Symbol = new(*part.Symbol)
			parts[i].Symbol.Key = key(part.Symbol)
		}
	}
	return parts
}

// Earlier returns n as it was in an earlier deployment, when its parameters and imports may have
// had other values. What AWS generates, the account and the Region stay the same.
func (n *Node) Earlier() *Node {
	if n == nil {
		return nil
	}
	if n.Kind != Unknown {
		return n.Rebuild(func(_ string, child *Node) *Node { return child.Earlier() })
	}
	key := func(symbol *Symbol) string {
		// A parameter of a type such as AWS::EC2::VPC::Id has the form of a generated id, but is still an input.
		isInput := symbol.Class == AnyText || symbol.Reread || symbol.Supply.Asks(hint.Parameter)
		if !isInput || symbol.Removed {
			return symbol.Key
		}
		return "earlier " + symbol.Key
	}
	out := n.EachOption((*Node).Earlier)
	earlier := out.Symbolic
	earlier.When = earlier.When.Earlier()
	earlier.Parts = withKeys(earlier.Parts, key)
	earlier.Compared = NewList(n.Pos, earlier.Compared...).Earlier().Items
	if earlier.Chooser != nil {
		earlier.Chooser = new(*earlier.Chooser)
		earlier.Chooser.Key = key(earlier.Chooser)
	}
	return out
}

// IsResourceReference reports whether n is an Unknown that was written as a Ref or Fn::GetAtt of a resource.
func (n *Node) IsResourceReference() bool {
	if !n.Is(Unknown) {
		return false
	}
	written := n.Symbolic.Written
	if written.Get("Fn::GetAtt") != nil {
		return true
	}
	isOfResource := func(symbol *Symbol) bool { return symbol.Resource != "" }
	return written.Get("Ref") != nil && slices.ContainsFunc(n.Symbols(), isOfResource)
}
