package stack

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// withDynamicReferences replaces each {{resolve:...}} in a text with its value, or with a symbol.
func (in *Inputs) withDynamicReferences(node *cfn.Node) *cfn.Node {
	mentionsOne := func(part cfn.Part) bool { return intrinsic.MentionsDynamicReference(part.Text) }
	if !slices.ContainsFunc(node.TextParts(), mentionsOne) {
		return node
	}
	var tokens cfn.Tokens
	text := tokens.Join(node.TextParts())
	if !intrinsic.HasDynamicReference(text) {
		return node
	}
	origin := node.Origin
	text = intrinsic.ReplaceDynamicReferences(text, func(reference intrinsic.DynamicReference) string {
		if reference.Service == "ssm" {
			// A secret stays a reference, so that rules can still tell it from a literal.
			entry := in.external(ParameterStore, cfn.NewString(reference.Key, node.Pos))
			if entry.IsScalar() && !entry.Secret {
				origin = withSource(node, "Parameter Store entry "+reference.Key).Origin
				return entry.Text
			}
		}
		return tokens.Join([]cfn.Part{{Symbol: dynamicSymbol(reference, &tokens)}})
	})
	out := cfn.NewText(tokens.Split(text), node, node.Pos)
	out.Origin = origin
	out.Secret = node.Secret
	if out.Kind != cfn.Unknown {
		return out
	}
	out.Symbolic.Unresolved = node.TextParts()
	if node.Kind == cfn.Unknown {
		out.Symbolic.Written = node.Symbolic.Written
		out.Symbolic.Type = node.Symbolic.Type
	}
	return out
}

// dynamicSymbol returns the symbol for a dynamic reference, in which tokens may stand for other symbols.
func dynamicSymbol(reference intrinsic.DynamicReference, tokens *cfn.Tokens) *cfn.Symbol {
	written := cfn.Symbolic{Parts: tokens.Split(reference.Raw)}
	symbol := &cfn.Symbol{
		Key:    written.Key(),
		Name:   "dynamic reference " + cfn.Display(written.Parts),
		Hidden: reference.Service != "ssm",
		Allows: isNotEmpty,
	}
	if reference.Service == "ssm" {
		symbol.Supply = supplyValues
		symbol.Reread = !strings.Contains(reference.Key, ":") // it names no version
	}
	return symbol
}
