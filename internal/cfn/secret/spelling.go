package secret

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// text is a string, an Fn::Sub or an Fn::Join spelt out, so that a secret and its name can be read across the pieces.
// A hole stands for each other call in it.
type text struct {
	spelt  string
	pieces []piece
	// isJoined is set if the pieces may be of several nodes.
	isJoined bool
	// removed is a value in it that a record has left out.
	removed *cfn.Node
	// located counts the secrets that were looked for in it, of those in its JSON.
	located int
}

// piece is a part of a text that ends at one offset, and starts at another in the Text of a node.
type piece struct {
	node       *cfn.Node
	to, offset int
}

// A hole is its number between two characters that are for private use.
const holeStart, holeEnd = "\ue002", "\ue003"

// speller builds a text.
type speller struct {
	*search
	text
	built strings.Builder
}

func (s *search) spell(node *cfn.Node) *text {
	if node.IsScalar() {
		return &text{spelt: node.Text, pieces: []piece{{node: node, to: len(node.Text)}}}
	}
	w := &speller{search: s}
	w.add(node)
	w.spelt = w.built.String()
	return &w.text
}

func (w *speller) add(node *cfn.Node) {
	sub, isSub := intrinsic.ReadSub(node)
	join, isJoin := intrinsic.JoinArguments(intrinsic.Argument(node, intrinsic.Join))
	switch {
	case node.IsScalar():
		w.write(node.Text, node, 0)
	case isSub && sub.Text.IsScalar():
		w.addSub(sub)
	case isJoin && join.Pieces.Is(cfn.List):
		w.isJoined = true
		// A long delimiter would make the text quadratic.
		delimiter := join.Delimiter.Scalar()
		for i, item := range join.Pieces.Items {
			if i > 0 {
				w.write(delimiter[:min(len(delimiter), LongText)], nil, 0)
			}
			w.add(item)
		}
	case isJoin:
		w.write(w.newHole(join.Pieces), nil, 0)
	case isSub:
		w.write(w.newHole(sub.Text), nil, 0)
	case node.Is(cfn.Unknown) && !node.IsChoice():
		w.addUnknown(node)
	case node.Get(intrinsic.Sub) == nil && node.Get(intrinsic.Join) == nil:
		w.write(w.newHole(node), nil, 0)
	}
}

func (w *speller) addSub(sub intrinsic.Substitution) {
	variables := sub.Variables.ByKey()
	holes := map[string]string{}
	offset := 0
	for token := range intrinsic.SubTokens(sub.Text.Text) {
		spelt := token.Text
		if token.IsVariable {
			if holes[token.Text] == "" {
				call := variables[token.Text]
				if call == nil {
					call = intrinsic.ParseTarget(token.Text).Call(sub.Text.Pos)
				}
				holes[token.Text] = w.newHole(call)
			}
			spelt = holes[token.Text]
		}
		w.write(spelt, sub.Text, offset)
		offset += len(token.Raw)
	}
}

// addUnknown spells what SAM makes, or what a record has taken a part out of.
func (w *speller) addUnknown(node *cfn.Node) {
	for _, part := range node.Symbolic.Parts {
		if part.Symbol == nil {
			w.write(part.Text, cfn.NewString(part.Text, node.Pos), 0)
		} else {
			w.write(w.newHole(node), nil, 0)
		}
	}
}

func (w *speller) newHole(call *cfn.Node) string {
	if call.Is(cfn.Unknown) && w.removed == nil && cfn.AnyRemoved(call.Symbols()) {
		w.removed = call
	}
	w.holes = append(w.holes, call)
	return holeStart + strconv.Itoa(len(w.holes)-1) + holeEnd
}

func (w *speller) write(spelt string, node *cfn.Node, offset int) {
	if spelt != "" {
		w.built.WriteString(spelt)
		w.pieces = append(w.pieces, piece{node: node, to: w.built.Len(), offset: offset})
	}
}

// splitHoles returns the numbers of a value's holes, and the value with a filling in place of each.
func splitHoles(value, filling string) (holes []int, filled string) {
	parts := strings.Split(value, holeStart)
	for i, part := range parts[1:] {
		digits, rest, _ := strings.Cut(part, holeEnd)
		if number, err := strconv.ParseUint(digits, 10, 31); err == nil {
			holes = append(holes, int(number))
			parts[i+1] = filling + rest
		}
	}
	return holes, strings.Join(parts, "")
}

// exposure describes a secret that is a part of the text.
func (t *text) exposure(part span, at place, sureness certainty, message string) Exposure {
	value := t.spelt[part.from:part.to]
	exposure := Exposure{Kind: at.kind, IsCertain: sureness == certain, Message: message, text: value}
	if at.holder != nil {
		t = at.holder
		part = t.find(value)
	}
	exposure.Pos = t.position(part.from)
	// Its text is masked wherever it turns up, unless that is a common word or is nowhere in one piece.
	isPlainToSee := at.holder == nil && !t.isJoined ||
		!isCommon(value) && t.pieceAt(part.from) == t.pieceAt(part.to-1) && t.spelt[part.from:part.to] == value
	if !isPlainToSee {
		exposure.values = t.values(part)
	}
	return exposure
}

// find returns where a value stands in the text, or else all of it.
func (t *text) find(value string) span {
	t.located++
	if t.located <= maxPerText {
		if from := strings.Index(t.spelt, value); from >= 0 {
			return span{from: from, to: from + len(value)}
		}
	}
	return span{to: len(t.spelt)}
}

func (t *text) pieceAt(offset int) int {
	index, _ := slices.BinarySearchFunc(t.pieces, offset+1, func(each piece, to int) int { return each.to - to })
	return min(index, len(t.pieces)-1)
}

// values returns the nodes that a part of the text is written in.
func (t *text) values(part span) []*cfn.Node {
	if t.located > maxPerText+1 { // they have all been returned
		return nil
	}
	var nodes []*cfn.Node
	for _, each := range t.pieces[t.pieceAt(part.from) : t.pieceAt(part.to-1)+1] {
		if each.node != nil {
			nodes = append(nodes, each.node)
		}
	}
	return nodes
}

// position returns where an offset is in the file: exactly within a literal block, and else where its string starts.
func (t *text) position(offset int) cfn.Pos {
	index := t.pieceAt(offset)
	node, inNode := t.pieces[index].node, t.pieces[index].offset+offset
	if index > 0 {
		inNode -= t.pieces[index-1].to
	}
	switch {
	case node == nil:
		return cfn.Pos{}
	case node.Indent == 0 || offset == 0:
		return node.Pos
	}
	before := node.Text[:min(inNode, len(node.Text))]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return cfn.Pos{
		Line:   node.Pos.Line + 1 + int32(strings.Count(before, "\n")),
		Column: int32(node.Indent) + 1 + int32(utf8.RuneCountInString(line)),
	}
}
