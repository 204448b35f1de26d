// Package input turns a Request into the Units that rules judge. There is a builder for each kind of input:
// a template, a resource event, a saved change set and a drift report.
package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/drift"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Options say how a Request is read.
type Options struct {
	Schemas schema.Set
	// InlineSuppressions lets rules see the Metadata with which a template would exempt itself.
	InlineSuppressions bool
	// AddNeeds adds those of the rules that are on in a Scope. With nil, nothing is needed.
	AddNeeds func(*Needs, settings.Scope)
	// RecordTags are the keys of the tags whose values a decision record keeps.
	RecordTags []string
	// Names are the caller's words for the parts of a Request.
	Names hint.Names

	organization *organization
}

// Needs says what the rules want to know of an update. What none of them reads is not worked out.
type Needs struct {
	// Previous and Changes are the document's sections of those names, and Deployed is Unit.Deployed.
	Previous, Changes, Deployed bool
	// Limits is what confined the IAM policies before.
	Limits bool
}

// OptionsOf takes a bundle's schemas and settings.
func OptionsOf(bundle *bundles.Bundle, names hint.Names) (Options, error) {
	options := Options{Schemas: schema.Set{}, InlineSuppressions: bundle.Settings.InlineSuppressions, Names: names}
	options.RecordTags = bundle.Settings.RecordTags
	options.organization = newOrganization(bundle.Settings.Organization)
	for _, file := range bundle.Schemas {
		described, err := schema.Compile(file.Body)
		if err != nil {
			return Options{}, diag.InFile(file.Name, err)
		}
		options.Schemas[described.Type] = described
	}
	return options, nil
}

// Input is all that a Request shows.
type Input struct {
	// Units has one for each stack of the tree, parents first.
	Units []*Unit
	// Scope is the root's, after what a saved file says of its own stack.
	Scope settings.Scope
	// Root is the tree of stacks, and Previous the deployed one, which may be nil.
	Root, Previous *stack.Stack
	// Notes tell of what had to be assumed.
	Notes []string

	// MayHideSecrets says that any string may be a NoEcho value, with nothing to mark it.
	MayHideSecrets bool
	// Sources holds, by name, the files whose lines may be quoted.
	Sources map[string][]byte
}

// Parameters lists the parameters that the root template declares.
func (in *Input) Parameters() []string {
	var names []string
	for _, parameter := range in.Root.Root.Get("Parameters").Entries() {
		names = append(names, parameter.Key)
	}
	return names
}

// builder holds what every kind of input is built from.
type builder struct {
	Options
	request eval.Request
	scope   settings.Scope
	needs   Needs
}

func newBuilder(r eval.Request, options Options) *builder {
	r.Template = eval.ParseOnce(r.Template)
	b := &builder{Options: options, request: r, scope: settings.ScopeOf(&r)}
	b.addNeeds(b.scope)
	return b
}

func (b *builder) addNeeds(scope settings.Scope) {
	if b.AddNeeds != nil {
		b.AddNeeds(&b.needs, scope)
	}
}

// scopeOf returns the Scope of one stack of the tree.
func (b *builder) scopeOf(each *stack.Stack) settings.Scope {
	scope := b.scope
	if each.Elsewhere { // a StackSet's template deploys in other accounts and Regions
		scope.Account, scope.Region = "", ""
	} else {
		scope.NestedPath = strings.Join(each.Path, "/")
	}
	return scope
}

// Build reads a Request. An error may quote the Request's values.
func Build(r eval.Request, options Options) (*Input, error) {
	b := newBuilder(r, options)
	switch KindOf(&b.request) {
	case SavedChangeSet:
		return b.changeSet()
	case DriftReport:
		return b.drift()
	case ResourceEvent:
		return b.resourceEvent()
	default:
		return b.template()
	}
}

// Kind tells which builder reads a Request.
type Kind uint8

// The kinds of input.
const (
	Template Kind = iota
	ResourceEvent
	SavedChangeSet
	DriftReport
)

// KindOf goes by the Request's target and, outside the Hook, by what its Template turns out to hold.
func KindOf(r *eval.Request) Kind {
	if settings.ScopeOf(r).IsOneResource() {
		return ResourceEvent
	}
	if r.Hook != nil {
		return Template
	}
	document, _ := eval.Parse(r.Template) // the template's builder reports an error
	switch {
	case drift.IsReport(document):
		return DriftReport
	case change.IsChangeSet(document):
		return SavedChangeSet
	default:
		return Template
	}
}

func (b *builder) checkOperation() error {
	if !slices.Contains([]eval.Operation{eval.Create, eval.Update, eval.Delete}, b.scope.Operation) {
		return fmt.Errorf("unknown operation %q", b.request.Operation)
	}
	return nil
}

// newInput makes a Unit of each stack of a tree. The builders then add what is particular to their kind.
func (b *builder) newInput(root *stack.Stack, known *update) *Input {
	in := &Input{
		Scope:          b.scope,
		Root:           root,
		Previous:       known.previous,
		MayHideSecrets: b.request.Hook != nil,
	}
	for _, each := range root.All() {
		unit := &Unit{
			Stack:       each,
			Scope:       b.scopeOf(each),
			Now:         b.request.Now,
			Resources:   len(each.Root.Get("Resources").Entries()),
			Version:     b.versionOf(each),
			Advice:      b.advice(known.previous, root),
			previous:    stackAt(known.previous, each.Path),
			App:         AppOf(b.request.Template),
			previousApp: AppOf(b.request.Previous),
		}
		if unit.previous != nil {
			unit.Document.Facts.Previous = unit.previous.Root.Get("Resources")
		}
		if each.Written != nil {
			unit.Templates = 1
		}
		if b.needs.Deployed && unit.previous != nil {
			unit.Deployed = b.deployed(unit, known.reported)
		}
		b.addDetails(unit, in)
		b.addErrors(unit)
		for _, warning := range each.Warnings {
			in.Notes = append(in.Notes, warning.Error())
		}
		in.Units = append(in.Units, unit)
	}
	return in
}

func (b *builder) advice(before, after *stack.Stack) Advice {
	switch {
	case b.request.Hook == nil:
		return offlineAdvice{
			names: b.Names, otherwise: writeTheValue,
			isUpdate: b.request.Previous.Body != nil, before: before, after: after,
		}
	case b.scope.Target == eval.TargetStack:
		return hookAdvice{beforeFix: "deploy through a change set, which shows the values, or "}
	default:
		return hookAdvice{}
	}
}

func (b *builder) deployed(unit *Unit, reported []change.Change) *Deployed {
	old := *unit.previous
	old.Root = old.Root.With("HookContext", unit.Stack.Root.Get("HookContext"))
	deployed := &Deployed{Version: b.versionOf(&old), hasTemplate: old.Written != nil}
	for i := range reported {
		if reported[i].Action != change.Add {
			deployed.resolvedTypes = append(deployed.resolvedTypes, reported[i].Type)
		}
	}
	return deployed
}
