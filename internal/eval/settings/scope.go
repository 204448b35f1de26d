// Package settings applies cfngate.yaml: which entries select a rule, the mode and parameters that they give it,
// and which exemption covers a finding.
package settings

import (
	"cmp"

	"github.com/cfngate/cfngate/internal/eval"
)

// Scope holds the facts that selectors ask about. An empty one is not known.
type Scope struct {
	StackName, Account, Region string
	StackAlias, RootStackName  string
	Target                     eval.Target
	Operation                  eval.Operation
	// NestedPath leads from the stack named StackName to a nested one that is judged with it, as in "Network/Subnets".
	NestedPath string
	// MayUpdate says that a create could also be an update, since no one has said which it is.
	MayUpdate bool
	// At is "cli" or "hook".
	At string
	// UnknownWarns lets undecided rules warn, unless an entry says otherwise.
	UnknownWarns bool
}

// ScopeOf returns the Scope of a Request, with its defaults filled in.
func ScopeOf(r *eval.Request) Scope {
	scope := Scope{
		StackName:     r.StackName,
		StackAlias:    r.StackAlias,
		RootStackName: r.RootStackName,
		Account:       r.Account,
		Region:        r.Region,
		Target:        cmp.Or(r.Target, eval.TargetStack),
		Operation:     cmp.Or(r.Operation, eval.Create),
		MayUpdate:     r.Operation == "" && r.Previous.Body == nil,
		At:            "cli",
		UnknownWarns:  r.UnknownWarns,
	}
	hasPrevious := r.Previous.Body != nil || r.Resource != nil && r.Resource.PreviousProperties != nil
	if r.Operation == "" && hasPrevious {
		scope.Operation = eval.Update
	}
	if r.Hook != nil {
		scope.At = "hook"
	}
	return scope
}

// IsOneResource reports whether the target is a single resource, and not a stack.
func (s Scope) IsOneResource() bool {
	return s.Target == eval.TargetResource || s.Target == eval.TargetCloudControl
}

// For returns the Scope for one operation that is known.
func (s Scope) For(operation eval.Operation) Scope {
	s.Operation = operation
	s.MayUpdate = false
	return s
}
