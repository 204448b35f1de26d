package cfn

// Pos is a position in a file. Both numbers start at 1, and columns count characters.
type Pos struct{ Line, Column int32 }

// At returns a copy of n in which everything stands at pos.
func (n *Node) At(pos Pos) *Node { return n.moved(func(Pos) Pos { return pos }) }

// Within returns a copy of n, which was parsed from the string text, with its positions in text's own file.
func (n *Node) Within(text *Node) *Node {
	if text.Indent == 0 {
		return n.At(text.Pos)
	}
	return n.moved(func(pos Pos) Pos { return Pos{text.Pos.Line + pos.Line, int32(text.Indent) + pos.Column} })
}

func (n *Node) moved(move func(Pos) Pos) *Node {
	if n.IsChoice() {
		n = n.EachOption(func(option *Node) *Node { return option.moved(move) })
	}
	out := new(*n.Rebuild(func(_ string, child *Node) *Node { return child.moved(move) }))
	out.Pos = move(out.Pos)
	out.Indent = 0
	for i := range out.Fields {
		out.Fields[i].Pos = move(out.Fields[i].Pos)
	}
	return out
}
