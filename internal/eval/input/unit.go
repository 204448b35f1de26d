package input

import (
	"cmp"
	"strings"
	"time"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Unit is one stack, ready to be judged. It says what it shows, what it hides and what later events will see,
// so that no later step needs to know what kind of input it came from. It does not change once built.
type Unit struct {
	// Stack gives the file and the path of nested stacks.
	Stack *stack.Stack
	Scope settings.Scope
	Now   time.Time
	// Templates and Resources count what judging the Unit checks.
	Templates, Resources int

	// Version is what the Unit shows of the stack as it will be.
	Version
	// Deployed is the stack as it is before the update. It is nil if that is not known, or no rule needs it.
	Deployed *Deployed
	// Drift, if set, has the properties that the resources were meant to have.
	Drift *Drift

	// View says which rules the Unit shows enough for, and Omissions which resources it leaves out.
	View      View
	Omissions []Omission
	// Errors are those of the nested templates that could not be read.
	Errors []error
	// predictsChanges says that the update is judged only by comparing templates, so that a gap hides some of it.
	predictsChanges bool
	isHookEvent     bool

	// Later says what the events that follow will decide, and Advice how a reader can decide the rest.
	Later  Later
	Advice Advice

	// Visibility is set at a resource event, and where one may follow. Earlier says what came before such an event.
	Visibility *engine.Visibility
	Earlier    Earlier
	// Declaration is set at a resource event that came with its stack's template.
	// AwaitsTemplate says that the Hook can read that template, and has not.
	Declaration    *Declaration
	AwaitsTemplate bool

	// ExportFailures is set on the root, as in change.Neighbours.
	ExportFailures map[string][]change.Failure
	// App is what is known of the CDK app that the stack came from, and previousApp of the deployed one.
	App, previousApp App

	// previous is the same stack before the update, or nil.
	previous *stack.Stack
}

// Omission is a part of a stack that is known to be there, and that no rule could be run on.
type Omission struct {
	Resource, Type string
	Pos            cfn.Pos
	Message        eval.Text
	Fix            string
	Risk           Risk
}

// Risk says when an Omission stops a deployment. All but SomeRule need settings that let unchecked resources block.
type Risk uint8

// The kinds of Risk.
const (
	// AnyRule is that of a part which could hold anything, and so always blocks.
	AnyRule Risk = iota
	// SomeRule is that of a template that cannot be read, which blocks if any rule is in fail mode. No setting about
	// unknowns or unchecked resources relaxes that, or a template could be written so as to escape every rule.
	SomeRule
	// RulesOfType is that of one resource, which blocks if a rule about its type would.
	RulesOfType
	// RulesOfChanges is that of a part of the deployed side, which blocks if a rule about changes would.
	RulesOfChanges
	// OnlyDeployed is that of a part of the deployed side that only warns.
	OnlyDeployed
	// DeletedByDrift is that of a resource that no longer exists, which warns.
	DeletedByDrift
)

// HidesChanges reports whether a gap keeps from a rule some changes that nothing else stands for.
func (u *Unit) HidesChanges(gap stack.Gap, rule *settings.Rule) bool {
	switch {
	case !u.predictsChanges:
		return false
	case gap.Services != nil: // a part of SAM that stores no data
		return !rule.Builtin
	case !u.isHookEvent:
		return true
	default:
		// A nested stack has a stack event of its own. Of a macro's stores, a listing tells which may be removed,
		// and resource events which are replaced.
		return !gap.IsStack && (!rule.Builtin || !rule.Reads.StackScoped)
	}
}

// OperationOn tells a resource that an update adds from one that was there, where the old side is known.
func (u *Unit) OperationOn(id string) string {
	if u.previous != nil && u.previous.Root.Get("Resources").Get(id) == nil {
		return string(eval.Create)
	}
	return string(u.Scope.Operation)
}

// StackPath leads from the root to the Unit's stack, as in "Network/Subnets".
func (u *Unit) StackPath() string { return strings.Join(u.Stack.Path, "/") }

// StableID returns a resource's logical ID, with zeros for a hash that SAM derives from its content.
func (u *Unit) StableID(id string) string {
	if u.previous != nil && u.Document.Resource(id) == nil {
		return cmp.Or(u.Stack.StableIDs[id], u.previous.StableIDs[id], id)
	}
	return cmp.Or(u.Stack.StableIDs[id], id)
}

// WhyExists names the defaults that switch a resource on, or returns "".
func (u *Unit) WhyExists(id string) string {
	if u.Stack == nil {
		return ""
	}
	return u.Stack.WhyExists(id)
}

// MadeOf returns the SAM resource of which a resource was made, in the new template or, if it is removed, the old.
func (u *Unit) MadeOf(id string) string {
	if u.previous != nil && u.Document.Resource(id) == nil {
		return cmp.Or(u.Stack.Source[id], u.previous.Source[id])
	}
	return u.Stack.Source[id]
}
