package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// container is a mapping or a list that has something in it.
type container struct {
	*cfn.Node
	// children has a list's items under their indexes.
	children []cfn.Field
	isFlow   bool
	// start is the offset of the opening bracket, the first key or the first dash.
	start int
	// step is as in holder.
	step string
}

const defaultStep = "  "

func (s *splicer) containerOf(node *cfn.Node, in holder) container {
	c := container{Node: node, children: node.Fields, start: s.offset(node.Pos), step: cmp.Or(in.step, defaultStep)}
	if s.at(c.start) == '!' { // a short form such as !If, whose one key stands nowhere
		c.start = s.nextToken(s.tagEnd(c.start))
	}
	c.isFlow = in.isInFlow || strings.IndexByte("{[", s.at(c.start)) >= 0
	for i, item := range node.Items {
		c.children = append(c.children, cfn.Field{Key: strconv.Itoa(i), Pos: item.Pos, Value: item})
	}
	first := c.start
	if c.isFlow {
		first = s.offset(c.children[0].Pos)
	}
	if in.isKey && s.startsLine(first) && s.startsLine(in.start) {
		c.step = cmp.Or(strings.TrimPrefix(s.indentation(first), s.indentation(in.start)), c.step)
	}
	return c
}

func (s *splicer) holderOf(c container, child int) holder {
	in := holder{start: s.offset(c.children[child].Pos), isInFlow: c.isFlow, isKey: c.Is(cfn.Map), step: c.step}
	if !in.isKey && !c.isFlow {
		in.start = s.dashBefore(in.start, c.start-s.lineStart(c.start))
	}
	return in
}

// extent returns where a child starts, with its key or dash, and where it ends.
func (s *splicer) extent(c container, child int) (start, end int) {
	start = s.holderOf(c, child).start
	if !c.isFlow {
		return start, s.blockEnd(start)
	}
	if c.Is(cfn.List) {
		return start, s.valueEnd(start, true)
	}
	// The value's own position would be that of its anchor if it is an alias.
	colon := s.nextToken(s.valueEnd(start, true))
	return start, s.valueEnd(s.nextToken(min(colon+1, len(s.text))), true)
}

// remove takes out some children, but not all, with the commas or the lines that they leave behind.
func (s *splicer) remove(c container, removed []int) {
	lastKept := len(c.children) - 1
	for slices.Contains(removed, lastKept) {
		lastKept--
	}
	for _, child := range removed {
		start, end := s.extent(c, child)
		switch {
		case !c.isFlow && s.startsLine(start) && s.lineStart(start) > 0:
			s.replace(s.lineEnd(s.lineStart(start)-1), end, "")
		case child < lastKept && c.isFlow:
			s.replace(start, s.skip(s.nextToken(end)+len(","), spaces), "")
		case child < lastKept:
			s.replace(start, s.skip(end, spaces), "")
		default:
			_, before := s.extent(c, child-1)
			s.replace(before, end, "")
		}
	}
}

// insert adds the entries or the items of another container after the last child. A resource's attributes go
// after its Type, where a reader sees them.
func (s *splicer) insert(c container, added *cfn.Node) {
	last := 0
	for i, child := range c.children { // a merged or repeated key is out of order
		if isBefore(c.children[last].Pos, child.Pos) {
			last = i
		}
	}
	if c.Get("Properties") != nil && added.Get("Properties") == nil {
		isType := func(child cfn.Field) bool { return child.Key == "Type" && !isBefore(child.Pos, c.Pos) }
		if at := slices.IndexFunc(c.children, isType); at >= 0 {
			last = at
		}
	}
	start, end := s.extent(c, last)
	if !c.isFlow {
		if start < c.start { // it has only a merge key
			start, end = c.start, s.blockEnd(c.start)
		}
		margin := strings.Repeat(" ", start-s.lineStart(start))
		s.replace(end, end, s.blockLines(added, margin, c.step, end))
		return
	}
	in := holder{start: start, isInFlow: true, step: c.step}
	separator := ", "
	if s.startsLine(start) {
		separator = "," + s.lineBreak(start) + s.indentation(start)
	}
	var text strings.Builder
	for _, field := range added.Fields {
		text.WriteString(separator + s.inFlow(cfn.NewString(field.Key, cfn.Pos{}), in) + ": " +
			s.inFlow(field.Value, in))
	}
	for _, item := range added.Items {
		text.WriteString(separator + s.inFlow(item, in))
	}
	s.replace(end, end, text.String())
}
