package refactor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

func (c *comparison) checkSections(before, after *member) {
	var was *cfn.Node
	fix := "a refactor cannot give these to a stack that it creates: first deploy " + after.name +
		" with them and a placeholder resource"
	if before != nil {
		was = before.Written
		fix = separateUpdate
	}
	for _, section := range []string{"Parameters", "Conditions", "Mappings"} {
		edits, pos := sectionEdits(was.Get(section), after.Written.Get(section))
		if section == "Parameters" && before != nil {
			for _, name := range slices.Sorted(maps.Keys(after.template.Inputs.Parameters)) {
				if !after.isNested() && was.Get(section).Get(name) != nil && hasNewValue(name, before, after) {
					edits = append(edits, name+" is given another value")
				}
			}
		}
		if len(edits) > 0 {
			c.add(Obstacle{
				Limit: Sections, Certain: true, Position: after.at(pos), Fix: fix,
				Message: "the " + section + " of stack " + after.name + " change: " + strings.Join(edits, ", "),
			})
		}
	}
}

// sectionEdits lists the edits to a section, and the position of the first that the new section shows.
func sectionEdits(before, after *cfn.Node) (edits []string, first cfn.Pos) {
	for _, entry := range after.Entries() {
		was := before.Get(entry.Key)
		switch {
		case was == nil:
			edits = append(edits, entry.Key+" is added")
		case !cfn.Same(was, entry.Value):
			edits = append(edits, entry.Key+" is edited")
		default:
			continue
		}
		first = cmp.Or(first, entry.Pos)
	}
	for _, entry := range before.Entries() {
		if after.Get(entry.Key) == nil {
			edits = append(edits, entry.Key+" is removed")
		}
	}
	return edits, first
}

func hasNewValue(parameter string, before, after *member) bool {
	value, isGiven := before.template.Inputs.Parameters[parameter]
	fallback := before.Written.Get("Parameters").Get(parameter).Get("Default")
	if !isGiven && fallback != nil {
		value = strings.Join(fallback.Texts(), ",")
		isGiven = true
	}
	return isGiven && value != after.template.Inputs.Parameters[parameter]
}
