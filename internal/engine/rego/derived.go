package rego

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// total lists the built-ins whose result is a scalar, and which fail or not by the kinds of their operands alone.
// Each has the positions of the operands that must be known for that to hold.
var total = map[string][]int{
	"startswith": nil, "endswith": nil, "contains": nil, "strings.any_prefix_match": nil,
	"strings.any_suffix_match": nil, "regex.match": {0}, "re_match": {0}, "glob.match": {0, 1},
	"regex.is_valid": nil, "json.is_valid": nil, "yaml.is_valid": nil, "base64.is_valid": nil,
	"net.cidr_is_valid": nil, "semver.is_valid": nil, "object.subset": nil,

	"lower": nil, "upper": nil, "trim": nil, "trim_left": nil, "trim_right": nil, "trim_prefix": nil,
	"trim_suffix": nil, "trim_space": nil, "replace": nil, "strings.replace_n": nil, "strings.reverse": nil,
	"regex.replace": {1}, "substring": {1, 2}, "glob.quote_meta": nil, "format_int": {1},
	"concat": nil, "sprintf": nil, "json.marshal": nil, "yaml.marshal": nil, "internal.template_string": nil,
	"base64.encode": nil, "base64url.encode": nil, "hex.encode": nil, "urlquery.encode": nil,
	"crypto.md5": nil, "crypto.sha1": nil, "crypto.sha256": nil,

	"count": nil, "strings.count": nil, "indexof": {1}, "plus": nil, "minus": nil, "mul": nil, "div": {1},
	"abs": nil, "round": nil, "ceil": nil, "floor": nil, "sum": nil, "product": nil,
}

// computation runs a built-in as OPA has it. A nil result is undefined.
type computation func(arguments []*ast.Term) (*ast.Term, error)

// derive returns a new unknown for the result of a built-in that has no model, or gives up.
func (t *tracker) derive(w *wrapper, arguments []*ast.Term, compute computation) (*ast.Term, error) {
	builtin := w.Builtin
	if node := t.behind(arguments[0]); builtin == ast.ToNumber && symbolic.IsNumeric(node) {
		return t.retyped(node, cfn.Number), nil
	}
	if !t.isTotal(w, arguments) {
		t.giveUp(arguments...)
		return nil, nil
	}
	// What the built-in makes of one value of each kind shows whether it has a result, and of which kind.
	samples := make([]*ast.Term, len(arguments))
	for i, argument := range arguments {
		samples[i] = t.sample(t.example(argument))
	}
	sample, err := compute(samples)
	if sample == nil || err != nil {
		return nil, err
	}
	switch sample.Value.(type) {
	case ast.Boolean:
		holds, isDecided := t.matchesText(builtin, arguments)
		return ast.InternedTerm(holds || !isDecided && t.guess(builtin.Name, arguments...)), nil
	case ast.Number:
		if builtin == ast.Count {
			return t.unknownNumber(builtin.Name, leastLength(t.node(arguments[0])), arguments...), nil
		}
		return t.retyped(t.derivedText(builtin.Name, arguments), cfn.Number), nil
	default:
		return t.deriveText(builtin, arguments, compute)
	}
}

// leastLength returns how many characters an unknown text is sure to have.
func leastLength(text *cfn.Node) int {
	length := 0
	for _, part := range text.TextParts() {
		length += utf8.RuneCountInString(part.Text)
		if part.Symbol != nil && !part.Symbol.MayBeEmpty() {
			length++
		}
	}
	return length
}

func (t *tracker) isTotal(w *wrapper, arguments []*ast.Term) bool {
	if !w.isTotal || slices.ContainsFunc(w.mustBeKnown, func(i int) bool { return t.holdsPlaceholder(arguments[i]) }) {
		return false
	}
	// The texts of an open collection may or may not spell numbers.
	addsUp := w.Builtin == ast.Sum || w.Builtin == ast.Product
	return !addsUp || !slices.ContainsFunc(members(t.sample(t.example(arguments[0])).Value), isText)
}

// sample puts a number in the place of each unknown one. An unknown text's placeholder is a text already.
func (t *tracker) sample(term *ast.Term) *ast.Term {
	if t.behind(term).WillBe(cfn.Number) {
		return ast.InternedTerm(1)
	}
	return rebuilt(t.valueOf(term), t.sample)
}

func (t *tracker) deriveText(builtin *ast.Builtin, arguments []*ast.Term, compute computation) (*ast.Term, error) {
	first := t.node(arguments[0])
	switch {
	case slices.Contains(formatters, builtin):
		return t.format(builtin, arguments, compute)
	case builtin == ast.Lower, builtin == ast.Upper:
		return t.term(recased(first, builtin.Name)), nil
	}
	text := t.derivedText(builtin.Name, arguments)
	if strings.HasPrefix(builtin.Name, "trim") && isGenerated(first) && len(t.inside(arguments[1:]...)) == 0 {
		text.Symbolic.Parts[0].Symbol.Class = cfn.Generated
	}
	return t.term(text), nil
}

// derivedText returns an unknown text that is the same for the same operation on the same values.
func (t *tracker) derivedText(operation string, from []*ast.Term) *cfn.Node {
	unknowns := t.inside(from...)
	symbol := cfn.Derive(operation+t.display(ast.NewArray(from...).String()), unknowns...)
	return cfn.NewSymbolText(symbol, nil, unknowns[0].Pos)
}

func isGenerated(text *cfn.Node) bool {
	return !slices.ContainsFunc(text.TextParts(), func(part cfn.Part) bool {
		return strings.ContainsAny(part.Text, "*?/") || part.Symbol != nil && part.Symbol.Class == cfn.AnyText
	})
}

// recased keeps what is known of a text through a change of case.
func recased(text *cfn.Node, function string) *cfn.Node {
	parts := slices.Clone(text.TextParts())
	for i, part := range parts {
		parts[i].Text = strings.ToLower(part.Text)
		if function == "upper" {
			parts[i].Text = strings.ToUpper(part.Text)
		}
		if part.Symbol != nil {
			symbol := *part.Symbol
			// What limited the value, or told it from others, was true only of its old case.
			symbol.Key = function + "(" + symbol.Key + ")"
			symbol.Allows = nil
			symbol.Pattern = ""
			symbol.Set = ""
			parts[i].Symbol = &symbol
		}
	}
	return cfn.NewText(parts, nil, text.Pos)
}
