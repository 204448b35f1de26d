package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cfngate/cfngate/internal/syntax"
)

// derived returns a new unknown for the result of any other built-in.
func (t *tracker) derived(builtin *ast.Builtin, arguments []*ast.Term, unknowns []*syntax.Node) *ast.Term {
	call := builtin.Name + t.display(ast.NewArray(arguments...).String())
	result := builtin.Decl.Result()
	if named, isNamed := result.(*types.NamedType); isNamed {
		result = named.Type
	}
	unknown := syntax.NewText([]syntax.Part{{Hole: syntax.Derive(call, unknowns...)}}, nil, unknowns[0].Pos)
	switch _, isNumber := result.(types.Number); {
	case types.Compare(result, types.B) == 0:
		return ast.InternedTerm(t.scenario.Guess(unknown, ""))
	case builtin.Name == "lower" || builtin.Name == "upper":
		unknown = recased(t.node(arguments[0]), builtin.Name)
	case strings.HasPrefix(builtin.Name, "trim") && isGenerated(t.node(arguments[0])) && len(t.inside(arguments[1:]...)) == 0:
		unknown.Open.Parts[0].Hole.Class = syntax.Generated
	case builtin.Name == "to_number" && t.node(arguments[0]).Is(syntax.Unknown):
		unknown.Open.Parts, unknown.Open.Type = t.node(arguments[0]).Open.Parts, syntax.Number
	case isNumber || builtin.Name == "minus":
		unknown.Open.Type = syntax.Number
	case types.Compare(result, types.S) != 0:
		t.scenario.Abandon(unknown)
	}
	if value := t.scenario.Assumed(unknown); value.Kind != syntax.Unknown {
		return convert(value, t.term)
	}
	return t.text(unknown)
}

func isGenerated(text *syntax.Node) bool {
	return !slices.ContainsFunc(text.TextParts(), func(part syntax.Part) bool {
		return strings.ContainsAny(part.Text, "*?/") || part.Hole != nil && part.Hole.Class == syntax.AnyText
	})
}

// recased keeps what is known of a text through a change of case.
func recased(text *syntax.Node, function string) *syntax.Node {
	parts := slices.Clone(text.TextParts())
	for i, part := range parts {
		if parts[i].Text = strings.ToLower(part.Text); function == "upper" {
			parts[i].Text = strings.ToUpper(part.Text)
		}
		if part.Hole != nil {
			hole := *part.Hole
			// What limited the value, or told it from others, was true only of its old case.
			hole.Key, hole.Allows, hole.Pattern, hole.Set = function+"("+hole.Key+")", nil, "", ""
			parts[i].Hole = &hole
		}
	}
	return syntax.NewText(parts, nil, text.Pos)
}
