package guard

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

var label = regexp.MustCompile(`(?i)^\s*#+\s*(severity|link):\s*(\S+)\s*$`)

// readLabels takes a rule's severity and link from the comment lines just above it. Guard has no syntax for them,
// and a comment leaves the file valid for cfn-guard.
func readLabels(check *engine.Check, lines []string) {
	for above := check.Line - 2; above >= 0 && strings.HasPrefix(strings.TrimSpace(lines[above]), "#"); above-- {
		match := label.FindStringSubmatch(lines[above])
		switch {
		case match == nil:
		case strings.EqualFold(match[1], "link"):
			check.Link = match[2]
		case slices.Contains(engine.Severities, strings.ToLower(match[2])):
			check.Severity = strings.ToLower(match[2])
		default:
			message := fmt.Sprintf("severity takes one of %s, not %q", strings.Join(engine.Severities, ", "), match[2])
			check.Warnings = append(check.Warnings, lint.Warning{Line: above + 1, Message: message})
		}
	}
}
