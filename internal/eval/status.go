package eval

import "slices"

// Status is what a Finding means for the deployment.
type Status string

// The statuses of a Finding.
const (
	StatusFail    Status = "fail"
	StatusWarn    Status = "warn"
	StatusUnknown Status = "unknown"
	StatusExempt  Status = "exempt"
	StatusError   Status = "error"
)

// Basis holds all that a Finding's status rests on. The zero value is a violation that only warns.
type Basis struct {
	// Error says that the rule or the input could not be evaluated.
	Error bool
	// Undecided says that the verdict depends on something that is not known.
	Undecided bool
	// Blocks says that the settings let this stop a deployment.
	Blocks bool
	// Deferred says that another event decides what is Undecided here, and ByChangeSet that it is the change set's.
	Deferred, ByChangeSet bool
	// Deployed says that the violation was there before the update, and that only new ones block.
	Deployed bool
	// Exempt says that an exemption or a policy's own exception covers it, and Baselined that a baseline does.
	Exempt, Baselined bool
}

// SetStatus is the one place that gives a Finding its Status, and the marks that qualify it.
func SetStatus(f *Finding, basis Basis) {
	f.Advisory, f.Deferred, f.ByChangeSet = false, false, false
	switch {
	case basis.Error:
		f.Status = StatusError
	case basis.Exempt, basis.Baselined && !basis.Undecided:
		f.Status = StatusExempt
	case basis.Undecided:
		f.Status = StatusUnknown
		f.Deferred = basis.Deferred
		f.ByChangeSet = basis.ByChangeSet
		f.Advisory = !basis.Blocks || basis.Deferred || basis.Baselined
	case basis.Blocks && !basis.Deployed:
		f.Status = StatusFail
	default:
		f.Status = StatusWarn
	}
}

// Outcome is the verdict on a whole Request.
type Outcome string

// The outcomes, from best to worst.
const (
	OutcomePass    Outcome = "pass"
	OutcomeWarn    Outcome = "warn"
	OutcomeUnknown Outcome = "unknown"
	OutcomeFail    Outcome = "fail"
	OutcomeError   Outcome = "error"
)

// Outcomes lists them all, from the best to the worst.
var Outcomes = []Outcome{OutcomePass, OutcomeWarn, OutcomeUnknown, OutcomeFail, OutcomeError}

// IsViolation reports whether the rule is broken for certain, and no exemption lets that through.
func (f Finding) IsViolation() bool { return f.Status == StatusFail || f.Status == StatusWarn }

// Outcome is what this Finding alone would make of a Decision.
func (f Finding) Outcome() Outcome {
	switch {
	case f.Status == StatusExempt:
		return OutcomePass
	case f.Status == StatusWarn, f.Status == StatusUnknown && f.Advisory:
		return OutcomeWarn
	case f.Status == StatusUnknown:
		return OutcomeUnknown
	case f.Status == StatusFail:
		return OutcomeFail
	default:
		return OutcomeError
	}
}

func compareOutcomes(a, b Outcome) int {
	return slices.Index(Outcomes, a) - slices.Index(Outcomes, b)
}

func worse(a, b Outcome) Outcome {
	if compareOutcomes(b, a) > 0 {
		return b
	}
	return a
}
