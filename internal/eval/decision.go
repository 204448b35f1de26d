package eval

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// Decision is the answer to a Request. The zero value does not allow.
type Decision struct {
	Outcome Outcome `json:"outcome"`
	// Findings are in order of file, position and rule.
	Findings []Finding `json:"findings"`
	// Templates and Resources count what was really checked.
	Templates int `json:"templates"`
	Resources int `json:"resources"`
	// Applied lists the rules that had something to check. The others were off, out of scope,
	// or about types that are not there.
	Applied []string `json:"applied"`
	// Parameters lists the parameters that the templates declare, nested stacks aside.
	Parameters []string `json:"-"`
	// MetExemptions indexes the settings' exemptions that name one of the findings, whether or not they could apply.
	MetExemptions []int `json:"-"`
	// Notes tell of settings that could not be applied, such as an expired exemption.
	Notes []string `json:"notes,omitempty"`
	// ExemptionNotes marks those of the Notes that are about one exemption, each with the same words for many.
	ExemptionNotes map[string]string `json:"-"`
	// HowToAsk says how to get an exemption, if the settings do and a finding that blocks could have one.
	HowToAsk string `json:"howToAsk,omitempty"`
	// Digest identifies the bundle that decided.
	Digest string `json:"digest,omitempty"`
	// AwaitsNames says that the settings could differ for a Hook event if its stack's alias and root were known.
	AwaitsNames bool `json:"-"`
	// AwaitsTags says that the stack's tags are not known, though a finding depends on them or records keep them.
	AwaitsTags bool `json:"-"`
}

// Allows reports whether the deployment may go on.
func (d Decision) Allows() bool { return d.Outcome == OutcomePass || d.Outcome == OutcomeWarn }

// Settle works the Outcome out again after findings have been changed. An error stays one.
func Settle(d *Decision) {
	if d.Outcome == "" || d.Outcome == OutcomeError {
		return
	}
	d.Outcome = OutcomePass
	for i := range d.Findings {
		d.Outcome = worse(d.Outcome, d.Findings[i].Outcome())
	}
}

// Count returns the number of findings with the given status.
func (d Decision) Count(status Status) int {
	count := 0
	for i := range d.Findings {
		if d.Findings[i].Status == status {
			count++
		}
	}
	return count
}

// Merge joins decisions, keeping their order. Nothing at all is an error, not a pass.
func Merge(decisions ...Decision) Decision {
	var merged Decision
	findings := 0
	for i := range decisions {
		findings += len(decisions[i].Findings)
	}
	merged.Findings = slices.Grow(merged.Findings, findings)
	for _, d := range decisions {
		merged.Outcome = worse(merged.Outcome, cmp.Or(d.Outcome, OutcomeError))
		merged.Findings = append(merged.Findings, d.Findings...)
		merged.Templates += d.Templates
		merged.Resources += d.Resources
		merged.Applied = append(merged.Applied, d.Applied...)
		merged.Parameters = append(merged.Parameters, d.Parameters...)
		merged.MetExemptions = append(merged.MetExemptions, d.MetExemptions...)
		merged.AwaitsTags = merged.AwaitsTags || d.AwaitsTags
		merged.Notes = append(merged.Notes, d.Notes...)
		if len(d.ExemptionNotes) > 0 && merged.ExemptionNotes == nil {
			merged.ExemptionNotes = map[string]string{}
		}
		maps.Copy(merged.ExemptionNotes, d.ExemptionNotes)
		merged.HowToAsk = cmp.Or(merged.HowToAsk, d.HowToAsk)
		merged.Digest = cmp.Or(merged.Digest, d.Digest)
	}
	merged.Outcome = cmp.Or(merged.Outcome, OutcomeError)
	merged.Applied = SortedSet(merged.Applied)
	merged.Parameters = SortedSet(merged.Parameters)
	merged.MetExemptions = SortedSet(merged.MetExemptions)
	merged.Notes = SortedSet(merged.Notes)
	return merged
}

// Failed returns the Decision that stands for an error, so that it can be reported beside the
// others. The file is used unless the error names its own.
func Failed(file string, err error) Decision {
	finding := Finding{File: file, Message: err.Error()}
	SetStatus(&finding, Basis{Error: true})
	if located, ok := errors.AsType[*diag.Error](err); ok {
		finding.File, finding.Message = cmp.Or(located.File, file), located.Message
		finding.Line, finding.Column = int(located.Pos.Line), int(located.Pos.Column)
	}
	return Decision{Outcome: OutcomeError, Findings: []Finding{finding}}
}

// SortedSet sorts values in place, and returns them without repeats.
func SortedSet[T cmp.Ordered](values []T) []T {
	slices.Sort(values)
	return slices.Compact(values)
}
