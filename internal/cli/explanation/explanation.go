// Package explanation puts what package explain has found into lines for a person.
package explanation

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/explain"
)

// Print writes each resource that the rule ran on, and then the others by the reason why it did not.
func Print(p terminal.Printer, resources []explain.Resource) {
	var reasons []string
	others := map[string][]string{}
	for _, resource := range resources {
		if resource.IsSelected || len(resource.Findings) > 0 {
			printResource(p, resource)
			continue
		}
		if others[resource.Selection] == nil {
			reasons = append(reasons, resource.Selection)
		}
		others[resource.Selection] = append(others[resource.Selection], nameOf(resource))
	}
	for _, reason := range reasons {
		p.Line(p.Paint(terminal.Dim, "not selected, as "),
			terminal.Escape(reason+": "+strings.Join(others[reason], ", ")))
	}
}

func nameOf(resource explain.Resource) string {
	return terminal.Joined("/", resource.Stack, cmp.Or(resource.ID, "the template as a whole"))
}

func printResource(p terminal.Printer, resource explain.Resource) {
	status := "pass"
	rising := []eval.Status{eval.StatusExempt, eval.StatusWarn, eval.StatusUnknown, eval.StatusFail, eval.StatusError}
	for _, each := range rising {
		if (eval.Decision{Findings: resource.Findings}).Count(each) > 0 {
			status = string(each)
		}
	}
	heading := terminal.Escape(nameOf(resource))
	if resource.Type != "" {
		heading += " (" + terminal.Escape(resource.Type) + ")"
	}
	if resource.ID != "" || len(resource.Findings) > 0 {
		heading += ": " + p.Coloured(status, status)
	}
	if resource.File != "" {
		heading = p.Strong(terminal.Position(resource.File, resource.Line, resource.Column)) + ": " + heading
	}
	p.Line(heading)
	p.Labelled("selected: ", resource.Selection)
	for _, step := range resource.Steps {
		margin := strings.Repeat("  ", step.Depth+1)
		place := step.File + ":" + strconv.Itoa(step.Line)
		p.Line(margin, terminal.Escape(place), " ", p.Paint(terminal.Bold, step.Outcome), ": ",
			terminal.Escape(step.Text))
		for _, value := range step.Values {
			text := value.Name + " is " + cmp.Or(value.Text, "not set")
			if value.Origin != "" {
				text += " (" + value.Origin + ")"
			}
			p.Line(margin, p.Paint(terminal.Dim, "| "), terminal.Escape(text))
		}
	}
	for _, f := range resource.Findings {
		p.Labelled(string(f.Status)+": ", terminal.Joined(": ", f.Path, f.Message))
		p.Labelled("exempt: ", f.Exemption)
	}
	p.Line()
}
