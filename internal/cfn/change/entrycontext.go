package change

import (
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// ContextKeys are the fields of an entry that hold a resource as JSON text.
var ContextKeys = []string{"beforeContext", "afterContext"}

// contextOf writes one side of a change as AWS does: JSON text in which every scalar is a string.
// The text is unknown if it lacks a value that someone could supply.
func contextOf(resource *cfn.Node) *cfn.Node {
	if resource == nil {
		return &cfn.Node{Kind: cfn.Null}
	}
	var w contextWriter
	context := resource.Rebuild(func(key string, value *cfn.Node) *cfn.Node {
		if key == "Type" || key == "Condition" || key == "DependsOn" {
			return nil
		}
		return w.asStrings(key, value)
	})
	text := textNode(context.JSON())
	if w.missing == nil {
		return text
	}
	symbol := cfn.Derive("context", text, resource)
	symbol.Name, symbol.Supply, symbol.Hidden = cfn.Describe(w.missing)
	symbol.Removed = cfn.AnyRemoved(w.missing)
	return cfn.NewSymbolText(symbol, text, cfn.Pos{})
}

// contextWriter collects the symbols that a context lacks, and that someone could supply.
type contextWriter struct{ missing []*cfn.Symbol }

// asStrings makes a string of each scalar, and writes AWS's marker for each symbol.
func (w *contextWriter) asStrings(_ string, node *cfn.Node) *cfn.Node {
	switch {
	case node.IsScalar():
		return textNode(node.Text)
	case node.IsChoice():
		w.missing = cfn.AddSymbols(w.missing, node.Symbols()...)
		return textNode(knownAfterApply)
	case !node.Is(cfn.Unknown):
		return node.Rebuild(w.asStrings)
	}
	var text strings.Builder
	for _, part := range node.DeployedParts() {
		text.WriteString(part.Text)
		if part.Symbol != nil {
			text.WriteString(knownAfterApply)
		}
		if isInput(part.Symbol) {
			w.missing = cfn.AddSymbols(w.missing, part.Symbol)
		}
	}
	return textNode(text.String())
}
