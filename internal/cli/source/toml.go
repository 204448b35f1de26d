package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// parseTOML returns a document in which each value is placed at the start of its key's line.
// The library's messages may quote the file, so they are not passed on.
func parseTOML(text []byte) (*cfn.Node, error) {
	lines, err := linesOfKeys(text) // first, since it refuses what is too deep to decode
	if err != nil {
		return nil, err
	}
	var document map[string]any
	if err := toml.Unmarshal(text, &document); err != nil {
		invalid := diag.Errorf(cfn.Pos{}, "invalid TOML; check the quotes, commas and brackets")
		// The library has no type for this error.
		if strings.Contains(err.Error(), " already ") {
			invalid.Message = "invalid TOML: this key or table is given twice"
		}
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := located.Position()
			invalid.Pos = cfn.Pos{Line: int32(line), Column: int32(column)}
		}
		return nil, invalid
	}
	return lines.node(document, cfn.Pos{Line: 1, Column: 1}), nil
}

// keyLines is a tree of keys, with the line on which each is given a value or opened as a table.
type keyLines struct {
	line  int32
	depth int
	below map[string]*keyLines
}

func (l *keyLines) child(key string) *keyLines {
	if l.below == nil {
		l.below = map[string]*keyLines{}
	}
	if l.below[key] == nil {
		l.below[key] = &keyLines{depth: l.depth + 1}
	}
	return l.below[key]
}

// linesOfKeys reads as far as the text is valid. It fails only at the limit of depth.
func linesOfKeys(text []byte) (*keyLines, error) {
	root := &keyLines{}
	var parser unstable.Parser
	parser.Reset(text)
	table := root
	line := int32(1)
	counted := uint32(0)
	for parser.NextExpression() {
		expression := parser.Expression()
		at := root
		if expression.Kind == unstable.KeyValue {
			at = table
		}
		isTooDeep := exceeds(expression, parse.MaxDepth-at.depth)
		for keys := expression.Key(); keys.Next(); {
			key := keys.Node()
			line += int32(bytes.Count(text[counted:key.Raw.Offset], []byte("\n")))
			counted = key.Raw.Offset
			if isTooDeep {
				pos := cfn.Pos{Line: line, Column: 1}
				return nil, diag.Errorf(pos, "values are nested deeper than the limit of %d", parse.MaxDepth)
			}
			at = at.child(string(key.Data))
		}
		at.line = line
		if expression.Kind != unstable.KeyValue {
			table = at
		}
	}
	return root, nil
}

// exceeds reports whether the dotted keys and the arrays in a piece of TOML nest deeper than some levels.
func exceeds(piece *unstable.Node, levels int) bool {
	if piece.Kind == unstable.Array {
		levels--
	}
	for children := piece.Children(); children.Next(); {
		if children.Node().Kind == unstable.Key {
			levels--
		}
	}
	for children := piece.Children(); levels >= 0 && children.Next(); {
		if exceeds(children.Node(), levels) {
			return true
		}
	}
	return levels < 0
}

func (l *keyLines) node(value any, pos cfn.Pos) *cfn.Node {
	pos.Line = cmp.Or(l.line, pos.Line)
	switch value := value.(type) {
	case map[string]any:
		table := cfn.NewMap(pos)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			child := l.child(key).node(value[key], pos)
			table.Fields = append(table.Fields, cfn.Field{Key: key, Pos: child.Pos, Value: child})
		}
		return table
	case []any:
		list := cfn.NewList(pos)
		for _, item := range value {
			list.Items = append(list.Items, l.node(item, pos))
		}
		return list
	case bool:
		return cfn.NewBool(value, pos)
	case float64:
		// As an engine version, 8.0 is not 8.
		text := strconv.FormatFloat(value, 'f', -1, 64)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return cfn.NewString(text, pos)
	default:
		return cfn.NewString(fmt.Sprint(value), pos)
	}
}
