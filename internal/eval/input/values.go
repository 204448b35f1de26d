package input

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

// ValueName identifies one of a Request's Values.
type ValueName struct {
	Source stack.Source
	Name   string
}

// Table returns the Values that come from one source.
func Table(values eval.Values, source stack.Source) map[string]eval.Value {
	switch source {
	case stack.Export:
		return values.Exports
	case stack.StackOutput:
		return values.Outputs
	default:
		return values.ParameterStore
	}
}

// lookUp returns a value as the resolver takes it, or nil if nothing is known of it.
func lookUp(values eval.Values, source stack.Source, name string) *cfn.Node {
	value, isListed := Table(values, source)[name]
	switch {
	case !isListed || value.Unknown:
		return nil
	case value.Generated:
		symbol := &cfn.Symbol{Key: "import " + name, Name: "the id imported as " + name, Class: cfn.Generated}
		return cfn.NewSymbolText(symbol, nil, cfn.Pos{})
	default:
		return &cfn.Node{Kind: cfn.String, Text: value.Text, Secret: value.Secret}
	}
}

// Imports resolves a Request's template to learn which outside values it asks for, since most names are computed.
// The stack is nil if the template has an error.
func Imports(r eval.Request) (map[ValueName]bool, *stack.Stack) {
	names := map[ValueName]bool{}
	root, err := resolveWith(&r, r.Template, func(inputs *stack.Inputs) {
		inputs.External = func(source stack.Source, name string) *cfn.Node {
			names[ValueName{source, name}] = true
			return lookUp(r.Values, source, name)
		}
	})
	if err != nil {
		return nil, nil
	}
	return names, root
}

// Offers returns the exports of a Request's template and of its nested stacks, and under r.StackName its outputs,
// as far as they can be told. A template with an error offers nothing.
func Offers(r eval.Request) eval.Values {
	offers := eval.Values{Exports: map[string]eval.Value{}, Outputs: map[string]eval.Value{}}
	root, err := Resolve(&r, r.Template, nil)
	if err != nil {
		return offers
	}
	for _, each := range root.All() {
		for _, output := range each.Root.Get("Outputs").Entries() {
			value := offered(output.Value.Get("Value"))
			isImported := func(symbol *cfn.Symbol) bool { return symbol.Imported }
			if value.Unknown && slices.ContainsFunc(output.Value.Symbols(), isImported) {
				continue // it may yet be known, once the other stack's is
			}
			if name := output.Value.Get("Export").Get("Name"); name.IsScalar() && !each.Elsewhere {
				offers.Exports[name.Text] = value
			}
			if each == root && r.StackName != "" {
				offers.Outputs[r.StackName+"/"+output.Key] = value
			}
		}
	}
	return offers
}

func offered(node *cfn.Node) eval.Value {
	switch {
	case node.IsScalar():
		return eval.Value{Text: node.Text, Secret: node.Secret}
	case node.Is(cfn.Unknown) && isGenerated(node.TextParts()):
		return eval.Value{Generated: true}
	default:
		return eval.Value{Unknown: true}
	}
}

// isGenerated reports whether a text ends in an id that AWS makes, and can hold no wildcard.
func isGenerated(parts []cfn.Part) bool {
	mayBeWildcard := func(part cfn.Part) bool {
		return part.Symbol != nil && part.Symbol.Class == cfn.AnyText || strings.ContainsAny(part.Text, "*?")
	}
	if len(parts) == 0 || slices.ContainsFunc(parts, mayBeWildcard) {
		return false
	}
	last := parts[len(parts)-1].Symbol
	return last != nil && last.Class == cfn.Generated
}
