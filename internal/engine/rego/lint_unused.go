package rego

import (
	"errors"
	"fmt"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// noteUnrun finds the warnings in rules that have no Check to carry them: those that the OPA Hook's
// decision runs, and those that never run because of their own name, or their package's.
func (e *Engine) noteUnrun(files []string, entries []*ast.Rule, routed map[string]bool) {
	if len(e.Checks) == 0 {
		return
	}
	carrier := e.Checks[len(e.Checks)-1] // the built-in rules come first, and their warnings are not shown
	for _, rule := range entries {
		if routed[rule.Module.Package.Path.String()] && !isHookDecision(rule) {
			carrier.Warnings = append(carrier.Warnings, e.routedWarnings(rule)...)
		}
	}
	for _, file := range files {
		for _, rule := range e.rules[file] {
			if message := e.whyUnrun(rule); message != "" {
				warning := lint.Warning{File: file, Line: rule.Location.Row, Message: message, IsFatal: true}
				warning.Rule = ruleName(rule)
				carrier.Warnings = append(carrier.Warnings, warning)
			}
		}
	}
}

// routedWarnings loads a rule as if there were no decision.
// An error is only a warning, since the decision may route in its own way.
func (e *Engine) routedWarnings(rule *ast.Rule) []lint.Warning {
	check := &engine.Check{}
	isRouted, err := e.route(rule, check)
	if cause, ok := errors.AsType[*diag.Error](err); ok && !strings.Contains(rule.Module.Package.Path.String(), "_") {
		return []lint.Warning{{File: rule.Location.File, Line: int(cause.Pos.Line), Message: cause.Message}}
	}
	if isRouted {
		trial := newEntry(e, rule, check)
		trial.isForOPAHook = true
		analyze(trial)
	}
	return check.Warnings
}

var entryWords = []struct {
	word  string
	forms []string
}{
	{"deny", []string{"deny", "dney", "denied", "denies", "denials"}},
	{"violation", []string{"violation"}},
	{"warn", []string{"warn", "wran", "warning"}},
}

// whyUnrun explains a set of results that nothing uses, if it looks as though it was meant to run.
func (e *Engine) whyUnrun(rule *ast.Rule) string {
	if !isSetOfResults(rule) || len(e.compiler.Graph.Dependents(rule)) > 0 {
		return ""
	}
	name := ruleName(rule)
	if entryName.MatchString(name) {
		path := rule.Module.Package.Path.String()
		if isHookSupport(path) && !strings.HasPrefix(path, "data.system.") {
			return fmt.Sprintf("%s is never run, since a package named %s is taken for part of the tests",
				name, strings.TrimPrefix(path, "data."))
		}
		return ""
	}
	first, _, _ := strings.Cut(name, "_")
	for _, entry := range entryWords {
		if diag.IsNearMiss(first, entry.forms) {
			meant := entry.word + strings.TrimPrefix(name, first)
			return fmt.Sprintf("%s is never run, and no rule uses it; did you mean %q?", name, meant)
		}
	}
	return ""
}
