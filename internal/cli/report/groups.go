package report

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

// fewFindings is how many a reader can take in at once. More are folded, or grouped by rule.
const fewFindings = 10

// group is the findings that share a name, such as their rule's.
type group struct {
	name     string
	findings []*eval.Finding
}

// groupBy keeps the order of the findings, and of the first of each group.
func groupBy(findings []*eval.Finding, nameOf func(*eval.Finding) string) (groups []group) {
	indexes := map[string]int{}
	for _, f := range findings {
		name := nameOf(f)
		if _, isListed := indexes[name]; !isListed {
			indexes[name] = len(groups)
			groups = append(groups, group{name: name})
		}
		each := &groups[indexes[name]]
		each.findings = append(each.findings, f)
	}
	return groups
}

// worstGroups is groupBy for findings that are in order of rank. Among equals, the larger group comes first.
func worstGroups(findings []*eval.Finding, nameOf func(*eval.Finding) string) []group {
	groups := groupBy(findings, nameOf)
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(rank(a.findings[0])-rank(b.findings[0]), len(b.findings)-len(a.findings))
	})
	return groups
}

func ruleOf(f *eval.Finding) string { return cmp.Or(f.Rule, none) }

func stackOf(f *eval.Finding) string {
	return cmp.Or(terminal.Joined(" ", cmp.Or(deployment(f), f.File), terminal.Prefixed("as ", f.Stack)), none)
}

// totalsOf counts each group's findings by the statuses that occur at all.
func totalsOf(title, column string, groups []group) terminal.Table {
	counts := make([]map[eval.Status]int, len(groups))
	occurs := map[eval.Status]bool{}
	for i, each := range groups {
		counts[i] = map[eval.Status]int{}
		for _, f := range each.findings {
			counts[i][f.Status]++
			occurs[f.Status] = true
		}
	}
	table := terminal.Table{Title: title, Columns: []string{column}}
	for _, each := range groups {
		table.Rows = append(table.Rows, []string{each.name})
	}
	for _, status := range statuses {
		if occurs[status] {
			table.Columns = append(table.Columns, terminal.Capitalized(string(status)))
			for i := range groups {
				table.Rows[i] = append(table.Rows[i], strconv.Itoa(counts[i][status]))
			}
		}
	}
	return table
}
