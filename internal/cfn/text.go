package cfn

import "strings"

// Part is a piece of a symbolic text: known Text or, when that is set, a Symbol.
type Part struct {
	Text   string
	Symbol *Symbol
}

// CouldEqual reports whether some values of the symbols in parts would make them equal to text.
// With several symbols only the known text is compared, which errs towards yes.
func CouldEqual(parts []Part, text string) bool {
	matches := true
	for matches && len(parts) > 0 && parts[0].Symbol == nil {
		text, matches = strings.CutPrefix(text, parts[0].Text)
		parts = parts[1:]
	}
	for matches && len(parts) > 0 && parts[len(parts)-1].Symbol == nil {
		text, matches = strings.CutSuffix(text, parts[len(parts)-1].Text)
		parts = parts[:len(parts)-1]
	}
	switch {
	case !matches:
		return false
	case len(parts) == 0:
		return text == ""
	case len(parts) == 1:
		return parts[0].Symbol.couldHold(text)
	}
	for _, part := range parts {
		_, text, matches = strings.Cut(text, part.Text)
		if !matches {
			return false
		}
	}
	return true
}

// NewText returns the String that parts make, or an unknown one if they have symbols.
// Without a written form, the unknown stands in the document as its Display.
func NewText(parts []Part, written *Node, pos Pos) *Node {
	for _, part := range parts {
		if part.Symbol != nil {
			if written == nil {
				written = NewString(Display(parts), pos)
			}
			return NewUnknown(Symbolic{Parts: parts, Type: String, Written: written}, pos)
		}
	}
	return NewString(Display(parts), pos)
}

// NewSymbolText is NewText for one symbol alone.
func NewSymbolText(symbol *Symbol, written *Node, pos Pos) *Node {
	return NewText([]Part{{Symbol: symbol}}, written, pos)
}

// AppendParts appends parts, joining known text that ends up side by side.
func AppendParts(parts []Part, more ...Part) []Part {
	for _, part := range more {
		last := len(parts) - 1
		switch {
		case part.Symbol == nil && part.Text == "":
		case part.Symbol == nil && last >= 0 && parts[last].Symbol == nil:
			parts[last].Text += part.Text
		default:
			parts = append(parts, part)
		}
	}
	return parts
}

// Display writes parts for a person, with each symbol as <its name>.
func Display(parts []Part) string {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
		if part.Symbol != nil {
			text.WriteString("<" + part.Symbol.Name + ">")
		}
	}
	return text.String()
}

// TextParts returns the parts that make up a scalar or an unknown text.
func (n *Node) TextParts() []Part {
	if n.Is(Unknown) {
		return n.Symbolic.Parts
	}
	return []Part{{Text: n.Scalar()}}
}
