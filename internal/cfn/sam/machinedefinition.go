package sam

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// definitionWriter writes a state machine's definition as SAM does: as JSON in ASCII with sorted keys
// and an indent of four, and with a numbered placeholder for each function.
type definitionWriter struct {
	strings.Builder
	substitutions object
	isIncomplete  bool
}

// inlineDefinition returns the text of a definition, and the functions that its placeholders stand for.
func inlineDefinition(s *settings, definition *cfn.Field) object {
	w := &definitionWriter{substitutions: object{}}
	w.write(definition.Value, 0)
	if w.isIncomplete || !isMapping(definition.Value) {
		return object{
			"DefinitionString":        unknown("the definition of "+s.name, definition.Pos, definition.Value),
			"DefinitionSubstitutions": unknown("the substitutions of "+s.name, definition.Pos, s.node),
		}
	}
	var lines list
	for line := range strings.SplitSeq(w.String(), "\n") {
		lines = append(lines, line)
	}
	properties := object{"DefinitionString": inPlaceOf(definition, object{"Fn::Join": list{"\n", lines}})}
	if len(w.substitutions) > 0 {
		properties["DefinitionSubstitutions"] = s.extend(s.get("DefinitionSubstitutions"), w.substitutions)
	}
	return properties
}

func (w *definitionWriter) write(value *cfn.Node, depth int) {
	switch {
	case value.Is(cfn.Unknown) || isLeftToMacro(value):
		w.isIncomplete = true
	case intrinsic.IsCall(value):
		name := "definition_substitution_" + strconv.Itoa(len(w.substitutions)+1)
		w.substitutions[name] = value
		w.quote("${" + name + "}")
	case value.Is(cfn.String):
		w.quote(value.Text)
	case len(value.Items) > 0:
		w.block("[]", len(value.Items), depth, func(i int) { w.write(value.Items[i], depth+1) })
	case len(value.Fields) > 0:
		fields := slices.SortedFunc(slices.Values(value.Fields), byKey)
		w.block("{}", len(fields), depth, func(i int) {
			w.quote(fields[i].Key)
			w.WriteString(": ")
			w.write(fields[i].Value, depth+1)
		})
	default:
		w.WriteString(value.JSON())
	}
}

func (w *definitionWriter) block(brackets string, entries, depth int, entry func(int)) {
	const indent = "    "
	separator := brackets[:1]
	for i := range entries {
		w.WriteString(separator + "\n" + strings.Repeat(indent, depth+1))
		entry(i)
		separator = ","
	}
	w.WriteString("\n" + strings.Repeat(indent, depth) + brackets[1:])
}

func (w *definitionWriter) quote(text string) {
	w.WriteString(asciiOnly(cfn.NewString(text, cfn.Pos{}).JSON()))
}
