package edit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// File is a YAML or JSON template, ready to be edited. It does not change.
type File struct {
	// Root is the document as it is written.
	Root *cfn.Node
	source
	// mark is the byte order mark that comes before the text, and encoding that of the file.
	mark     []byte
	encoding encoding.Encoding
}

// encodings is by byte order mark. Any other file is edited as bytes, so that even those which are no UTF-8 stay.
var encodings = map[string]encoding.Encoding{
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// Open takes a file's content with the document that it parses to.
func Open(content []byte, root *cfn.Node) *File {
	f := &File{Root: root, encoding: encoding.Nop}
	for mark, marked := range encodings {
		if bytes.HasPrefix(content, []byte(mark)) {
			f.mark, f.encoding = []byte(mark), marked
		}
	}
	text, _ := f.encoding.NewDecoder().Bytes(content[len(f.mark):]) // it replaces what it cannot read
	f.source = newSource(text)
	return f
}

// Check returns why an Edit cannot be made in this file, if it cannot. The error quotes no value.
func (f *File) Check(e Edit) error {
	node := f.Root
	for i, step := range e.Path {
		// A path that names an Fn::If leads to an item that is written in one of its branches.
		if err := f.checkWritten(node, e.Path[:i]); err != nil && step.Key != intrinsic.If {
			return err
		}
		child := node.Child(step)
		switch {
		case node.IsScalar(), node.Is(cfn.List) && child == nil:
			return fmt.Errorf("%s has no %s", e.Path[:i], step.Text())
		case child == nil && e.Action == Remove:
			return fmt.Errorf("%s is not written in this place", e.Path)
		case child == nil && slices.ContainsFunc(e.Path[i:], func(step cfn.Step) bool { return step.IsIndex }):
			return fmt.Errorf("%s is missing, so it has no items", e.Path[:i+1])
		case child == nil:
			return nil
		case isShared(node, step):
			return fmt.Errorf("%s comes from a YAML alias, which others may share", e.Path[:i+1])
		}
		node = child
	}
	if e.Action == Append && !node.Is(cfn.List) && !node.Is(cfn.Null) && !intrinsic.IsCall(node) {
		return fmt.Errorf("%s is not a list", e.Path)
	}
	return f.checkWritten(node, e.Path)
}

func (f *File) checkWritten(node *cfn.Node, path cfn.Path) error {
	switch {
	case intrinsic.IsCall(node):
		return fmt.Errorf("%s comes from %s, so change what that gives", path, intrinsic.Name(node))
	case f.at(f.offset(node.Pos)) == '&':
		return fmt.Errorf("%s is a YAML anchor, which others may share", path)
	default:
		return nil
	}
}

// isShared reports whether a child stands earlier in the file than its place, as an alias or a merged key does.
func isShared(parent *cfn.Node, step cfn.Step) bool {
	if field := parent.Field(step.Text()); field != nil {
		return isBefore(field.Pos, parent.Pos) || isBefore(field.Value.Pos, field.Pos)
	}
	return isBefore(parent.Child(step).Pos, parent.Pos)
}

func isBefore(a, b cfn.Pos) bool { return a.Line < b.Line || a.Line == b.Line && a.Column < b.Column }

// ErrLayout is the error for text whose layout defeats an edit.
var ErrLayout = errors.New("the edit cannot be written into the way that this part of the file is laid out")

// Replacements returns, in order, what makes some edits that have passed Check and that do not overlap.
func (f *File) Replacements(edits []Edit) (all []Replacement) {
	splices, _ := f.plan(edits)
	for _, each := range splices {
		all = append(all, Replacement{f.position(each.start), f.position(each.end), each.text})
	}
	return all
}

func (f *File) plan(edits []Edit) ([]splice, *cfn.Node) {
	s := &splicer{source: &f.source}
	wanted := s.edit(f.Root, holder{}, edits)
	// An insertion deep in a mapping is found before one that follows it at the same offset.
	slices.SortStableFunc(s.splices, func(a, b splice) int { return a.start - b.start })
	return s.splices, wanted
}

// Apply returns the file's content with such edits made. It reads the result back, and fails with ErrLayout unless
// that is the old document with those edits and no other change.
func (f *File) Apply(edits []Edit) ([]byte, error) {
	splices, wanted := f.plan(edits)
	var text []byte
	done := 0
	for _, each := range splices {
		if each.start < done || each.end < each.start {
			return nil, ErrLayout
		}
		text = append(append(text, f.text[done:each.start]...), each.text...)
		done = each.end
	}
	encoded, err := f.encoding.NewEncoder().Bytes(append(text, f.text[done:]...))
	if err != nil {
		return nil, err
	}
	content := slices.Concat(f.mark, encoded)
	if got, _, err := parse.Template(content); err != nil || !cfn.Same(got, wanted) {
		return nil, ErrLayout
	}
	return content, nil
}

func (f *File) position(offset int) cfn.Pos {
	line := f.lineOf(offset)
	return cfn.Pos{Line: int32(line + 1), Column: int32(utf8.RuneCount(f.text[f.lines[line]:offset]) + 1)}
}
