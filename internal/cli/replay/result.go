package replay

import (
	"time"

	"github.com/cfngate/cfngate/internal/cli/totals"
	"github.com/cfngate/cfngate/internal/eval"
)

// Result is what a run has found. Its lists are in a fixed order.
type Result struct {
	// Decision holds the errors in the logs, and what the candidate says that the records did not.
	Decision eval.Decision `json:"-"`

	Records int `json:"records"`
	// Copies counts the records of decisions that had been read already.
	Copies int `json:"copies"`
	// Damaged counts the lines that could not be used.
	Damaged  int                  `json:"damaged"`
	From     time.Time            `json:"from,omitzero"`
	To       time.Time            `json:"to,omitzero"`
	Outcomes map[eval.Outcome]int `json:"outcomes"`
	// Totals count the events that were refused or warned of.
	Totals  totals.Totals `json:"totals"`
	Rules   []Rule        `json:"rules"`
	Bundles []Bundle      `json:"bundles"`
	// Candidate is set when there is one.
	Candidate *Comparison `json:"candidate,omitempty"`
}

// Stack is where an event happened. A Cloud Control event has no Name.
type Stack struct {
	Account string `json:"account"`
	Region  string `json:"region"`
	Name    string `json:"stack"`
}

// StackCount is how often something happened in a stack, and when it last did.
type StackCount struct {
	Stack
	Events int       `json:"events"`
	Last   time.Time `json:"last"`
	// Rules are those that made the difference, in the lists of a Comparison.
	Rules []string `json:"rules,omitempty"`
}

// Rule is the history of one rule.
type Rule struct {
	ID string `json:"id"`
	// Mode is warn, fail, or mixed when it was each in some places during the same time.
	Mode string `json:"mode"`
	// Checked counts the events in which it had something to check, Fired those in which it blocked
	// or would have in fail mode, and Exempt those in which an exemption applied.
	Checked   int       `json:"checked"`
	Fired     int       `json:"fired"`
	Exempt    int       `json:"exempt"`
	LastFired time.Time `json:"lastFired,omitzero"`
	// QuietDays runs from when it last fired, or else first passed an event in warn mode, to when it last passed one.
	// QuietChecks counts the events that it so passed after the day on which it last fired.
	QuietDays   int `json:"quietDays"`
	QuietChecks int `json:"quietChecks"`
	// Unfixed holds the stacks that have not been deployed again since it fired in them.
	Unfixed []Stack `json:"notDeployedSince"`
	// Quiet marks a rule that still only warns somewhere, and has enough QuietDays.
	// It is Ready with enough QuietChecks and nothing Unfixed.
	Quiet  bool         `json:"quiet"`
	Ready  bool         `json:"ready"`
	Stacks []StackCount `json:"stacks"`
}

// Bundle is the use of one digest in one account and Region.
type Bundle struct {
	Digest  string    `json:"digest"`
	Account string    `json:"account"`
	Region  string    `json:"region"`
	Events  int       `json:"events"`
	First   time.Time `json:"first"`
	Last    time.Time `json:"last"`
	// InUse marks the one that decided the latest event there.
	InUse bool `json:"inUse"`
}

// Comparison sets the candidate's decisions against the recorded ones.
type Comparison struct {
	Digest string `json:"digest"`
	// Replayed counts the records that have an input, and WithoutInput the others.
	Replayed     int `json:"replayed"`
	WithoutInput int `json:"withoutInput"`
	// Identical counts the replays with the recorded outcome and findings.
	Identical int `json:"identical"`
	// Totals count the events that are newly blocked.
	Totals       totals.Totals `json:"totals"`
	NewlyBlocked []StackCount  `json:"newlyBlocked"`
	NewlyAllowed []StackCount  `json:"newlyAllowed"`
	// StillBlocked holds the events that a Hook in FAIL mode stopped, and that the candidate blocks too.
	StillBlocked []StackCount `json:"stillBlocked"`
	// Undecided holds the events that the candidate blocks or allows depending on what their records lack.
	Undecided []StackCount `json:"undecided"`
}
