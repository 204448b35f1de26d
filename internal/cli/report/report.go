package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Report is the result of one run.
type Report struct {
	eval.Decision
	// Loaded is the number of rules, whether or not they had anything to check.
	Loaded int
	// Settings is the settings file that was read, if any.
	Settings string
	// Rules describe the rules that findings name.
	Rules []eval.Rule
	// Command is the one that ran, such as "check", and Version is cfngate's.
	Command, Version string
	// Root is the folder from which SARIF and GitHub's annotations name files, and FromRoot gives a file's path from
	// there. Without them, files go by the names that findings have.
	Root     string
	FromRoot func(file string) string
	// Plan is the update that was checked, if it was one.
	Plan *Plan
	// Exemptions lists those that need attention. The Notes tell of them too.
	Exemptions []settings.Listed
	// GroupsWarnings has the text sum up, rule by rule, the findings that do not block, if those are many.
	GroupsWarnings bool
	// Summary replaces the sentence that counts resources, templates and rules.
	Summary string
	// Totals open the Report, and Tables follow its findings.
	Totals, Tables []terminal.Table
	// Passed lists what was checked without a finding, for JUnit.
	Passed []Case
	// Extra holds further members of the JSON object.
	Extra map[string]any
	// Own holds a command's replacements for the Renderers, by format.
	Own map[string]Renderer
}

// Case is one thing that was checked in a file or a stack.
type Case struct{ Suite, Name string }

// AddPassed lists the rules that checked one file or stack and found nothing.
func (r *Report) AddPassed(suite string, d eval.Decision) {
	found := map[string]bool{}
	for i := range d.Findings {
		found[d.Findings[i].Rule] = true
	}
	for _, rule := range d.Applied {
		if !found[rule] {
			r.Passed = append(r.Passed, Case{Suite: suite, Name: rule})
		}
	}
}

// Write renders the Report in the named format.
func (r Report) Write(w io.Writer, format string, style terminal.Style) error {
	if err := CheckFormat(format, Formats()); err != nil {
		return err
	}
	own := r.Own[format]
	if own != nil {
		return own(w, r, style)
	}
	return renderers[format](w, r, style)
}

func (r Report) title() string { return terminal.Joined(" ", "cfngate", r.Command) }

func (r Report) namer() func(file string) string {
	if r.FromRoot == nil {
		return func(file string) string { return file }
	}
	return r.FromRoot
}

func (r Report) summary() string {
	if r.Summary != "" {
		return r.Summary
	}
	resources := terminal.Counted(r.Resources, "resource")
	templates := terminal.Counted(r.Templates, "template")
	checked := fmt.Sprintf("Checked %s in %s with %d of %s",
		resources, templates, len(r.Applied), terminal.Counted(r.Loaded, "rule"))
	if r.Settings != "" {
		checked += ", as set in " + r.Settings
	}
	return checked + "."
}

// Renderer writes a Report in one format. A format without colour ignores the Style.
type Renderer func(io.Writer, Report, terminal.Style) error

var renderers = map[string]Renderer{
	"text":     Text,
	"json":     JSON,
	"sarif":    SARIF,
	"junit":    JUnit,
	"github":   GitHub,
	"markdown": Markdown,
	"html":     HTML,
}

// Formats lists the names that Write takes.
func Formats() []string { return slices.Sorted(maps.Keys(renderers)) }

// CheckFormat refuses a format that is not among those given.
func CheckFormat(format string, formats []string) error {
	if slices.Contains(formats, format) {
		return nil
	}
	suggestion := diag.Suggest(format, formats)
	return fmt.Errorf("unknown format %q, not one of %s%s", format, strings.Join(formats, ", "), suggestion)
}
