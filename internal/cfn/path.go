package cfn

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Path leads from one value to another inside it. Its dotted form reads like Properties.Tags[0].Key.
type Path []Step

// Step is a key of a Map or, when IsIndex is set, an index in a List.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
}

// Key returns the step to an entry of a Map.
func Key(key string) Step { return Step{Key: key} }

// Index returns the step to an item of a List.
func Index(index int) Step { return Step{Index: index, IsIndex: true} }

// AnyItem returns the step into a List that does not say which item. Its dotted form is [].
func AnyItem() Step { return Index(-1) }

// Text returns the key, or the index in decimal. It is empty for AnyItem.
func (s Step) Text() string {
	if s.IsIndex && s.Index >= 0 {
		return strconv.Itoa(s.Index)
	}
	return s.Key
}

// AsIndex returns the item that the step names in a List. A decimal key names one too,
// because rules and change sets write keys and indexes alike.
func (s Step) AsIndex() (int, bool) {
	if s.IsIndex {
		return s.Index, s.Index >= 0
	}
	index, err := strconv.Atoi(s.Key)
	return index, err == nil && index >= 0
}

// PathOf returns the path that the keys make.
func PathOf(keys ...string) Path {
	path := make(Path, len(keys))
	for i, key := range keys {
		path[i] = Key(key)
	}
	return path
}

// ReadPath reads the path that a rule gives: the dotted form, or a list of keys and indexes.
func ReadPath(written *Node) Path {
	if written.Is(String) {
		return ParsePath(written.Text)
	}
	return PathOf(written.Texts()...)
}

// ParsePath reads the dotted form. That form has no quoting, so a key with a dot in it is read as two steps.
func ParsePath(text string) Path {
	var path Path
	for text != "" {
		isBracketed := text[0] == '['
		if strings.IndexByte(".[]", text[0]) >= 0 {
			text = text[1:]
		}
		end := strings.IndexAny(text, ".[]")
		if end < 0 {
			end = len(text)
		}
		if end > 0 {
			path = append(path, parseStep(text[:end], isBracketed))
		}
		text = text[end:]
	}
	return path
}

func parseStep(text string, isBracketed bool) Step {
	if isBracketed {
		index, ok := Key(text).AsIndex()
		if ok && strconv.Itoa(index) == text {
			return Index(index)
		}
	}
	return Key(text)
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// ParsePointer reads a JSON pointer, such as /Tags/0/Key. A pointer does not mark indexes, so each step is a key.
func ParsePointer(pointer string) Path {
	var path Path
	for key := range strings.SplitSeq(pointer, "/") {
		if key != "" {
			path = append(path, Key(pointerEscapes.Replace(key)))
		}
	}
	return path
}

// String returns the dotted form.
func (p Path) String() string {
	var text strings.Builder
	for i, step := range p {
		switch {
		case step.IsIndex:
			text.WriteString("[" + step.Text() + "]")
		case i > 0:
			text.WriteString("." + step.Key)
		default:
			text.WriteString(step.Key)
		}
	}
	return text.String()
}

// Texts returns the Text of each step.
func (p Path) Texts() []string {
	texts := make([]string, len(p))
	for i, step := range p {
		texts[i] = step.Text()
	}
	return texts
}

// KeyAt returns the key of step i. It is empty if that step is an index, or if the path is shorter.
func (p Path) KeyAt(i int) string {
	if i < 0 || i >= len(p) {
		return ""
	}
	return p[i].Key
}

// Append returns a longer path, and leaves p and every other path made from it unchanged.
func (p Path) Append(steps ...Step) Path { return append(slices.Clip(p), steps...) }

// Head returns the first n steps, or all if there are fewer.
func (p Path) Head(n int) Path { return slices.Clip(p[:min(n, len(p))]) }

// HasPrefix reports whether p is prefix, or leads to something inside it.
func (p Path) HasPrefix(prefix Path) bool { return slices.Equal(p.Head(len(prefix)), prefix) }

// WithoutIndexes returns the keys alone, which stay the same when list items move.
func (p Path) WithoutIndexes() Path {
	return slices.DeleteFunc(slices.Clone(p), func(step Step) bool { return step.IsIndex })
}

var dottedIndex = regexp.MustCompile(`\[\d+\]`)

// StripIndexes is WithoutIndexes for the dotted form, or for a message that quotes it.
func StripIndexes(text string) string { return dottedIndex.ReplaceAllString(text, "") }

// Child returns the value that one step leads to, or nil. It does not look into a choice, and may be called on nil.
func (n *Node) Child(step Step) *Node {
	if !n.Is(List) {
		if step == AnyItem() {
			return nil
		}
		return n.Get(step.Text())
	}
	index, ok := step.AsIndex()
	if !ok || index >= len(n.Items) {
		return nil
	}
	return n.Items[index]
}

// Lookup returns the value that the path leads to, or nil.
func (n *Node) Lookup(path Path) *Node {
	for _, step := range path {
		n = n.Child(step)
	}
	return n
}
