package input

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

// Resolve returns the tree of stacks of r.Template or r.Previous, under the Request's facts.
func Resolve(r *eval.Request, template eval.Template, schemas schema.Set) (*stack.Stack, error) {
	return resolveWith(r, template, func(inputs *stack.Inputs) { inputs.Schemas = schemas })
}

func resolveWith(r *eval.Request, template eval.Template, adjust func(*stack.Inputs)) (*stack.Stack, error) {
	template = eval.ParseOnce(template)
	written, err := eval.Parse(template)
	if err != nil {
		return nil, diag.InFile(template.Name, err)
	}
	template, written = restoreNonASCII(r, template, written)
	written = withRemovedUnknown(r, written)
	if err := stack.Check(written); errors.Is(err, stack.ErrNotTemplate) {
		return nil, err
	} else if err != nil {
		return nil, diag.InFile(template.Name, err)
	}
	root := &stack.Stack{File: template.Name, Written: written, Root: written}
	if !r.AsWritten {
		inputs := StackInputs(r, template)
		doubtQuestionMarks(r, written, &inputs)
		adjust(&inputs)
		if root, err = stack.Resolve(written, inputs); err != nil {
			return nil, diag.InFile(template.Name, err)
		}
	}
	root.AddWarnings(template.Name, eval.ParseWarnings(template))
	return root, nil
}

// StackInputs returns all that the resolver takes from a Request for one of its templates.
func StackInputs(r *eval.Request, template eval.Template) stack.Inputs {
	inputs := deploymentFacts(r)
	inputs.File = template.Name
	inputs.Nested = template.Nested
	inputs.Uploads = template.Uploads
	inputs.Parameters, inputs.Unknown = parameterValues(r, template)
	inputs.Read = func(name string) ([]byte, error) { return collected(r, name) }
	values := cmp.Or(template.Values, &r.Values)
	inputs.External = func(source stack.Source, name string) *cfn.Node { return lookUp(*values, source, name) }
	return inputs
}

func deploymentFacts(r *eval.Request) stack.Inputs {
	inputs := stack.Inputs{
		Account:      r.Account,
		Region:       r.Region,
		StackName:    r.StackName,
		UseDefaults:  true,
		AllScenarios: r.AllScenarios,
	}
	if r.Hook != nil {
		inputs.StackID = r.Hook.StackID
		inputs.UseDefaults = false // an event does not say which parameters were given values
	}
	return inputs
}

// parameterValues parts a template's parameters into those with a known value, and those whose value AWS hides
// or a decision record has left out.
func parameterValues(r *eval.Request, template eval.Template) (known map[string]string, unknown *cfn.Node) {
	if !r.Redacted && len(template.Hidden) == 0 {
		return template.Parameters, nil
	}
	known = maps.Clone(template.Parameters)
	unknown = cfn.NewMap(cfn.Pos{})
	for _, name := range template.Hidden {
		symbol := &cfn.Symbol{
			Key:    "deployed " + name,
			Name:   "the deployed value of parameter " + name,
			Supply: hint.GiveParameter("AWS does not show it; give it to check or plan as %s", name),
		}
		unknown = unknown.With(name, cfn.NewSymbolText(symbol, nil, cfn.Pos{}))
	}
	for _, name := range slices.Sorted(maps.Keys(known)) {
		if value := withRemovedUnknown(r, text(known[name])); value.Is(cfn.Unknown) {
			unknown = unknown.With(name, value)
			delete(known, name)
		}
	}
	return known, unknown
}

// withRemovedUnknown makes an unknown of each secret that was removed from a recorded Request.
func withRemovedUnknown(r *eval.Request, node *cfn.Node) *cfn.Node {
	if !r.Redacted {
		return node
	}
	return secret.Restore(node)
}

func text(value string) *cfn.Node { return cfn.NewString(value, cfn.Pos{}) }

// resourcesSection returns a document that has only these Resources.
func resourcesSection(resources []cfn.Field) *cfn.Node {
	return cfn.NewCall("Resources", cfn.NewMap(cfn.Pos{}, resources...), cfn.Pos{})
}
