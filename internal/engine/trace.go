package engine

import (
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// Trace is what one run of a Check did, for a person who asks why. Nothing in it is masked.
type Trace struct {
	// Input is all that the run could read.
	Input *cfn.Node
	// Steps are the expressions or clauses that decided the run.
	Steps []Step
	// Printed holds what the rule gave to print.
	Printed []string
}

// Step is one expression or clause.
type Step struct {
	// Depth is 0 in the rule's own body, and one more in each helper that it leads to.
	Depth   int
	File    string
	Line    int
	Text    string
	Outcome Outcome
	Values  []Seen
}

// Outcome is what became of a Step.
type Outcome string

// The outcomes. Only a Guard clause with nothing to check is Skipped.
const (
	Holds   Outcome = "holds"
	Fails   Outcome = "does not hold"
	Skipped Outcome = "is skipped"
)

// Seen is a value that a Step read, by the name that the rule has for it.
type Seen struct {
	Name string
	// Value is nil if there is none. It has a position only if it stands in the template.
	Value *cfn.Node
}

// NativeInput returns all that a native rule could read about one resource, with its choices left open,
// or nil if there is no such resource. related lists the types of the related resources.
func (d *Document) NativeInput(id string, related []string, with, given *cfn.Node) *cfn.Node {
	subject, exists := d.byID[id]
	if !exists {
		return nil
	}
	reads := &Reads{Subjects: &Names{All: true}, Related: related, Keys: Names{All: true}, WholeTemplate: true}
	reads.Facts = []string{FactStack, FactSchema, FactWritten, FactTemplate, FactRelated}
	reads.SeeAll()
	s := slicer{document: d, reads: reads, pc: &symbolic.PathCondition{}, leavesOpen: true}
	return s.slice(scope{visible: d.ofTypes(reads.Types), subject: subject}, with, given)
}
