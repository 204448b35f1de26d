package stack

import (
	"cmp"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// subArguments returns [text, variables], with every variable that the text uses in the mapping.
func (r *resolver) subArguments(written *cfn.Node) (*cfn.Node, error) {
	call, ok := intrinsic.SubArguments(written)
	if !ok {
		call.Text = written // resolving it may drop items or find an error, and what is left is refused below
	}
	variables := cmp.Or(call.Variables, cfn.NewMap(written.Pos))
	text, err := r.value(call.Text)
	if err != nil {
		return nil, err
	}
	if !text.IsScalar() && !text.Is(cfn.Unknown) || !variables.Is(cfn.Map) {
		return nil, diag.Errorf(written.Pos, "Fn::Sub takes a string, or a list of a string and a mapping")
	}
	local := variables.ByKey()
	used := cfn.NewMap(written.Pos)
	for _, name := range variablesIn(text) {
		expression := local[name]
		if expression == nil {
			expression = cfn.NewCall(referenceFunction(name), cfn.NewString(name, written.Pos), written.Pos)
		}
		value, err := r.value(expression)
		if err != nil {
			return nil, err
		}
		if value != nil {
			used.Fields = append(used.Fields, cfn.Field{Key: name, Pos: written.Pos, Value: value})
		}
	}
	return cfn.NewList(written.Pos, text, used), nil
}

// variablesIn lists, once each, the variables of a text, or of all the texts that a choice can be.
func variablesIn(text *cfn.Node) (names []string) {
	seen := map[string]bool{}
	text.Walk(func(option *cfn.Node) bool {
		for name := range intrinsic.SubVariables(option.Text) {
			if !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		}
		return true
	})
	return names
}

// referenceFunction returns the function that a variable of an Fn::Sub is short for.
func referenceFunction(variable string) string {
	if strings.Contains(variable, ".") {
		return intrinsic.GetAtt
	}
	return intrinsic.Ref
}

func sub(arguments *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	if len(arguments.Items) < 2 || !arguments.Items[0].IsScalar() {
		return nil, diag.Errorf(pos, "Fn::Sub takes a string")
	}
	text := arguments.Items[0].Text
	variables := arguments.Items[1].ByKey()
	var pieces []*cfn.Node
	for token := range intrinsic.SubTokens(text) {
		if !token.IsVariable {
			pieces = append(pieces, cfn.NewString(token.Text, pos))
			continue
		}
		value := variables[token.Text]
		if value != nil && !isText(value) {
			return nil, diag.Errorf(pos, "variable %s of Fn::Sub must be a string", token.Text)
		}
		pieces = append(pieces, value)
	}
	return concatenate(pieces, func() *cfn.Node { return unknownSub(text, variables, pos) }, pos)
}

// unknownSub writes an Fn::Sub again with only its unknown variables left in it.
func unknownSub(text string, variables map[string]*cfn.Node, pos cfn.Pos) *cfn.Node {
	var kept []cfn.Field
	isKept := map[string]bool{}
	text = intrinsic.ReplaceSubVariables(text, func(variable intrinsic.SubToken) string {
		value := variables[variable.Text]
		if !value.Is(cfn.Unknown) {
			return intrinsic.EscapeSub(value.Scalar())
		}
		name := variable.Text
		isShortForm := name != "" && intrinsic.ReadTarget(value.Symbolic.Written) == intrinsic.ParseTarget(name)
		if !isShortForm && !isKept[name] {
			isKept[name] = true
			kept = append(kept, cfn.Field{Key: name, Pos: value.Pos, Value: value})
		}
		return variable.Raw
	})
	form := cfn.NewString(text, pos)
	if kept != nil {
		form = cfn.NewList(pos, form, cfn.NewMap(pos, kept...))
	}
	return cfn.NewCall(intrinsic.Sub, form, pos)
}
