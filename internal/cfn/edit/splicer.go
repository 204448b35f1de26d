package edit

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// splicer goes once through a document and its edits, and collects the changes to the text.
type splicer struct {
	*source
	splices []splice
}

// splice replaces the bytes from start up to end.
type splice struct {
	start, end int
	text       string
}

// holder says how a value stands in the mapping or the list around it.
type holder struct {
	// start is the offset of the value's key or dash or, in a list between brackets, its own.
	start           int
	isInFlow, isKey bool
	// step is how much further than its parent the holder is indented.
	step string
}

func (s *splicer) replace(start, end int, text string) {
	s.splices = append(s.splices, splice{start, end, text})
}

// edit makes edits whose paths start at node, and returns what the node then is, or nil if it is removed.
func (s *splicer) edit(node *cfn.Node, in holder, edits []Edit) *cfn.Node {
	isWhole := func(e Edit) bool { return len(e.Path) == 0 && e.Action != Append }
	if slices.ContainsFunc(edits, isWhole) || len(node.Fields)+len(node.Items) == 0 {
		wanted := built(edits)
		if wanted != nil {
			s.replaceValue(node, wanted, in)
		}
		return wanted
	}
	known := len(s.splices)
	c := s.containerOf(node, in)
	wanted := &cfn.Node{Kind: node.Kind}
	added := &cfn.Node{Kind: node.Kind}
	order, below := byFirstStep(edits)
	var removed []int
	for i, child := range c.children {
		value := child.Value
		if own := below[child.Key]; own != nil {
			value = s.edit(value, s.holderOf(c, i), own)
			delete(below, child.Key)
		}
		if value == nil {
			removed = append(removed, i)
		}
		put(wanted, child.Key, value)
	}
	for _, key := range order {
		put(added, key, built(below[key]))
	}
	added.Items = append(added.Items, appended(edits)...)
	wanted.Fields = append(wanted.Fields, added.Fields...)
	wanted.Items = append(wanted.Items, added.Items...)
	if len(removed) == len(c.children) {
		s.splices = s.splices[:known]
		s.replaceValue(node, wanted, in)
		return wanted
	}
	s.remove(c, removed)
	if len(added.Fields)+len(added.Items) > 0 {
		s.insert(c, added)
	}
	return wanted
}

// byFirstStep groups the edits that lead further down, and takes that step off their paths.
func byFirstStep(edits []Edit) (order []string, below map[string][]Edit) {
	below = map[string][]Edit{}
	for _, e := range edits {
		if len(e.Path) == 0 {
			continue
		}
		key := e.Path[0].Text()
		if below[key] == nil {
			order = append(order, key)
		}
		e.Path = e.Path[1:]
		below[key] = append(below[key], e)
	}
	return order, below
}

func appended(edits []Edit) (items []*cfn.Node) {
	for _, e := range edits {
		if len(e.Path) == 0 && e.Action == Append {
			items = append(items, e.Value)
		}
	}
	return items
}

func put(parent *cfn.Node, key string, value *cfn.Node) {
	switch {
	case value == nil:
	case parent.Is(cfn.List):
		parent.Items = append(parent.Items, value)
	default:
		parent.Fields = append(parent.Fields, cfn.Field{Key: key, Value: value})
	}
}

// built returns the value that edits make where there is none.
func built(edits []Edit) *cfn.Node {
	if at := slices.IndexFunc(edits, func(e Edit) bool { return len(e.Path) == 0 && e.Action != Append }); at >= 0 {
		return edits[at].Value
	}
	if items := appended(edits); items != nil {
		return cfn.NewList(cfn.Pos{}, items...)
	}
	order, below := byFirstStep(edits)
	if order == nil {
		return nil
	}
	mapping := cfn.NewMap(cfn.Pos{})
	for _, key := range order {
		put(mapping, key, built(below[key]))
	}
	return mapping
}

// replaceValue keeps the key or the dash, a comment after a scalar, and the kind of quotes.
func (s *splicer) replaceValue(old, wanted *cfn.Node, in holder) {
	start := s.offset(old.Pos)
	isEmpty := old.Is(cfn.Null) && strings.IndexByte("~nN", s.at(start)) < 0
	switch {
	case in.isInFlow && isEmpty:
		s.replace(start, start, s.inFlow(wanted, in))
	case in.isInFlow:
		s.replace(start, s.valueEnd(start, true), s.requoted(start, wanted, s.inFlow(wanted, in)))
	default:
		s.replaceInBlock(old, wanted, in, isEmpty)
	}
}

func (s *splicer) replaceInBlock(old, wanted *cfn.Node, in holder, isEmpty bool) {
	start := s.offset(old.Pos)
	after := in.start + len("-")
	if in.isKey {
		after = s.skip(s.valueEnd(in.start, false), " \t") + len(":")
	}
	after = min(after, len(s.text))
	end := s.blockEnd(in.start)
	isInline := s.isFlow(old) || old.IsScalar() && strings.IndexByte("|>", s.at(start)) < 0 || old.Is(cfn.Null)
	if isEmpty {
		start, end = after, after
	} else if isInline && s.nextToken(s.valueEnd(start, false)) >= end {
		end = s.valueEnd(start, false)
	}
	isCollection := len(wanted.Fields)+len(wanted.Items) > 0
	staysInline := !isCollection || s.isFlow(old) && len(old.Fields)+len(old.Items) > 0
	margin := strings.Repeat(" ", in.start-s.lineStart(in.start))
	switch {
	case staysInline && isInline && !isEmpty:
		s.replace(start, end, s.requoted(start, wanted, flowYAML(wanted, false)))
	case staysInline:
		s.replace(after, end, " "+flowYAML(wanted, false))
	case in.isKey:
		s.replace(after, end, "")
		lineEnd := s.lineEnd(end) // a comment stays on the key's line
		s.replace(lineEnd, lineEnd, s.blockLines(wanted, margin+in.step, in.step, lineEnd))
	default:
		s.replace(after, end, " "+strings.TrimLeft(s.blockLines(wanted, margin+"  ", in.step, end), spaces))
	}
}

// requoted spells a string in the quotes of the YAML scalar that it replaces, and anything else as given.
func (s *splicer) requoted(start int, wanted *cfn.Node, otherwise string) string {
	switch {
	case s.isJSON || !wanted.Is(cfn.String):
		return otherwise
	case s.at(start) == '"':
		return wanted.JSON()
	case s.at(start) == '\'' && !strings.ContainsAny(wanted.Text, "'\r\n"):
		return "'" + wanted.Text + "'"
	default:
		return otherwise
	}
}
