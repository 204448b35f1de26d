package report

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
)

// statuses are in the order in which summaries count them.
var statuses = []eval.Status{
	eval.StatusError, eval.StatusFail, eval.StatusUnknown, eval.StatusWarn, eval.StatusExempt,
}

func blocks(f *eval.Finding) bool { return !eval.Decision{Outcome: f.Outcome()}.Allows() }

// explained returns the findings, and one more if none of them shows why the run did not pass.
func (r Report) explained() []eval.Finding {
	if r.Allows() || slices.ContainsFunc(r.Findings, func(f eval.Finding) bool { return blocks(&f) }) {
		return r.Findings
	}
	reason := eval.Finding{Message: terminal.Joined("\n", append([]string{r.summary()}, r.Notes...)...)}
	outcome := eval.Outcome(r.outcome())
	eval.SetStatus(&reason, eval.Basis{
		Error:     outcome == eval.OutcomeError,
		Undecided: outcome == eval.OutcomeUnknown,
		Blocks:    true,
	})
	return append(slices.Clip(r.Findings), reason)
}

func (r Report) outcome() string { return string(cmp.Or(r.Outcome, eval.OutcomeError)) }

// worstFirst orders the findings for a reader who may see only the first few.
func (r Report) worstFirst() []*eval.Finding {
	findings := r.explained()
	sorted := make([]*eval.Finding, len(findings))
	for i := range findings {
		sorted[i] = &findings[i]
	}
	slices.SortStableFunc(sorted, func(a, b *eval.Finding) int { return rank(a) - rank(b) })
	return sorted
}

func rank(f *eval.Finding) int {
	status := slices.Index(statuses, f.Status)
	switch {
	case f.Baselined:
		status = len(statuses)
	case f.Advisory:
		status = slices.Index(statuses, eval.StatusWarn)
	}
	return status*(len(engine.Severities)+1) - slices.Index(engine.Severities, f.Severity) // an unlisted one comes last
}

// withoutBaselined is for the formats that would bury a new finding among the accepted ones.
func withoutBaselined(findings []*eval.Finding) []*eval.Finding {
	return slices.DeleteFunc(findings, func(f *eval.Finding) bool { return f.Baselined })
}

// counts is "1 error, 2 fail".
func (r Report) counts() string {
	var counts []string
	for _, status := range statuses {
		count := r.Count(status)
		if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, status))
		}
	}
	if counts == nil && r.Outcome != eval.OutcomePass { // a filter hides them
		return "no findings shown"
	}
	return cmp.Or(strings.Join(counts, ", "), "no findings")
}

// StackLabel is how a Report names a deployed stack.
func StackLabel(account, region, stack string) string {
	return terminal.Joined(" ", account, region, stack)
}

// deployment names the deployed stack of a finding, if it has one.
func deployment(f *eval.Finding) string { return StackLabel(f.Account, f.Region, f.StackName) }

// resourceName leads through nested stacks.
func resourceName(f *eval.Finding) string { return terminal.Joined("/", f.Stack, f.Resource) }

func remarks(f *eval.Finding) string {
	if f.Status == eval.StatusUnknown && f.Advisory {
		return terminal.Joined(", ", f.Severity, "does not block")
	}
	return f.Severity
}

var statusLeads = map[eval.Status]string{
	eval.StatusUnknown: "Could not be decided",
	eval.StatusError:   "Could not be checked",
}

// sentence is the message with its subject, and with the status where a level such as "error" would not tell it.
func sentence(f *eval.Finding) string {
	lead := statusLeads[f.Status]
	subject := terminal.Joined(" ", deployment(f), resourceName(f), f.Path)
	return terminal.EscapeLines(terminal.Joined(": ", lead, subject, f.Message))
}

// webLink returns a policy's link if it leads to a web page, with all that could end it in markup encoded.
func webLink(link string) string {
	parsed, err := url.Parse(link)
	if err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		return ""
	}
	var out strings.Builder
	for _, b := range []byte(parsed.String()) {
		if b <= ' ' || b > '~' || strings.IndexByte("\"'()<>[\\]^`{|}", b) >= 0 {
			fmt.Fprintf(&out, "%%%02X", b)
		} else {
			out.WriteByte(b)
		}
	}
	if _, err := url.Parse(out.String()); err != nil { // a host cannot be encoded
		return ""
	}
	return out.String()
}

// place is where a reader can mend a finding: in the code that generated the template, if that is known.
func place(f *eval.Finding) eval.Source {
	return cmp.Or(f.Source, eval.Source{File: f.File, Line: f.Line, Column: f.Column})
}

func position(at eval.Source) string { return terminal.Position(at.File, at.Line, at.Column) }

// inTemplate is the position in the template, where that is not the finding's place.
func inTemplate(f *eval.Finding) string {
	if f.Source.File == "" {
		return ""
	}
	return terminal.Position(f.File, f.Line, f.Column)
}

// acknowledgement tells of one that has not exempted the finding.
func acknowledgement(f *eval.Finding) string {
	if f.Acknowledged == "" || f.Status == eval.StatusExempt {
		return ""
	}
	return f.Acknowledged + " (the Hook never sees an acknowledgement, so it changes nothing here)"
}

func suggestion(f *eval.Finding) string {
	return terminal.Prefixed("add this to the exemptions in cfngate.yaml: - ", f.SuggestedExemption)
}

// advice is what follows the message where a format has only plain text.
func advice(f *eval.Finding) string {
	return terminal.Joined("\n",
		terminal.Prefixed("Construct: ", terminal.Escape(f.Construct)),
		terminal.Prefixed("Acknowledged: ", terminal.Escape(acknowledgement(f))),
		terminal.Prefixed("To exempt it: ", terminal.Escape(suggestion(f))),
		terminal.Prefixed("Fix: ", terminal.Escape(f.Fix)))
}
