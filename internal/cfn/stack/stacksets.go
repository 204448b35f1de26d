package stack

import (
	"cmp"
	"fmt"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// inlineTemplate reads a TemplateBody, which may have symbols inside its strings.
func (r *resolver) inlineTemplate(body *cfn.Node) (*cfn.Node, error) {
	if body.Is(cfn.Map) {
		return body, nil
	}
	var tokens cfn.Tokens
	template, warnings, err := parse.Template([]byte(tokens.Join(body.TextParts())))
	if body.Is(cfn.Unknown) && (body.IsChoice() || err != nil || Check(template) != nil) {
		return nil, ErrNotCollected
	}
	if err != nil {
		return nil, diag.Errorf(body.Pos, "in TemplateBody, %v", err)
	}
	for _, warning := range warnings {
		r.stack.AddWarnings(r.inputs.File, []*diag.Error{diag.Errorf(body.Pos, "in TemplateBody, %v", warning)})
	}
	return withSymbols(template, &tokens).Within(body), nil
}

// stackSetParameters makes a choice of each parameter that some stack instances override.
func stackSetParameters(properties *cfn.Node, from lineage) *cfn.Node {
	properties = cmp.Or(properties, cfn.NewMap(cfn.Pos{}))
	common := withParameters(cfn.NewMap(properties.Pos), properties.Get("Parameters"))
	options := []*cfn.Node{common}
	for _, overrides := range parameterOverrides(properties.Get("StackInstancesGroup")) {
		options = append(options, withParameters(common, overrides))
	}
	chooser := &cfn.Symbol{Key: from.key("instances"), Name: "the stack instance", AnyDeploys: true}
	for i := range options {
		chooser.Labels = append(chooser.Labels, fmt.Sprintf("ParameterOverrides number %d apply", i))
	}
	chooser.Labels[0] = "no ParameterOverrides apply"
	return newChoice(cfn.Symbolic{Chooser: chooser, Options: options, Written: common}, properties.Pos)
}

// parameterOverrides returns the ParameterOverrides of each group of stack instances that may deploy.
// A group that is unknown stands for its own.
func parameterOverrides(groups *cfn.Node) (all []*cfn.Node) {
	members := groups.Elements()
	switch {
	case groups.IsChoice():
		members = groups.Symbolic.Options
	case groups.Is(cfn.Unknown):
		return []*cfn.Node{groups}
	case groups.Get("ParameterOverrides") != nil:
		return []*cfn.Node{groups.Get("ParameterOverrides")}
	}
	for _, member := range members {
		all = append(all, parameterOverrides(member)...)
	}
	return all
}

// withParameters returns a mapping with each ParameterKey of a list set to its ParameterValue.
func withParameters(mapping, list *cfn.Node) *cfn.Node {
	if list.Is(cfn.Unknown) {
		return widenedWhole(list)
	}
	for _, entry := range list.Elements() {
		key := entry.Get("ParameterKey")
		if !key.IsScalar() {
			return widenedWhole(list)
		}
		if mapping.Is(cfn.Map) {
			mapping = mapping.With(key.Text, entry.Get("ParameterValue"))
		}
	}
	return mapping
}

// widenedWhole returns an unknown that could be anything, and that depends on the same symbols as node.
func widenedWhole(node *cfn.Node) *cfn.Node {
	parts := []cfn.Part{{Symbol: cfn.Derive("whole", node)}}
	return cfn.NewUnknown(cfn.Symbolic{Parts: parts, Written: node}, node.Pos)
}
