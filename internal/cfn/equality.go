package cfn

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"
)

// This file says when two values are the same. Four relations are needed, and none of them looks at positions:
//
//	                Same          Hash             Canonical            CacheKey
//	same to whom    to anyone     CloudFormation   a reader of findings a rule that names no reference
//	1 and "1"       differ        same             same                 differ
//	a null field    counts        is absent        counts               counts
//	order of keys   ignored       ignored          ignored              counts
//	order of items  counts        counts           ignored              counts
//	unknowns        by key        by key or name   by key               by form, up to renaming
//	result          bool          for one process  stored: never alter  for one process
//
// Whether two unknowns will turn out equal is another question, which package symbolic answers.

// Same reports whether two values are certainly equal, wherever they were written.
func Same(a, b *Node) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.Kind != b.Kind || a.Text != b.Text || len(a.Fields) != len(b.Fields):
		return false
	case a.Kind == Unknown:
		x, y := a.Symbolic, b.Symbolic
		return x.Key() == y.Key() && Same(x.When, y.When) && slices.EqualFunc(x.Options, y.Options, Same)
	}
	for i, field := range a.Fields {
		other := b.Fields[i].Value
		if b.Fields[i].Key != field.Key {
			other = b.Get(field.Key)
		}
		if !Same(field.Value, other) {
			return false
		}
	}
	return slices.EqualFunc(a.Items, b.Items, Same)
}

var hashSeed = maphash.MakeSeed()

// Hash is equal for values that CloudFormation takes for equal when it looks for changes.
func Hash(node *Node) uint64 {
	return HashBy(node, func(symbol *Symbol) string { return symbol.Key })
}

// HashBy is Hash, with the symbols in unknown texts told apart by the given name.
func HashBy(node *Node, name func(*Symbol) string) uint64 {
	var sum uint64
	add := func(text string, inner uint64) {
		sum = maphash.Comparable(hashSeed, [3]uint64{sum, maphash.String(hashSeed, text), inner})
	}
	switch {
	case node.IsAbsent():
	case node.IsScalar():
		add(node.Text, 0)
	case node.Kind == List:
		add("[", 1)
		for _, item := range node.Items {
			add("", HashBy(item, name))
		}
	case node.Kind == Map:
		for _, field := range node.Fields {
			if !field.Value.IsAbsent() {
				pair := [2]uint64{maphash.String(hashSeed, field.Key), HashBy(field.Value, name)}
				sum += maphash.Comparable(hashSeed, pair) // a sum, so that order does not count
			}
		}
		add("{", 1)
	case node.IsChoice():
		add(node.Symbolic.Key(), HashBy(node.Symbolic.When, name))
		for _, option := range node.Symbolic.Options {
			add("", HashBy(option, name))
		}
	default:
		for _, part := range node.DeployedParts() {
			add(part.Text, 2)
			if part.Symbol != nil {
				add(name(part.Symbol), 3)
			}
		}
	}
	return sum
}

// IsAbsent reports whether n is missing or null, which are the same to CloudFormation.
func (n *Node) IsAbsent() bool { return n == nil || n.Kind == Null }

// DeployedParts is TextParts with any dynamic references left in the text, as CloudFormation compares it.
func (n *Node) DeployedParts() []Part {
	if n.Is(Unknown) && n.Symbolic.Unresolved != nil {
		return n.Symbolic.Unresolved
	}
	return n.TextParts()
}

// Canonical is equal for values that differ only in the order of their keys and items. Baseline files hold digests
// of this text.
func Canonical(node *Node) string {
	if node == nil {
		return ""
	}
	text := node.Text
	children := node.Items
	if node.Is(Unknown) {
		text = node.Symbolic.Key()
		children = node.Symbolic.Options
	}
	var parts []string
	for _, child := range children {
		parts = append(parts, Canonical(child))
	}
	for _, field := range node.Fields {
		parts = append(parts, strconv.Quote(field.Key)+Canonical(field.Value))
	}
	return strconv.Quote(text) + CanonicalGroup(parts)
}

// CanonicalGroup joins texts as Canonical joins a value's children. It sorts them in place.
func CanonicalGroup(parts []string) string {
	slices.Sort(parts)
	return "(" + strings.Join(parts, ",") + ")"
}

// maxKeyedValues leaves larger documents without a CacheKey, since they seldom repeat.
const maxKeyedValues = 256

// CacheKey is equal for documents that a rule which asks about no reference cannot tell apart, such as two roles
// whose policies differ only in the generated ARNs that they name. It reports false for a large document, and for
// one with an unknown of which more is known than its form, or with any unknown unless allowUnknowns is set.
func CacheKey(document *Node, allowUnknowns bool) ([sha256.Size]byte, bool) {
	w := keyWriter{bytes: make([]byte, 0, 512), allowUnknowns: allowUnknowns}
	if !w.value(document) {
		return [sha256.Size]byte{}, false
	}
	return sha256.Sum256(w.bytes), true
}

type keyWriter struct {
	bytes         []byte
	values        int
	allowUnknowns bool
	// names numbers symbols and their resources, since all that matters of them is which are the same.
	names []string
}

func (w *keyWriter) value(node *Node) bool {
	w.values++
	if w.values > maxKeyedValues {
		return false
	}
	w.number(int(node.Kind))
	if node.Kind == Unknown {
		return w.allowUnknowns && w.unknown(node)
	}
	w.text(node.Text)
	w.number(len(node.Items) + len(node.Fields))
	for _, field := range node.Fields {
		w.text(field.Key)
		if !w.value(field.Value) {
			return false
		}
	}
	return !slices.ContainsFunc(node.Items, func(item *Node) bool { return !w.value(item) })
}

func (w *keyWriter) unknown(node *Node) bool {
	if node.IsChoice() || node.Symbolic.Type != String || node.Symbolic.Unresolved != nil {
		return false
	}
	w.flag(node.IsResourceReference())
	w.number(len(node.Symbolic.Parts))
	for _, part := range node.Symbolic.Parts {
		symbol := part.Symbol
		w.text(part.Text)
		w.flag(symbol != nil)
		if symbol == nil {
			continue
		}
		if symbol.Allows != nil || symbol.Range != nil || symbol.Encodes != nil || symbol.Set != "" {
			return false
		}
		w.number(int(symbol.Class))
		w.text(symbol.Pattern)
		w.name(symbol.Key)
		w.flag(symbol.Resource != "")
		w.flag(symbol.MayBeShared)
		w.name(symbol.Resource)
	}
	return true
}

func (w *keyWriter) name(name string) {
	if !slices.Contains(w.names, name) {
		w.names = append(w.names, name)
	}
	w.number(slices.Index(w.names, name))
}

func (w *keyWriter) text(text string) {
	w.number(len(text))
	w.bytes = append(w.bytes, text...)
}

func (w *keyWriter) flag(isSet bool) {
	if isSet {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *keyWriter) number(n int) { w.bytes = binary.AppendUvarint(w.bytes, uint64(n)) }
