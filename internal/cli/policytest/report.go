package policytest

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/report"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

// AsFindings returns a report.Report in which each test that did not pass is a finding. With all
// set, the text lists every test and every rule.
func (r Report) AsFindings(all bool) report.Report {
	out := report.Report{
		Decision: eval.Decision{Outcome: eval.Outcome(r.Status()), Notes: r.Notes},
		Summary:  "Tests: " + testCounts(r) + ".",
		Own: map[string]report.Renderer{
			"text": func(w io.Writer, _ report.Report, style terminal.Style) error {
				return r.WriteText(w, all, style)
			},
			"json": func(w io.Writer, _ report.Report, _ terminal.Style) error { return r.WriteJSON(w) },
		},
	}
	for _, test := range r.Results {
		name := cmp.Or(test.Name, "(the file)")
		switch test.Status {
		case StatusPass:
			out.Passed = append(out.Passed, report.Case{Suite: test.File, Name: name})
		case StatusSkip:
			out.Notes = append(out.Notes, terminal.Position(test.File, test.Line, 1)+": "+name+" was skipped")
		default:
			lines := []string{test.Message}
			for _, detail := range testDetails(&test) {
				lines = append(lines, detail[0]+detail[1])
			}
			finding := eval.Finding{Rule: name, File: test.File, Line: test.Line, Message: strings.Join(lines, "\n")}
			eval.SetStatus(&finding, eval.Basis{Error: test.Status == StatusError, Blocks: true})
			out.Findings = append(out.Findings, finding)
		}
	}
	if r.Coverage != nil {
		addCoverage(&out, r.Coverage)
	}
	return out
}

func addCoverage(r *report.Report, c *Coverage) {
	r.Summary += " " + coverageSummary(c)
	table := terminal.Table{Title: "Coverage", Columns: []string{"Rule", "File", "Seen"}}
	for _, rule := range c.Rules {
		table.Rows = append(table.Rows, []string{rule.ID, rule.File, coverageWords(rule)})
		if c.IsShort() && (!rule.Passed || !rule.Failed) {
			addFailure(r, eval.Finding{
				Rule:    "coverage of " + rule.ID,
				File:    rule.File,
				Line:    rule.Line,
				Message: rule.ID + " is " + coverageWords(rule),
			})
		}
	}
	r.Tables = append(r.Tables, table)
	if c.IsShort() && c.Total == 0 {
		addFailure(r, eval.Finding{Rule: "coverage", Message: coverageSummary(c)})
	}
}

func addFailure(r *report.Report, finding eval.Finding) {
	eval.SetStatus(&finding, eval.Basis{Blocks: true})
	r.Findings = append(r.Findings, finding)
}

func coverageWords(rule RuleCoverage) string {
	switch {
	case rule.Passed && rule.Failed:
		return "seen to pass and to fail"
	case rule.Passed:
		return "never seen to fail"
	case rule.Failed:
		return "never seen to pass"
	default:
		return "never seen to pass or to fail"
	}
}

func coverageSummary(c *Coverage) string {
	rules := terminal.Counted(c.Total, "rule")
	text := fmt.Sprintf("Coverage: %d of %s seen both to pass and to fail (%v%%)", c.Covered, rules, c.Percent)
	if c.IsShort() {
		text += fmt.Sprintf(", below the threshold of %v%%", c.Threshold)
	}
	return text + "."
}

func testCounts(r Report) string {
	counts := fmt.Sprintf("%d passed, %d failed", r.Count(StatusPass), r.Count(StatusFail))
	broken := r.Count(StatusError)
	if broken > 0 {
		counts += ", " + terminal.Counted(broken, "error")
	}
	skipped := r.Count(StatusSkip)
	if skipped > 0 {
		counts += fmt.Sprintf(", %d skipped", skipped)
	}
	return counts
}

// testDetails returns labelled lines.
func testDetails(t *Result) (details [][2]string) {
	for _, text := range t.Expected {
		details = append(details, [2]string{"expected: ", text})
	}
	for _, text := range t.Actual {
		details = append(details, [2]string{"actual:   ", text})
	}
	for _, line := range t.Explanation {
		details = append(details, [2]string{"why:      ", line})
	}
	for line := range strings.Lines(t.Output) {
		details = append(details, [2]string{"printed:  ", strings.TrimRight(line, "\r\n")})
	}
	return details
}

// WriteText writes the tests that did not pass and the rules that are not covered, or with all set
// every one, and then a summary.
func (r Report) WriteText(w io.Writer, all bool, style terminal.Style) error {
	p := terminal.NewPrinter(w, style)
	for i := range r.Results {
		if all || r.Results[i].Status != StatusPass {
			printTestResult(p, &r.Results[i])
		}
	}
	p.Notes(r.Notes)
	if r.Coverage != nil {
		for _, rule := range r.Coverage.Rules {
			if all || !rule.Passed || !rule.Failed {
				position := terminal.Position(rule.File, rule.Line, 1)
				p.Line(p.Strong(position), ": ", terminal.Escape(rule.ID), " is ", coverageWords(rule))
			}
		}
		p.Line(coverageSummary(r.Coverage))
	}
	outcome := string(r.Status())
	p.Line("Outcome: ", p.Coloured(outcome, outcome), " (", testCounts(r), ")")
	return p.Flush()
}

func printTestResult(p terminal.Printer, t *Result) {
	status := string(t.Status)
	position := terminal.Position(t.File, t.Line, 1)
	name := strings.TrimRight(" "+terminal.Escape(t.Name), " ")
	p.Line(p.Strong(position), ": ", p.Coloured(status, status), name)
	indent := "  "
	for line := range strings.Lines(t.Message) {
		p.Line(indent, terminal.Escape(strings.TrimSpace(line)))
		indent = "  > "
	}
	for _, detail := range testDetails(t) {
		p.Labelled(detail[0], detail[1])
	}
	if cmp.Or(t.Message, t.Output) != "" {
		p.Line()
	}
}

// WriteJSON writes the counts and every result as one object.
func (r Report) WriteJSON(w io.Writer) error {
	return terminal.WriteJSON(w, struct {
		Outcome  Status    `json:"outcome"`
		Passed   int       `json:"passed"`
		Failed   int       `json:"failed"`
		Errors   int       `json:"errors"`
		Skipped  int       `json:"skipped"`
		Tests    []Result  `json:"tests"`
		Coverage *Coverage `json:"coverage,omitempty"`
		Notes    []string  `json:"notes,omitempty"`
	}{
		r.Status(), r.Count(StatusPass), r.Count(StatusFail), r.Count(StatusError), r.Count(StatusSkip),
		r.Results, r.Coverage, r.Notes,
	})
}
