// Package stack turns a template into what will deploy. It alone evaluates parameters, conditions
// and intrinsic functions.
//
// Resolve reads the parameters, expands includes, loops and SAM in that order, and then evaluates each resource and
// output. A function whose argument holds choices is computed once for each combination of them (choices.go).
// Last, the properties get the types of their schema (typing.go).
package stack

import (
	"errors"
	"fmt"
	"strings"

	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/secret"
)

// ErrNotTemplate is wrapped by the error for a document that is no template at all.
var ErrNotTemplate = errors.New("not a CloudFormation template")

// Stack is a resolved template.
type Stack struct {
	// File holds the template, and Path lists the logical IDs of the stacks from the root down to it.
	File string
	Path []string
	// Written is the template as parsed, and Root has its sections as they will deploy.
	Written, Root *cfn.Node
	// Expanded is Written with its includes, loops and SAM resources expanded, and nothing resolved.
	Expanded *cfn.Node
	// Identity holds the stack's Name, Account and Region.
	Identity *cfn.Node
	// Parameters holds the value of each parameter.
	Parameters map[string]*cfn.Node
	// Authored maps logical IDs to SAM's resources, which Root holds only in expanded form.
	// Source leads from a resource that SAM made to the one that it was made of.
	Authored *cfn.Node
	Source   map[string]string
	// StableIDs has, for each logical ID that SAM ends with a hash, a form that outlasts changes of content.
	StableIDs map[string]string
	// SwitchedOnBy lists, for each resource that exists only because of them, the parameters that took their defaults.
	SwitchedOnBy map[string][]string
	// Children are the nested stacks and StackSets whose templates could be had.
	Children []*Stack
	// Elsewhere is set within a StackSet, which deploys to other accounts and Regions.
	Elsewhere bool
	// IsComputed is set for a template that functions of its parent have put together.
	IsComputed bool
	// Errors are the errors of the children that could not be resolved.
	Errors []error
	// Warnings tell of text that CloudFormation takes, but that was probably not meant.
	Warnings []error
	// References lists what each resource and output reads, in the branches that can deploy.
	References []Reference
	// Gaps are the parts in which resources will appear that cannot be seen from here.
	Gaps []Gap
	// Secrets are the values of NoEcho parameters, and texts made from them.
	Secrets []string
	// SecretParts holds, for each of the latter, the texts that a function made it from.
	SecretParts map[string][]string
	exposures   func() []secret.Exposure
}

// All returns the stack and its descendants, parents first.
func (s *Stack) All() []*Stack {
	all := []*Stack{s}
	for _, child := range s.Children {
		all = append(all, child.All()...)
	}
	return all
}

// Check returns an error unless the document has the outline of a template.
func Check(document *cfn.Node) error {
	resources := document.Get("Resources")
	isTemplate := document.Get("AWSTemplateFormatVersion") != nil || document.Get("Transform") != nil
	for _, resource := range resources.Entries() {
		isResource := strings.Contains(resource.Value.Get("Type").Scalar(), "::") ||
			resource.Value.Get("Properties") != nil
		isTemplate = isTemplate || isResource || intrinsic.HasPrefix(resource.Key)
	}
	switch {
	case !isTemplate:
		return fmt.Errorf("%w: it has no Resources with a Type", ErrNotTemplate)
	case len(resources.Entries()) > 0 || hasOwnMacro(document):
		return nil
	case resources != nil:
		return diag.Errorf(document.Field("Resources").Pos, "Resources must map at least one logical ID to a resource")
	default:
		return diag.Errorf(document.Pos, "the template has no Resources section")
	}
}

// Resolve evaluates a template that has passed Check. The error is a *diag.Error.
func Resolve(template *cfn.Node, inputs Inputs) (_ *Stack, err error) {
	defer panics.Into(&err)
	return resolve(template, inputs, lineage{passed: inputs.Unknown}, &tree{parsed: map[string]*cfn.Node{}})
}

// IDPrefix starts the Resource of each Symbol that stands for a resource of this stack.
func (s *Stack) IDPrefix() string { return lineage{path: s.Path}.key("") }
