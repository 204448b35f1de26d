package guard

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// wording makes the messages of one evaluation's failures, where the rule has none.
type wording struct {
	*encoding
	// rules is the text of the rule's file.
	rules []byte
	// texts holds the document's keys and strings, once they are needed.
	texts map[string]bool
}

var expectations = map[string]string{
	"Eq": "be ", "In": "be in ", "Gt": "be more than ", "Ge": "be at least ",
	"Lt": "be less than ", "Le": "be at most ",
	"Exists": "be set", "Empty": "be empty",
	"IsString": "be a string", "IsList": "be a list", "IsMap": "be a mapping",
	"IsBool": "be true or false", "IsInt": "be a whole number", "IsFloat": "be a fraction", "IsNull": "be null",
}

// describe words a failure whose rule has no message of its own.
func (w *wording) describe(f failure, path []string) string {
	name := "the value"
	for _, step := range slices.Backward(path) {
		if cfn.ParseNumber(step, cfn.Pos{}) == nil {
			name = step
			break
		}
	}
	f.Right = w.eachCounted(f.Right)
	expected := expectations[f.Operator]
	if len(f.Right) == 1 {
		expected += w.format(f.Right[0])
	} else if strings.HasSuffix(expected, " ") {
		expected += w.format(operand{List: append([]operand{}, f.Right...)})
	}
	if f.Negated {
		expected = "not " + expected
	}
	isLeft := func(o operand) bool { return w.format(o) == w.format(*f.Left) }
	switch {
	case f.Rule != "":
		return "rule " + f.Rule + " does not have the status that this rule needs"
	case f.Missing != nil && (f.Operator == "" || f.Operator == "Exists"):
		return name + " is missing"
	case f.Missing != nil:
		return name + " is missing, but must " + expected
	case f.Operator == "Empty" && f.Selection && f.Negated:
		return "nothing matches a selection that must not be empty"
	case f.Operator == "Empty" && f.Selection:
		return name + " matches a selection that must be empty"
	case f.Operator == "":
		return "a condition that must not hold does"
	case f.Operator == "Eq" && !f.Negated && f.Left != nil && slices.ContainsFunc(f.Right, isLeft):
		// Between two queries, Guard reports the value on the right.
		return name + " is " + w.format(*f.Left) + ", but must equal the value that it is compared with"
	case f.Left != nil && (f.Value == 0 || w.isComputed(f)):
		return name + " comes to " + w.format(*f.Left) + ", but must " + expected
	case f.Value == 0 || f.Operator == "Exists":
		return name + " must " + expected
	default:
		return name + " is " + formatNode(w.values[f.Value].node) + ", but must " + expected
	}
}

// shownItems is how many items of a list a message shows.
const shownItems = 8

// format writes the operand much as a rule would.
func (w *wording) format(o operand) string {
	switch {
	case o.Regex != nil:
		return "/" + *o.Regex + "/"
	case o.Range != nil:
		open := "(["[o.Range.Inclusive&includesLower]
		closed := ")]"[o.Range.Inclusive&includesUpper/includesUpper]
		return fmt.Sprintf("r%c%s,%s%c", open, o.Range.Lower, o.Range.Upper, closed)
	case o.List != nil:
		var items []string
		for _, item := range o.List[:min(len(o.List), shownItems)] {
			items = append(items, w.format(item))
		}
		if len(o.List) > shownItems {
			items = append(items, "...")
		}
		return "[" + strings.Join(items, ", ") + "]"
	case o.Map != nil:
		var fields []string
		for _, key := range slices.Sorted(maps.Keys(o.Map)) {
			fields = append(fields, key+": "+w.format(o.Map[key]))
		}
		return "{" + strings.Join(fields, ", ") + "}"
	case o.String != nil && !w.isWritten(*o.String):
		return computedText
	case o.Number != nil && o.Unknown == 0 && w.cutsNumbers() && !w.isWrittenNumber(string(o.Number)):
		return "a computed number"
	default:
		return formatNode(w.node(o))
	}
}

// maxShownText is the length past which a message describes a string and does not quote it.
// A part of it would not do, since masking knows secrets only whole.
const maxShownText = 200

func formatNode(node *cfn.Node) string {
	switch node.Kind {
	case cfn.Unknown:
		return cfn.Display(node.Symbolic.Parts)
	case cfn.List:
		return "a list of " + strconv.Itoa(len(node.Items))
	case cfn.Map:
		return "a mapping"
	case cfn.String:
		if len(node.Text) > maxShownText {
			return "a long text"
		}
		return "'" + node.Text + "'"
	default:
		return node.JSON()
	}
}
