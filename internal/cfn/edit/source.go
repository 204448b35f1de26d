package edit

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// source finds where values end in a text. The parsers say only where they start.
type source struct {
	text []byte
	// lines holds the offset at which each line starts.
	lines           []int
	isJSON, isASCII bool
}

func newSource(text []byte) source {
	s := source{text: text, lines: []int{0}, isJSON: parse.IsJSON(text), isASCII: true}
	for i, c := range text {
		if c == '\n' || c == '\r' && s.at(i+1) != '\n' {
			s.lines = append(s.lines, i+1)
		}
		s.isASCII = s.isASCII && c < utf8.RuneSelf
	}
	return s
}

// at returns 0 outside the text.
func (s *source) at(offset int) byte {
	if offset < 0 || offset >= len(s.text) {
		return 0
	}
	return s.text[offset]
}

func (s *source) offset(pos cfn.Pos) int {
	offset := s.lines[min(max(int(pos.Line), 1), len(s.lines))-1]
	if s.isASCII {
		return min(offset+max(int(pos.Column)-1, 0), len(s.text))
	}
	for range pos.Column - 1 {
		_, size := utf8.DecodeRune(s.text[offset:])
		offset += size
	}
	return offset
}

// lineOf counts from 0.
func (s *source) lineOf(offset int) int {
	next, _ := slices.BinarySearch(s.lines, offset+1)
	return next - 1
}

func (s *source) lineStart(offset int) int { return s.lines[s.lineOf(offset)] }

// nextLine returns where the following line starts, or the end of the text.
func (s *source) nextLine(offset int) int {
	if next := s.lineOf(offset) + 1; next < len(s.lines) {
		return s.lines[next]
	}
	return len(s.text)
}

// lineEnd returns the offset of the line's break.
func (s *source) lineEnd(offset int) int {
	start := s.lineStart(offset)
	return start + len(bytes.TrimRight(s.text[start:s.nextLine(offset)], "\r\n"))
}

// lineBreak returns the break that ends a line or, if that is the last and has none, the one before it.
func (s *source) lineBreak(offset int) string {
	if own := s.text[s.lineEnd(offset):s.nextLine(offset)]; len(own) > 0 {
		return string(own)
	}
	if start := s.lineStart(offset); start > 0 {
		return s.lineBreak(start - 1)
	}
	return "\n"
}

// indentation returns the spaces and tabs with which a line starts.
func (s *source) indentation(offset int) string {
	start := s.lineStart(offset)
	return string(s.text[start:s.skip(start, " \t")])
}

func (s *source) startsLine(offset int) bool { return s.skip(s.lineStart(offset), " \t") == offset }

func (s *source) skip(offset int, characters string) int {
	for offset < len(s.text) && strings.IndexByte(characters, s.text[offset]) >= 0 {
		offset++
	}
	return offset
}

const spaces = " \t\r\n"

// isFlow reports whether a mapping or a list is written between brackets.
func (s *source) isFlow(node *cfn.Node) bool {
	first := s.at(s.offset(node.Pos))
	return node.Is(cfn.Map) && first == '{' || node.Is(cfn.List) && first == '['
}

// commentEnd returns the end of a comment that starts at an offset, or else that offset.
func (s *source) commentEnd(offset int) int {
	rest := s.text[offset:]
	switch {
	case s.isJSON && bytes.HasPrefix(rest, []byte("/*")):
		return offset + bytes.Index(rest, []byte("*/")) + len("*/")
	case s.isJSON && bytes.HasPrefix(rest, []byte("//")),
		!s.isJSON && s.at(offset) == '#' && strings.IndexByte(spaces, s.at(offset-1)) >= 0:
		return s.lineEnd(offset)
	default:
		return offset
	}
}

// nextToken passes over spaces and comments.
func (s *source) nextToken(offset int) int {
	for {
		offset = s.skip(offset, spaces)
		end := s.commentEnd(offset)
		if end == offset {
			return offset
		}
		offset = end
	}
}

// valueEnd returns the end of a scalar, or of a value between brackets, with any tag before it.
func (s *source) valueEnd(start int, isInFlow bool) int {
	switch s.at(start) {
	case '"', '\'':
		return s.quotedEnd(start)
	case '!', '&':
		return s.valueEnd(s.nextToken(s.tagEnd(start)), isInFlow)
	case '{', '[':
		at := s.nextToken(start + 1)
		for at < len(s.text) && s.text[at] != '}' && s.text[at] != ']' {
			if s.text[at] == ',' || s.text[at] == ':' {
				at++
			} else {
				at = max(s.valueEnd(at, true), at+1)
			}
			at = s.nextToken(at)
		}
		return min(at+1, len(s.text))
	default:
		return s.plainEnd(start, isInFlow)
	}
}

func (s *source) tagEnd(offset int) int {
	for offset < len(s.text) && strings.IndexByte(spaces+"[{", s.text[offset]) < 0 {
		offset++
	}
	return offset
}

func (s *source) quotedEnd(start int) int {
	quote := s.text[start]
	for at := start + 1; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case quote == '"' && c == '\\', quote == '\'' && c == quote && s.at(at+1) == quote:
			at++
		case c == quote:
			return at + 1
		}
	}
	return len(s.text)
}

// plainEnd returns the end, on its first line, of a scalar or a key that has no quotes.
func (s *source) plainEnd(start int, isInFlow bool) int {
	end := start
	for at := start; at < len(s.text); at++ {
		c := s.text[at]
		endsKey := c == ':' && (at+1 == len(s.text) || strings.IndexByte(spaces, s.text[at+1]) >= 0)
		if c == '\r' || c == '\n' || endsKey || s.commentEnd(at) > at || isInFlow && strings.IndexByte(",]}", c) >= 0 {
			break
		}
		if c != ' ' && c != '\t' {
			end = at + 1
		}
	}
	return end
}

// blockEnd returns the end of the last line of an entry or an item, given the offset of its key or its dash.
// A comment belongs to it only if it is indented further.
func (s *source) blockEnd(start int) int {
	column := start - s.lineStart(start)
	end := s.lineEnd(start)
	for line := s.nextLine(start); line < len(s.text); line = s.nextLine(line) {
		first := s.skip(line, " \t")
		c := s.at(first)
		// A list may stand in the same column as its key, and so may a closing bracket.
		isItem := c == '-' && s.at(start) != '-' && strings.IndexByte(spaces, s.at(first+1)) >= 0
		switch {
		case first == s.lineEnd(line):
		case first-line > column, first-line == column && isItem, c == ']', c == '}':
			end = s.lineEnd(line)
		case c != '#':
			return end
		}
	}
	return end
}

// dashBefore returns the offset of the dash of the item at an offset, in a list whose dashes are in some column.
func (s *source) dashBefore(offset, column int) int {
	line := s.lineOf(offset)
	for line > 0 && (s.at(s.lines[line]+column) != '-' || s.lines[line]+column >= offset) {
		line--
	}
	return min(s.lines[line]+column, len(s.text))
}
