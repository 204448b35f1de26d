package policytest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Coverage tells which rules the passing tests have seen both to pass and to fail.
type Coverage struct {
	Covered int `json:"covered"`
	Total   int `json:"total"`
	// Percent is rounded down to a tenth, so that it is 100 only when every rule is covered.
	Percent float64 `json:"percent"`
	// Threshold is the least Percent that passes.
	Threshold float64        `json:"threshold"`
	Rules     []RuleCoverage `json:"rules"`
}

// RuleCoverage is what has been seen of one rule.
type RuleCoverage struct {
	ID       string `json:"id"`
	Language string `json:"language"`
	File     string `json:"file"`
	Line     int    `json:"line,omitempty"`
	Passed   bool   `json:"passed"`
	Failed   bool   `json:"failed"`
}

// IsShort reports whether coverage was measured and is below its threshold.
func (c *Coverage) IsShort() bool {
	return c != nil && c.Threshold > 0 && (c.Total == 0 || float64(100*c.Covered) < c.Threshold*float64(c.Total))
}

// coverageHit is a rule seen to pass or to fail. A Guard test knows the rule's file too, which
// matters since two files may use one name.
type coverageHit struct {
	rule, guardFile string
	failed          bool
}

// coverageHits tells, of the rules that had something to check, which were broken and which had nothing to say.
func coverageHits(applied []string, findings []eval.Finding) (seen []coverageHit) {
	spoke := map[string]bool{}
	for i := range findings {
		spoke[findings[i].Rule] = true
		if findings[i].IsViolation() || findings[i].Status == eval.StatusExempt {
			seen = append(seen, coverageHit{rule: findings[i].Rule, failed: true})
		}
	}
	for _, id := range applied {
		if !spoke[id] {
			seen = append(seen, coverageHit{rule: id})
		}
	}
	return seen
}

// bansAmong returns the ids of the rules that forbid some types outright. Such a rule can pass only where it has
// nothing to check, so coverage counts that as a pass.
func bansAmong(rules []*settings.Rule) (ids []string) {
	readsMore := map[string]bool{}
	for _, rule := range rules {
		readsMore[rule.ID] = readsMore[rule.ID] || !readsOnlyType(&rule.Reads)
	}
	for id, more := range readsMore {
		if !more {
			ids = append(ids, id)
		}
	}
	return ids
}

// readsOnlyType reports whether a rule is for some types, and gives the same verdict on every resource of one type.
func readsOnlyType(reads *engine.Reads) bool {
	isEmpty := func(names engine.Names) bool { return !names.All && len(names.List) == 0 }
	isNotType := func(attribute string) bool { return attribute != "Type" }
	return reads.Subjects != nil && !reads.Subjects.All && reads.Repeatable && !reads.Clock &&
		!reads.EachChange &&
		isEmpty(reads.OtherTypes()) && isEmpty(reads.Sections) && isEmpty(reads.Properties) && len(reads.Facts) == 0 &&
		!reads.Attributes.All && !slices.ContainsFunc(reads.Attributes.List, isNotType)
}

// bansRun returns the bans that a case of this file has run. An error may have kept them all from running.
func (f *caseFile) bansRun(p *policies, decision eval.Decision) []string {
	isLeftOut := func(id string) bool {
		return decision.Outcome == eval.OutcomeError || f.rule != nil && id != f.rule.Literal()
	}
	return slices.DeleteFunc(slices.Clone(p.bans), isLeftOut)
}

// subjects returns the policy files whose rules coverage counts: those in the paths or, if the
// paths hold only tests, the bundle's own.
func (r *runner) subjects() (names []string) {
	for _, each := range r.files {
		if holdsRules(each.name) {
			names = append(names, each.name)
		}
	}
	if len(names) > 0 {
		return names
	}
	for _, each := range r.bundleFiles() {
		if !each.Builtin {
			names = append(names, each.Name)
		}
	}
	return names
}

func (r *runner) listRule(rule RuleCoverage) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.rules = append(r.rules, rule)
}

func (r *runner) coverage() *Coverage {
	seen := map[coverageHit]bool{}
	for _, result := range r.report.Results {
		for _, each := range result.seen {
			seen[each] = seen[each] || result.Status == StatusPass
		}
	}
	slices.SortStableFunc(r.rules, func(a, b RuleCoverage) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
	})
	c := &Coverage{Threshold: r.Threshold, Rules: []RuleCoverage{}}
	listed := map[[2]string]bool{}
	for _, rule := range r.rules {
		if listed[[2]string{rule.File, rule.ID}] {
			continue
		}
		listed[[2]string{rule.File, rule.ID}] = true
		wasSeen := func(failed bool) bool {
			return seen[coverageHit{rule.ID, "", failed}] || seen[coverageHit{rule.ID, rule.File, failed}]
		}
		rule.Passed = wasSeen(false)
		rule.Failed = wasSeen(true)
		if rule.Passed && rule.Failed {
			c.Covered++
		}
		c.Rules = append(c.Rules, rule)
	}
	c.Total = len(c.Rules)
	if c.Total > 0 {
		c.Percent = float64(1000*c.Covered/c.Total) / 10
	}
	return c
}
