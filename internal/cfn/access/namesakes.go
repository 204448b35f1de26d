package access

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// attachToNamesakes gives a policy to each identity that its holder's name may turn out to mean. No one can give the
// name that CloudFormation has yet to make up, so only an identity with a name of the template's choosing counts.
func (v *view) attachToNamesakes(id, kind string, name *cfn.Node, at place) {
	if v.compares {
		return
	}
	for _, who := range v.held.withGivenNames(v, kind) {
		var symbols []*cfn.Symbol
		given := v.property(who.id, arnForms[kind].name)
		for _, option := range optionsOf(given) {
			symbols = cfn.AddSymbols(symbols, mayMakeEqual(name, asText(option))...)
			if strings.EqualFold(v.names.text(name), v.names.text(asText(option))) {
				symbols = cfn.AddSymbols(symbols, given.Symbols()...)
			}
		}
		if symbols == nil {
			continue
		}
		var attached policy
		v.readPolicy(id, at, &attached)
		who.sources = append(who.sources, id)
		who.limits.add(attached.limits)
		for _, s := range attached.statements() {
			s.unknowns.add(unknowns{symbols: symbols})
			v.addTo(&who.policy, s, true)
		}
	}
}

func (h *holdings) withGivenNames(v *view, kind string) []*identity {
	if h.named == nil {
		h.named = map[string][]*identity{}
		for _, who := range h.identities {
			if !v.property(who.id, arnForms[who.kind].name).IsAbsent() {
				h.named[who.kind] = append(h.named[who.kind], who)
			}
		}
	}
	return h.named[kind]
}

// mayMakeEqual returns the unknowns on which it depends whether two different texts are equal, or nil if they cannot
// be. It compares texts only where one is known, or is unknown as a whole.
func mayMakeEqual(a, b *cfn.Node) []*cfn.Symbol {
	symbols := cfn.AddSymbols(slices.Clip(a.Symbols()), b.Symbols()...)
	isGenerated := func(symbol *cfn.Symbol) bool { return symbol.Class == cfn.Generated }
	covers := func(text, other *cfn.Node) bool {
		parts := text.TextParts()
		if other.Is(cfn.Unknown) {
			return len(parts) == 1 && parts[0].Symbol != nil && parts[0].Text == "" &&
				!slices.Contains(other.Symbols(), parts[0].Symbol)
		}
		return cfn.CouldEqual(parts, other.Scalar())
	}
	if slices.ContainsFunc(symbols, isGenerated) || !covers(a, b) && !covers(b, a) {
		return nil
	}
	return symbols
}
