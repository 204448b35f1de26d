package report

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

// Text writes the Report for a person: findings, notes, then a summary.
func Text(w io.Writer, r Report, style terminal.Style) error {
	p := terminal.NewPrinter(w, style)
	for _, table := range r.Totals {
		p.Table(table)
	}
	warnings := slices.DeleteFunc(withoutBaselined(r.worstFirst()), blocks)
	areGrouped := r.GroupsWarnings && len(warnings) > fewFindings
	if areGrouped {
		printGroups(p, warnings)
	}
	for i := range r.Findings {
		if f := &r.Findings[i]; !f.Baselined && (blocks(f) || !areGrouped) {
			printFinding(p, f)
			p.Line()
		}
	}
	for _, table := range r.Tables {
		p.Table(table)
	}
	p.Notes(r.Notes)
	if areGrouped {
		p.Notes([]string{"what does not block is grouped by rule; --all-warnings prints each finding in full"})
	}
	printSummary(p, r)
	return p.Flush()
}

// shownPlaces is how many findings of a group are named.
const shownPlaces = 2

// printGroups comes before the failures, so that those are what a terminal still shows at the end.
func printGroups(p terminal.Printer, findings []*eval.Finding) {
	statusAndRule := func(f *eval.Finding) string { return string(f.Status) + " " + f.Rule }
	for _, each := range worstGroups(findings, statusAndRule) {
		first := each.findings[0]
		status := string(first.Status)
		p.Line(p.Coloured(status, status), " ", p.Strong(first.Rule), " (", terminal.Escape(remarks(first)), "): ",
			terminal.Counted(len(each.findings), "finding"))
		for _, f := range each.findings[:min(len(each.findings), shownPlaces)] {
			message, _, _ := strings.Cut(strings.TrimSpace(f.Message), "\n")
			p.Line("  ", terminal.Escape(terminal.Joined(": ", position(place(f)), resourceName(f), message)))
		}
		p.Labelled("fix: ", first.Fix)
	}
	p.Line()
}

func printFinding(p terminal.Printer, f *eval.Finding) {
	heading := p.Coloured(string(f.Status), string(f.Status))
	if f.File != "" {
		heading = p.Strong(position(place(f))) + ": " + heading
	}
	if f.Rule != "" {
		heading += " " + p.Strong(f.Rule)
	}
	remarks := remarks(f)
	if remarks != "" {
		heading += " (" + terminal.Escape(remarks) + ")"
	}
	p.Line(heading)

	subject := f.Resource
	if f.Type != "" {
		subject += " (" + f.Type + ")"
	}
	subject = strings.TrimSpace(subject + " " + f.Path)
	if subject != "" {
		p.Line("  ", terminal.Escape(subject))
	}
	p.Labelled("deployed in: ", deployment(f))
	p.Labelled("stack: ", f.Stack)
	p.Labelled("construct: ", f.Construct)
	// The mark keeps a further line from passing for a finding, or for a command in a CI log.
	indent := "  "
	for line := range strings.Lines(f.Message) {
		p.Line(indent, terminal.Escape(strings.TrimSpace(line)))
		indent = "  > "
	}
	p.Labelled("template: ", inTemplate(f))
	printExcerpt(p, f)
	p.Labelled("acknowledged: ", acknowledgement(f))
	p.Labelled("exempt: ", f.Exemption)
	p.Labelled("to exempt it: ", suggestion(f))
	p.Labelled("fix: ", f.Fix)
	p.Labelled("see: ", f.Link)
}

// splitExcerpt returns the source line without its indentation, escaped, and cut at the finding's column.
func splitExcerpt(f *eval.Finding) (before, after string) {
	line := []rune(strings.TrimRight(strings.ReplaceAll(f.Excerpt, "\t", " "), " \r"))
	column := min(max(f.ExcerptColumn-1, 0), len(line))
	return terminal.Escape(strings.TrimLeft(string(line[:column]), " ")), terminal.Escape(string(line[column:]))
}

func printExcerpt(p terminal.Printer, f *eval.Finding) {
	before, after := splitExcerpt(f)
	if before+after == "" {
		return
	}
	number := strconv.Itoa(f.Line)
	p.Line("  ", p.Paint(terminal.Dim, number+" | "), before, after)
	if f.ExcerptColumn > 0 {
		gutter := p.Paint(terminal.Dim, strings.Repeat(" ", len(number))+" | ")
		caret := p.Coloured(string(f.Status), "^")
		p.Line("  ", gutter, strings.Repeat(" ", terminal.Width(before)), caret)
	}
}

func printSummary(p terminal.Printer, r Report) {
	p.Line(terminal.Escape(r.summary()))
	p.Line("Outcome: ", p.Coloured(r.outcome(), r.outcome()), " (", r.counts(), ")")
}
