package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/cli/totals"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// registerFilter adds the flags that narrow a replay or an audit.
func registerFilter(flags *pflag.FlagSet, filter *totals.Filter) {
	flags.StringArrayVar(&filter.Units, "units", nil,
		"cover only this `unit` and those below it, such as Root/Prod; repeatable")
	flags.StringSliceVar(&filter.Accounts, "accounts", nil, "cover only these `accounts`: ids, names or patterns")
	flags.StringSliceVar(&filter.Rules, "rules", nil, "cover only the rules with these `ids`, or patterns")
}

// checkFilter keeps an unset shell variable from changing what a report covers.
func checkFilter(flags *pflag.FlagSet, filter totals.Filter) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		isFilter := slices.Contains([]string{"units", "accounts", "regions", "stacks", "rules"}, flag.Name)
		if values := flagValues(flag); isFilter && (len(values) == 0 || slices.Contains(values, "")) {
			err = errors.Join(err, fmt.Errorf("--%s is empty", flag.Name))
		}
	})
	return errors.Join(err, filter.CheckUnits())
}

// findingFilter picks findings by their rules and their severity.
type findingFilter struct {
	totals.Filter
	severity string
}

// register takes what the command does with the findings, such as "show".
func (f *findingFilter) register(flags *pflag.FlagSet, verb string) {
	flags.StringSliceVar(&f.Rules, "rules", nil, verb+" only the findings of the rules with these `ids`, or patterns")
	flags.StringVar(&f.severity, "severity", engine.Severities[0],
		verb+" only the findings of this `severity` and above: low, medium, high or critical")
}

func (f *findingFilter) check(flags *pflag.FlagSet, compiled *evaluator.Evaluator) error {
	if !slices.Contains(engine.Severities, f.severity) {
		return fmt.Errorf("--severity takes one of %s, not %q", strings.Join(engine.Severities, ", "), f.severity)
	}
	return cmp.Or(checkFilter(flags, f.Filter), f.CheckRules(settings.IDs((*ruleset.Set)(compiled).Rules())))
}

// selects keeps every error, which may hide a finding that would be picked.
func (f *findingFilter) selects(finding *eval.Finding) bool {
	isGrave := slices.Index(engine.Severities, finding.Severity) >= slices.Index(engine.Severities, f.severity)
	return finding.Status == eval.StatusError || f.HasRule(finding.Rule) && (isGrave || finding.Severity == "")
}

// hide takes the other findings out of a report. The outcome stays, so that no filter can let a failure through.
func (f *findingFilter) hide(d *eval.Decision) {
	hidden, blocking := 0, 0
	d.Findings = slices.DeleteFunc(d.Findings, func(finding eval.Finding) bool {
		if f.selects(&finding) {
			return false
		}
		hidden++
		if !(eval.Decision{Outcome: finding.Outcome()}).Allows() {
			blocking++
		}
		return true
	})
	if hidden > 0 {
		const format = "findings that --rules and --severity hide: %d, of which %d block; the outcome counts them all"
		d.Notes = append(d.Notes, fmt.Sprintf(format, hidden, blocking))
	}
}
