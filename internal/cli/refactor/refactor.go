// Package refactor checks a move of resources between stacks against the limits of CloudFormation's
// stack refactoring, and says how to carry it out.
package refactor

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

// Folder is a set of stacks, before or after the move.
type Folder struct {
	Templates []Template
	// LoosePolicies are the files that hold a stack policy and are named after no stack.
	LoosePolicies []string
	// Notes tell of what was left out when the folder was read.
	Notes []string
}

// Template is one stack's template, with what is known of its deployment.
type Template struct {
	Written *cfn.Node
	// Inputs has the File and a StackName that is unique in the Folder.
	Inputs stack.Inputs
	Size   int
	// PolicyFile holds the stack's policy, if it has one.
	PolicyFile string
}

// Location is where a resource lives.
type Location struct{ Stack, Resource string }

func (l Location) String() string { return l.Stack + "/" + l.Resource }

// Move is a resource that goes to another stack, takes another logical ID, or both.
type Move struct {
	Source, Destination Location
	Type                string
}

// Verdict says whether stack refactoring can make the moves.
type Verdict string

// The verdicts. Unknown means that no limit is known to be broken, but one could not be checked.
const (
	Possible     Verdict = "possible"
	Impossible   Verdict = "impossible"
	Unknown      Verdict = "unknown"
	NothingMoves Verdict = "nothing-moves"
)

// Limit is a rule of stack refactoring.
type Limit string

// The limits.
const (
	StackCount      Limit = "stack-count"
	StackName       Limit = "stack-name"
	Environment     Limit = "environment"
	Created         Limit = "resource-created"
	Deleted         Limit = "resource-deleted"
	Changed         Limit = "resource-changed"
	Sections        Limit = "section-changed"
	EmptyStack      Limit = "empty-stack"
	PseudoParameter Limit = "pseudo-parameter"
	ResourceType    Limit = "resource-type"
	StackPolicy     Limit = "stack-policy"
	Dependencies    Limit = "dependencies"
	Unseen          Limit = "unseen"
)

// Obstacle is a Limit that is broken or, when it is not Certain, that could not be checked.
type Obstacle struct {
	Limit   Limit
	Certain bool
	change.Position
	Message, Fix string
}

// Result is the answer for one pair of folders.
type Result struct {
	Verdict   Verdict
	Moves     []Move
	Obstacles []Obstacle
	// Mappings is empty unless the refactor is Possible, so that no script can act on a guess.
	Mappings []plan.ResourceMapping
	// Steps use stack refactoring when that is Possible, and otherwise retain and import.
	Steps []Step
}

// comparison is two sides whose resources have been paired.
type comparison struct {
	before, after *side
	// origins leads from each destination to its source.
	origins map[Location]Location
	moves   []Move
	// gone and added are the resources that are on one side only.
	gone, added []Location
	// involved names the stacks that lose, gain or rename a resource.
	involved  []string
	obstacles []Obstacle
}

// Check compares the stacks as deployed with the stacks as wanted. The error tells of a bad template.
func Check(before, after Folder) (*Result, error) {
	c, err := compare(before, after)
	if err != nil {
		return nil, err
	}
	c.checkLimits()
	result := &Result{Moves: c.moves, Obstacles: c.obstacles, Mappings: []plan.ResourceMapping{}}
	switch {
	case slices.ContainsFunc(c.obstacles, func(o Obstacle) bool { return o.Certain }):
		result.Verdict = Impossible
		result.Steps = c.importSteps()
	case len(c.obstacles) > 0:
		result.Verdict = Unknown
		result.Steps = c.importSteps()
	case len(c.moves) == 0:
		result.Verdict = NothingMoves
	default:
		result.Verdict = Possible
		result.Mappings = c.mappings()
		result.Steps = c.refactorSteps()
	}
	return result, nil
}
