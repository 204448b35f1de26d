package report

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.js
	pageScript string
)

// Page writes HTML. It does without html/template, which would stop the linker from dropping unused methods.
type Page struct{ terminal.Printer }

// Put is Printf in which every string argument is text, never markup.
func (p Page) Put(markup string, values ...any) {
	for i, value := range values {
		if text, isText := value.(string); isText {
			values[i] = html.EscapeString(terminal.EscapeLines(text))
		}
	}
	_, _ = fmt.Fprintf(p, markup, values...) // Flush returns the first error
}

// putIf writes nothing for an empty text.
func (p Page) putIf(markup, text string) {
	if text != "" {
		p.Put(markup, text)
	}
}

// HTML writes one page that loads nothing else. All of it can be read without its script, which only filters.
func HTML(w io.Writer, r Report, _ terminal.Style) error {
	p := Page{terminal.NewPrinter(w, terminal.Style{})}
	findings := r.worstFirst()
	p.head(r)
	p.Put(`<body><header class="%s"><div><p class="tool">%s</p>`, r.outcome(), r.title())
	p.Put("<h1>%s</h1>", verdicts[r.outcome()])
	p.Put("<p><b>%s.</b> %s</p></div></header>\n<main>\n", terminal.Capitalized(r.counts()), r.summary())
	byRule := worstGroups(findings, ruleOf)
	if r.Totals == nil && len(findings) > 1 {
		p.Put(`<div class="totals">`)
		p.table(totalsOf("By rule", "Rule", byRule))
		p.table(totalsOf("By stack", "Stack", worstGroups(findings, stackOf)))
		p.Put("</div>\n")
	}
	p.notes(r.Notes)
	if r.Plan != nil {
		p.plan(r.Plan)
	}
	for _, table := range slices.Concat(r.Totals, r.Tables) {
		p.table(table)
	}
	if len(findings) > 0 {
		p.findings(findings, byRule, r.Rules)
	}
	tool := terminal.Joined(" ", "cfngate", r.Version)
	digest := terminal.Prefixed("policies ", r.Digest)
	p.Put("</main>\n<footer>%s</footer></body></html>\n", terminal.Joined(" · ", tool, digest))
	return p.Flush()
}

var verdicts = map[string]string{
	"pass":    "Passed",
	"warn":    "Passed with warnings",
	"unknown": "Could not be decided",
	"fail":    "Failed",
	"error":   "Error: the check is not complete",
}

func (p Page) head(r Report) {
	// A browser reads CRLF as LF before it takes the hash, and Git may have checked these files out with CRLF.
	style := strings.ReplaceAll(pageStyle, "\r", "")
	script := strings.ReplaceAll(pageScript, "\r", "")
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	const policy = "default-src 'none'; style-src 'sha256-%s'; script-src 'sha256-%s'; base-uri 'none'; " +
		"form-action 'none'"
	p.Put("<!doctype html>\n" + `<html lang="en"><head><meta charset="utf-8">` + "\n")
	p.Put(`<meta http-equiv="Content-Security-Policy" content="`+policy+`">`+"\n", hash(style), hash(script))
	p.Put(`<meta name="viewport" content="width=device-width, initial-scale=1">` + "\n")
	p.Put("<title>%s: %s</title>\n", r.title(), r.outcome())
	_, _ = p.WriteString("<style>" + style + "</style>\n<script>" + script + "</script></head>\n")
}

func (p Page) notes(notes []string) {
	if len(notes) == 0 {
		return
	}
	p.Put(`<ul class="notes">`)
	for _, note := range notes {
		p.Put("<li>%s</li>\n", note)
	}
	p.Put("</ul>\n")
}

func (p Page) table(t terminal.Table) {
	p.Put("<section><h2>%s</h2>\n", t.Title)
	if len(t.Rows) == 0 {
		p.Put("<p class=\"quiet\">None.</p></section>\n")
		return
	}
	p.Put(`<div class="sheet" tabindex="0"><table><thead><tr>`)
	for _, column := range t.Columns {
		p.Put("<th>%s</th>", column)
	}
	p.Put("</tr></thead><tbody>\n")
	for _, row := range t.Rows {
		p.Put("<tr>")
		for _, cell := range row {
			p.Put("<td>%s</td>", cell)
		}
		p.Put("</tr>\n")
	}
	p.Put("</tbody></table></div></section>\n")
}

func (p Page) plan(plan *Plan) {
	p.Put(`<section id="plan"><h2>Plan</h2><p>%s</p>`, plan.Counts)
	p.putIf(`<p class="danger fail">%s</p>`, strings.Join(plan.Dangers, " "))
	if len(plan.Rows) > 0 {
		p.Put(`<div class="sheet" tabindex="0"><table>`)
		p.Put("<thead><tr><th>Change</th><th>Resource</th><th>Details</th></tr></thead><tbody>\n")
		for _, row := range plan.Rows {
			p.planRow(row)
		}
		p.Put("</tbody></table></div>\n")
	}
	if plan.DrawGraph != nil {
		plan.DrawGraph(p)
	}
	p.notes(plan.Notes)
	p.Put("</section>\n")
}

func (p Page) planRow(row PlanRow) {
	details := make([]string, len(row.Details))
	for i, line := range row.Details {
		details[i] = strings.TrimPrefix(line, "  ")
	}
	p.Put(`<tr><td><span class="badge %s">%s</span></td>`, row.Colour, row.Verb)
	p.Put(`<td><b>%s</b><div class="quiet">%s</div></td>`, row.Name, terminal.Joined("\n", row.Kind, row.Position))
	p.Put("<td>%s</td></tr>\n", terminal.Joined("\n", details...))
}

func (p Page) findings(findings []*eval.Finding, byRule []group, rules []eval.Rule) {
	titles := map[string]string{}
	for _, rule := range rules {
		titles[rule.ID] = rule.Title
	}
	p.Put(`<section id="findings"><h2>Findings</h2>`)
	p.filters(findings)
	open := ""
	if len(findings) <= fewFindings {
		open = " open"
	}
	for _, each := range byRule {
		worst := each.findings[0]
		p.Put(`<details%s><summary class="%[2]s"><span class="badge">%[2]s</span>`, open, string(worst.Status))
		p.Put(` <span>%s</span> <small>%s</small> <b>%d</b></summary>`,
			each.name, titles[worst.Rule], len(each.findings))
		for _, f := range each.findings {
			p.finding(f, titles[f.Rule])
		}
		p.Put("</details>\n")
	}
	p.Put(`<p id="nothing" class="quiet" hidden>No finding matches these filters.</p></section>` + "\n")
}

// none stands in a filter for a finding with no rule or severity.
const none = "(none)"

func (p Page) filters(findings []*eval.Finding) {
	byStatus := map[eval.Status]int{}
	bySeverity := map[string]int{}
	byRule := map[string]int{}
	for _, f := range findings {
		byStatus[f.Status]++
		bySeverity[cmp.Or(f.Severity, none)]++
		byRule[cmp.Or(f.Rule, none)]++
	}
	p.Put(`<form id="filters" autocomplete="off"><fieldset aria-label="Status">`)
	for _, status := range statuses {
		count := byStatus[status]
		name := string(status)
		if count > 0 {
			p.Put(`<label class="%[1]s"><input type="checkbox" name="status" value="%[1]s" checked>`, name)
			p.Put(" %s <b>%d</b></label>", name, count)
		}
	}
	p.Put("</fieldset>\n")
	p.choice("severity", "Any severity", bySeverity, func(a, b string) int {
		return cmp.Or(rank(&eval.Finding{Severity: a})-rank(&eval.Finding{Severity: b}), strings.Compare(a, b))
	})
	p.choice("rule", "Any rule", byRule, strings.Compare)
	p.Put(`<input type="search" name="text" aria-label="Search" placeholder="Search">`)
	p.Put(`<output id="count"></output></form>` + "\n")
}

func (p Page) choice(name, anything string, counts map[string]int, order func(a, b string) int) {
	p.Put(`<select name="%[1]s" aria-label="%[1]s"><option value="">%s</option>`, name, anything)
	for _, value := range slices.SortedFunc(maps.Keys(counts), order) {
		p.Put(`<option value="%[1]s">%[1]s (%d)</option>`, value, counts[value])
	}
	p.Put("</select>\n")
}

func (p Page) finding(f *eval.Finding, title string) {
	p.Put(`<article class="%[1]s" data-status="%[1]s" data-severity="%s" data-rule="%s">`,
		string(f.Status), cmp.Or(f.Severity, none), cmp.Or(f.Rule, none))
	p.Put(`<h3><span class="badge">%s</span>`, string(f.Status))
	p.putIf(` <span>%s</span>`, f.Rule)
	p.putIf(` <small>%s</small>`, terminal.Joined(" · ", remarks(f), title))
	p.putIf(` <a href="%s" rel="noreferrer">Documentation</a>`, webLink(f.Link))
	p.Put(`</h3><p class="message">%s</p>`, f.Message)
	p.Put(`<p class="where">`)
	p.putIf(`<b>%s</b> `, resourceName(f))
	construct := terminal.Prefixed("construct ", f.Construct)
	deployed := terminal.Prefixed("deployed in ", deployment(f))
	for _, fact := range []string{f.Type, f.Path, construct, position(f.Source), deployed} {
		p.putIf(`<span>%s</span> `, fact)
	}
	p.Put("</p>")
	p.source(f)
	p.putIf(`<p class="advice"><b>Exempt:</b> %s</p>`, f.Exemption)
	p.putIf(`<p class="advice"><b>Acknowledged:</b> %s</p>`, acknowledgement(f))
	p.putIf(`<p class="advice"><b>To exempt it:</b> %s</p>`, suggestion(f))
	p.putIf(`<p class="advice"><b>Fix:</b> %s</p>`, f.Fix)
	p.Put("</article>\n")
}

// source shows the line, marked from the finding's column on.
func (p Page) source(f *eval.Finding) {
	before, after := splitExcerpt(f)
	if f.File == "" && before+after == "" {
		return
	}
	p.Put("<figure>")
	p.putIf("<figcaption>%s</figcaption>", terminal.Position(f.File, f.Line, f.Column))
	if before+after != "" {
		// Put would trim the space before the mark.
		_, _ = fmt.Fprintf(p, "<pre><i>%d</i>%s<mark>%s</mark></pre>",
			f.Line, html.EscapeString(before), html.EscapeString(after))
	}
	p.Put("</figure>")
}
