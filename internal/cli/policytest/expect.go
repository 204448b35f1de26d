package policytest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/eval"
)

var (
	findingKeys     = []string{"rule", "status", "stack", "resource", "path", "message"}
	findingStatuses = []string{"fail", "warn", "unknown", "exempt", "error"}
)

// expectation is a mapping of some of findingKeys.
type expectation struct{ *cfn.Node }

func parseExpectations(c *cfn.Node) ([]expectation, error) {
	list := c.Get("expect")
	if !list.Is(cfn.List) {
		return nil, diag.Errorf(cmp.Or(list, c).Pos,
			"a case needs expect, a list of findings; write `expect: []` for none")
	}
	var all []expectation
	for _, item := range list.Items {
		if err := onlyKeys(item, "an expected finding", findingKeys...); err != nil {
			return nil, err
		}
		for _, field := range item.Fields {
			text, err := textAt(item, field.Key)
			if err != nil {
				return nil, err
			}
			if field.Key == "status" && !slices.Contains(findingStatuses, text) {
				statuses := strings.Join(findingStatuses, ", ")
				return nil, diag.Errorf(field.Pos, "status takes one of %s, not %q", statuses, text)
			}
		}
		all = append(all, expectation{item})
	}
	return all, nil
}

func valueOf(f *eval.Finding, key string) string {
	return [...]string{f.Rule, string(f.Status), f.Stack, f.Resource, f.Path, f.Message}[slices.Index(findingKeys, key)]
}

func (e expectation) matches(f *eval.Finding) bool {
	for _, field := range e.Fields {
		want := field.Value.Literal()
		got := valueOf(f, field.Key)
		if got != want && (field.Key != "message" || !strings.Contains(got, want)) {
			return false
		}
	}
	return e.Get("status") != nil || f.IsViolation()
}

func (e expectation) String() string {
	return flowMapping(func(key string) string { return e.Get(key).Literal() })
}

// flowMapping spells a finding so that it can be pasted into expect.
func flowMapping(value func(key string) string) string {
	var parts []string
	for _, key := range findingKeys {
		text := value(key)
		switch {
		case text == "":
		case key == "message" || strings.ContainsAny(text, "[]{},:#'\" "):
			parts = append(parts, fmt.Sprintf("%s: %q", key, text))
		default:
			parts = append(parts, key+": "+text)
		}
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// unmatched pairs as many expectations with findings as can be, and returns the rest of each.
// This is bipartite matching: a loose expectation gives up its finding to a stricter one, so their order does not
// matter.
func unmatched(expected []expectation, findings []eval.Finding) (missing, extra []string) {
	holder := slices.Repeat([]int{-1}, len(findings))
	var assign func(e int, tried []bool) bool
	assign = func(e int, tried []bool) bool {
		for _, mayDisplace := range []bool{false, true} {
			for i := range findings {
				isHeld := holder[i] >= 0
				if tried[i] || isHeld != mayDisplace || !expected[e].matches(&findings[i]) {
					continue
				}
				tried[i] = true
				if !mayDisplace || assign(holder[i], tried) {
					holder[i] = e
					return true
				}
			}
		}
		return false
	}
	for e := range expected {
		if !assign(e, make([]bool, len(findings))) {
			missing = append(missing, expected[e].String())
		}
	}
	for i := range findings {
		if holder[i] < 0 {
			extra = append(extra, flowMapping(func(key string) string { return valueOf(&findings[i], key) }))
		}
	}
	return missing, extra
}
