package policytest

import (
	"regexp"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// written returns a value as a YAML document of its own: the file's very lines where they can
// stand alone, and otherwise, as when it uses an anchor of another case, spelled afresh.
func (f *caseFile) written(field *cfn.Field) string {
	isValue := func(text string) bool {
		again, err := parse.Document([]byte(text))
		return err == nil && cfn.Same(again, field.Value)
	}
	if text := withoutAnchor(cut(f.lines, field)); isValue(text) {
		return text
	}
	if text := edit.YAML(field.Value, 2) + "\n"; isValue(text) {
		return text
	}
	return field.Value.JSON() + "\n"
}

// cut returns the lines from a field's value to the next that is indented no further than its key.
func cut(lines []string, field *cfn.Field) string {
	start := field.Value.Pos
	if start.Line < field.Pos.Line || int(start.Line) > len(lines) {
		return ""
	}
	first := []rune(strings.TrimRight(lines[start.Line-1], "\r"))
	kept := []string{string(first[min(int(start.Column)-1, len(first)):])}
	margin := int(start.Column) - 1
	if start.Line == field.Pos.Line {
		margin = int(field.Pos.Column) - 1
	}
	for _, line := range lines[start.Line:] {
		line = strings.TrimRight(line, "\r")
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if indent < int(field.Pos.Column) && indent < len(line) {
			break
		}
		kept = append(kept, line[min(indent, margin):])
	}
	return strings.TrimRight(strings.Join(kept, "\n"), "\n") + "\n"
}

var leadingAnchor = regexp.MustCompile(`^&\S+ *(?:\n( *))?`)

// withoutAnchor drops the name by which other cases use a value, and the indentation that came with it.
func withoutAnchor(text string) string {
	match := leadingAnchor.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	return strings.ReplaceAll(text[len(match[0]):], "\n"+match[1], "\n")
}
