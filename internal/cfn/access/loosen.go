package access

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
)

// mayHaveCovered returns the unknowns of the old statements for some of whose values nothing in now is new, or nil.
// One that the new statement has too is the same on both sides, and so tells nothing.
func (u update) mayHaveCovered(s *statement, now iam.Permissions) []*cfn.Symbol {
	l := loosener{names: u.names, kept: s}
	var loose []*statement
	for _, old := range u.was {
		if old.managed == "" {
			if widened := l.widened(old); widened != nil {
				loose = append(loose, widened)
			}
		}
	}
	if loose == nil {
		return nil
	}
	before := slices.Clone(u.before)
	before[0] = &iam.Policy{Statements: slices.Concat(before[0].Statements, policyOf(loose...).Statements)}
	if answer, _ := iam.GrantsMore(before, now); answer == iam.Yes {
		return nil
	}
	return l.symbols
}

// loosener gives the unknowns of old statements the values with which those allow the most.
type loosener struct {
	names *names
	// kept is the new statement.
	kept *statement
	// symbols are those that it has filled in.
	symbols []*cfn.Symbol
}

// widened returns nil for a statement with nothing to fill in.
func (l *loosener) widened(old *statement) *statement {
	loose, isWider := old.edited(), false
	fill := func(entries []entry, value func(pattern string) string) []entry {
		entries = slices.Clone(entries)
		for i, each := range entries {
			if pattern := l.pattern(each); pattern != "" {
				entries[i].text, isWider = cmp.Or(value(pattern), each.text), true
			}
		}
		return entries
	}
	// What cannot hold a wildcard may still have been the very value that the new statement has.
	exactly := func(values ...string) func(string) string {
		return func(pattern string) string {
			if at := slices.IndexFunc(values, asARN(pattern).Match); at >= 0 {
				return values[at]
			}
			return ""
		}
	}
	if !old.resources.negated {
		loose.resources.entries = fill(old.resources.entries, func(pattern string) string { return pattern })
	}
	if !old.principals.negated {
		loose.principals.entries = fill(old.principals.entries, exactly(textsOf(l.kept.principals.entries)...))
	}
	loose.conditions = slices.Clone(old.conditions)
	for i, c := range old.conditions {
		if !c.isNegated() {
			var now []string
			for _, kept := range l.kept.conditions {
				if kept.lowerKey() == c.lowerKey() {
					now = append(now, textsOf(kept.values)...)
				}
			}
			loose.conditions[i].values = fill(c.values, exactly(now...))
		}
	}
	if !isWider || loose.parse() != nil {
		return nil
	}
	return loose
}

// pattern returns an entry with a wildcard for each parameter or import that the new statement lacks, or "".
func (l *loosener) pattern(e entry) string {
	pattern := e.text
	for _, digits := range l.names.standInsOf(e.text) {
		symbol := l.names.shown[digits].symbol
		if symbol.Class != cfn.Generated && !strings.HasPrefix(symbol.Name, "AWS::") && !l.kept.mentions(digits) {
			l.symbols = cfn.AddSymbols(l.symbols, symbol)
			pattern = strings.ReplaceAll(pattern, digits, "*")
		}
	}
	if pattern == e.text {
		return ""
	}
	return pattern
}

func (s *statement) mentions(text string) bool {
	all := slices.Concat(s.resources.entries, s.principals.entries)
	for _, c := range s.conditions {
		all = append(all, c.values...)
	}
	return slices.ContainsFunc(all, func(e entry) bool { return strings.Contains(e.text, text) })
}
