// Package engine is the contract that both policy languages meet. A Job hands a Check only the slice of a Document
// that it can read, has package explore try each way that unknown values could turn out, and locates the violations.
package engine

import (
	"context"
	"time"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/network"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine/footprint"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// Source is one policy file.
type Source struct {
	Name string
	Text []byte
	// Given are the root keys that input parameter files add to every document.
	Given []string
	// Schemas describe the user's own types.
	Schemas schema.Set
}

// Severities are those that a Check can have, from the least.
var Severities = []string{"informational", "low", "medium", "high", "critical"}

// Check is one runnable body of a rule. Several may share an ID.
type Check struct {
	ID       string
	Language string `json:"-"`
	File     string `json:"-"`
	Line     int

	Title, Description, Fix, Link, Severity string `json:",omitzero"`
	// Controls name the requirements of outside standards that the rule checks.
	Controls []string `json:",omitzero"`
	// Mode is the rule's own: "off", "warn" or "fail".
	Mode string
	// Operations are those that the rule asks for, in upper case.
	Operations []string
	// With holds the defaults of the rule's parameters.
	With  *cfn.Node `json:"-"`
	Reads Reads
	// Excepted is set when its violations are those that an exception in the policy lets through.
	Excepted bool `json:",omitzero"`
	// Prints is set if it calls print, and was compiled with those calls.
	Prints bool `json:"-"`
	// Warnings are what lint finds in the rule.
	Warnings []lint.Warning `json:",omitzero"`

	// Run judges one Input. It must be safe for concurrent use.
	Run func(context.Context, Input) (Result, error) `json:"-"`
	// MeetsPrecondition evaluates only the rule's Reads.Precondition, if it has one.
	MeetsPrecondition func(context.Context, *cfn.Node) bool `json:"-"`
	// Footprint works out what the rule reads in detail. Few rules are ever asked, so it does that on its first call.
	Footprint func() footprint.Footprint `json:"-"`
}

func (c *Check) footprint() footprint.Footprint {
	if c.Footprint == nil {
		return footprint.Everything()
	}
	return c.Footprint()
}

// Input is one run's view of the document. It holds no choices, though it may hold unknown text.
type Input struct {
	Document *cfn.Node
	// Subject is the logical ID of the resource being judged, when they go one at a time.
	Subject string
	// Operation is what happens to the Subject.
	Operation string
	File      string
	Now       time.Time
	// IsBuiltin is as in Job.
	IsBuiltin bool
	// AsWritten is as in Facts.
	AsWritten bool
	// Access answers questions about the policies of the whole template, which Document is a slice of.
	Access func() *access.Stack
	// Network does the same for what the internet can reach.
	Network func() *network.Stack
	// Exposures lists the secrets that the whole template leaves in the open. It is nil if there is no template.
	Exposures func() []secret.Exposure
	// PathCondition answers every question about an unknown.
	PathCondition *symbolic.PathCondition
	// Batch is set when the Document's Resources are those of a Batch.
	Batch *Batch
	// Trace, if set, is filled in by the run, which then takes nothing from a cache.
	Trace *Trace
}

// Result is what one run found.
type Result struct {
	// IsCached is set when the rule did not have to be run.
	IsCached bool
	// Skipped is set when the rule had nothing to check.
	Skipped    bool
	Violations []Violation
}

// Violation is one broken expectation.
type Violation struct {
	// Path leads from the root to the value, which may be missing. An index may be given as a decimal key.
	Path cfn.Path
	// Resource is the logical ID to blame, if any.
	Resource string
	// Pos, if set, is nearer to the fault than the Path can lead, as within a script.
	Pos cfn.Pos
	Words
	// Bindings, if set, returns the mappings that the rule had in its variables.
	Bindings func() []*cfn.Node
}

// Words are what a rule says about a Violation.
type Words struct {
	Message, Fix string
	// Proof is an example that shows the violation. It is no part of what identifies that.
	Proof string
	// Edit, if set, would clear the violation. Its paths start as the rule's do.
	Edit *edit.Proposal
	// Fixed is set when they come from the policy's text alone, and so can hold no secret.
	Fixed bool
	// Taint is set if the rule has cut, changed or encoded some value on the way to them.
	Taint TaintFunc
}
