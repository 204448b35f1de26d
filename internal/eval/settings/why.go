package settings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/bundles"
)

// Why says how the rule runs on resources of a type, or that it does not, and which settings decide that.
// file is the name of the settings.
func (r *Rule) Why(scope Scope, resourceType, file string) string {
	if scope.IsOneResource() && r.Reads.StackScoped {
		return "it is stack-scoped, and this event shows one resource"
	}
	var lines struct{ mode, with int }
	var undecided []string
	for _, entry := range r.Entries {
		result, _ := scope.matchEntry(entry, r.organization)
		switch result = min(result, matchFact(entry.Types, resourceType)); {
		case entry.Line == 0: // a test's own
		case result == indeterminate:
			undecided = append(undecided,
				fmt.Sprintf("; %s:%d may apply too, so it can only tighten that", file, entry.Line))
		case result == fullMatch && entry.Mode != "":
			lines.mode = entry.Line
		}
		if result == fullMatch && len(entry.With) > 0 {
			lines.with = entry.Line
		}
	}
	mode := bundles.Off
	for _, effective := range r.In(scope, resourceType) {
		mode = Stricter(mode, effective.Mode)
	}
	text := "its mode is " + string(mode) + " by default"
	switch operation := string(scope.Operation); {
	case mode == bundles.Off && !slices.Contains(r.Operations, operation):
		return "it does not ask for " + strings.ToLower(operation) + " operations"
	case lines.mode > 0:
		text = fmt.Sprintf("its mode is %s by %s:%d", mode, file, lines.mode)
	}
	if lines.with > 0 && mode != bundles.Off {
		text += fmt.Sprintf(", with parameters from %s:%d", file, lines.with)
	}
	return text + strings.Join(undecided, "")
}
