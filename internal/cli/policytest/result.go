package policytest

import (
	"errors"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

// Kind is the form in which a test is written.
type Kind string

// The kinds of test.
const (
	KindCase  Kind = "case"
	KindGuard Kind = "guard"
	KindRego  Kind = "rego"
	// KindLint is the check, which no one writes, that a rule can fire at all.
	KindLint Kind = "lint"
)

// Status is how a test ended.
type Status string

// The statuses. StatusError is a test that could not be run.
const (
	StatusPass  Status = "pass"
	StatusFail  Status = "fail"
	StatusError Status = "error"
	StatusSkip  Status = "skip"
)

// Result is the outcome of one test, or of a file whose tests could not be read.
type Result struct {
	Kind   Kind   `json:"kind"`
	Name   string `json:"name"`
	Status Status `json:"status"`
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	// Message says why the test failed or could not be run.
	Message string `json:"message,omitempty"`
	// Expected and Actual hold what differs: each is what the other side lacks.
	Expected []string `json:"expected,omitempty"`
	Actual   []string `json:"actual,omitempty"`
	// Explanation tells, for a case that fails, what decided the rule.
	Explanation []string `json:"explanation,omitempty"`
	// Output is what a test or a rule printed.
	Output string `json:"output,omitempty"`

	notes []string
	seen  []coverageHit
}

// mask hides the secrets that their form reveals. The findings of a case are masked already, but what a Rego test
// prints or compares comes from no template.
func (r *Result) mask(secrets *redact.Secrets) {
	mask := secrets.Text
	if r.Kind == KindRego {
		mask = secrets.Source
	}
	r.Message = mask(r.Message)
	r.Output = mask(r.Output)
	for _, texts := range [][]string{r.Expected, r.Actual, r.notes} {
		for i, text := range texts {
			texts[i] = mask(text)
		}
	}
}

// Report is the outcome of a run.
type Report struct {
	// Results are in order of file and line.
	Results []Result
	Notes   []string
	// Coverage is nil unless it was asked for.
	Coverage *Coverage
}

// Count returns the number of results with the given status.
func (r Report) Count(status Status) int {
	count := 0
	for i := range r.Results {
		if r.Results[i].Status == status {
			count++
		}
	}
	return count
}

// Status is StatusError if a test could not be run, and else StatusFail if one failed or coverage is short.
func (r Report) Status() Status {
	switch {
	case r.Count(StatusError) > 0:
		return StatusError
	case r.Count(StatusFail) > 0 || r.Coverage.IsShort():
		return StatusFail
	default:
		return StatusPass
	}
}

// fileOf returns the file that an error names, or else the given one.
func fileOf(err error, otherwise string) string {
	if located, ok := errors.AsType[*diag.Error](err); ok && located.File != "" {
		return located.File
	}
	return otherwise
}

// broken returns the result as an error, on the error's line if that lies in the test's own file.
func (r Result) broken(err error) Result {
	r.Status = StatusError
	r.Message = err.Error()
	if located, ok := errors.AsType[*diag.Error](err); ok && (located.File == "" || located.File == r.File) {
		r.Message = located.Message
		if located.Pos.Line > 0 {
			r.Line = int(located.Pos.Line)
		}
	}
	return r
}
