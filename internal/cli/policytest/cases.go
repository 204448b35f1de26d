package policytest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/cli/explanation"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/engine/lint"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/explain"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// policies are compiled rules. ids lists them all, and bans those that forbid their types outright.
type policies struct {
	*evaluator.Evaluator
	ids, bans []string
}

func (p *policies) checkRule(rule *cfn.Node) error {
	id := rule.Literal()
	if rule != nil && !slices.Contains(p.ids, id) {
		return diag.Errorf(rule.Pos, "there is no rule %q%s", id, diag.Suggest(id, p.ids))
	}
	return nil
}

func (r *runner) compile(ctx context.Context) (_ *evaluator.Evaluator, err error) {
	bundle := r.Bundle
	if bundle == nil {
		if bundle, err = r.implicitBundle(""); err != nil {
			return nil, err
		}
	}
	return evaluator.New(ctx, bundle, evaluator.WithCacheDir(r.CacheDir),
		evaluator.WithRuleTimeout(r.Timeout), cli.WithFlags, ruleset.WithPrints)
}

// runLoaded runs what needs the rules loaded as for a check. The other kinds of test report their own errors.
func (r *runner) runLoaded(ctx context.Context, suites []*caseFile) error {
	compiled, err := r.compile(ctx)
	if err != nil && len(suites) == 0 {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = compiled.Close(ctx) }()
	rules := (*ruleset.Set)(compiled)
	r.report.Results = append(r.report.Results, DeadRules(rules, r.Bundle != nil && r.Bundle.Settings.File != "")...)
	if len(suites) > 0 {
		r.report.Notes = append(r.report.Notes, rules.Notes()...)
		r.runCases(ctx, compiled, suites)
	}
	return nil
}

func (r *runner) runCases(ctx context.Context, compiled *evaluator.Evaluator, suites []*caseFile) {
	p := &policies{Evaluator: compiled, ids: []string{eval.UncheckedRule}}
	p.bans = bansAmong((*ruleset.Set)(compiled).Rules())
	builtin := map[string]eval.Rule{}
	for _, rule := range compiled.Rules(eval.Request{}) {
		p.ids = append(p.ids, rule.ID)
		if rule.Builtin {
			builtin[rule.ID] = rule
		}
	}
	var jobs []func() Result
	for _, suite := range suites {
		if err := p.checkRule(suite.rule); err != nil {
			r.failFile(KindCase, suite.name, err)
			continue
		}
		// A built-in rule counts towards coverage only if a file is about it.
		rule, ok := builtin[suite.rule.Literal()]
		if ok && !slices.ContainsFunc(r.rules, func(other RuleCoverage) bool { return other.ID == rule.ID }) {
			r.listRule(RuleCoverage{ID: rule.ID, Language: rule.Language, File: rule.File, Line: rule.Line})
		}
		for _, c := range suite.cases {
			if r.selects(suite.name, c.name) {
				jobs = append(jobs, func() Result { return suite.run(ctx, p, c) })
			}
		}
	}
	r.run(jobs)
}

func (f *caseFile) run(ctx context.Context, p *policies, c *testCase) Result {
	result := Result{Kind: KindCase, Name: c.name, Status: StatusPass, File: f.name, Line: int(c.node.Pos.Line)}
	judge, err := f.judge(p, c)
	var decision decided
	if err == nil && c.event != nil {
		decision, err = f.decideEvent(ctx, judge, c)
	} else if err == nil {
		decision, err = f.decideTemplate(ctx, judge, c)
	}
	if err != nil {
		return result.broken(err)
	}
	result.Output = strings.Join(explain.Printed(ctx, (*ruleset.Set)(judge), decision.request), "\n")
	findings := slices.DeleteFunc(decision.Findings, func(finding eval.Finding) bool {
		return f.rule != nil && finding.Rule != f.rule.Literal() && finding.Status != eval.StatusError
	})
	result.seen = coverageHits(slices.Concat(decision.Applied, f.bansRun(p, decision.Decision)), findings)
	result.notes = f.typeWarnings(c)
	result.Expected, result.Actual = unmatched(c.expect, findings)
	if len(result.Expected)+len(result.Actual) > 0 {
		result.Status = StatusFail
		result.Message = mismatch(len(c.expect), len(findings), len(result.Expected))
		if f.rule != nil && len(findings) == 0 && !slices.Contains(decision.Applied, f.rule.Literal()) {
			result.Message += "; the rule had nothing to check"
		}
		result.Explanation = f.explain(ctx, judge, c, decision.request, findings)
	}
	return result
}

// typeWarnings warns of misspelt types in a template that is written in place, on which `expect: []` would hold
// whatever the rule does.
func (f *caseFile) typeWarnings(c *testCase) (warnings []string) {
	for _, resource := range c.node.Get("template").Get("Resources").Entries() {
		kind := resource.Value.Get("Type")
		if warning := lint.ResourceType(kind.Scalar(), nil); warning != nil {
			warning.Line = int(kind.Pos.Line)
			warnings = append(warnings, warning.Format(f.name))
		}
	}
	return warnings
}

func mismatch(expected, actual, missing int) string {
	noun := "findings"
	if expected == 1 {
		noun = "finding"
	}
	text := fmt.Sprintf("expected %d %s and got %d", expected, noun, actual)
	if expected > 0 && actual > 0 {
		text += fmt.Sprintf(", with %d in common", expected-missing)
	}
	return text
}

// mostExplained is how many rules a failing case explains, in a file that is about all of them.
const mostExplained = 3

// explain tells what the file's rule did, or those that the case expects and those that it does not.
func (f *caseFile) explain(
	ctx context.Context, judge *evaluator.Evaluator, c *testCase, request eval.Request, findings []eval.Finding,
) (lines []string) {
	ids := []string{f.rule.Literal()}
	for _, expected := range c.expect {
		if !slices.ContainsFunc(findings, func(finding eval.Finding) bool { return expected.matches(&finding) }) {
			ids = append(ids, expected.Get("rule").Literal())
		}
	}
	for i := range findings {
		if !slices.ContainsFunc(c.expect, func(expected expectation) bool { return expected.matches(&findings[i]) }) {
			ids = append(ids, findings[i].Rule)
		}
	}
	ids = slices.DeleteFunc(distinct(ids), func(id string) bool { return id == "" })
	if request.Template.Name == f.name { // lines are counted within the case, so they would mislead
		request.Template.Name = ""
	}
	for _, id := range ids[:min(len(ids), mostExplained)] {
		resources, _ := explain.Rule(ctx, (*ruleset.Set)(judge), id, request) // an error is among the findings
		lines = append(lines, terminal.Printed(func(p terminal.Printer) { explanation.Print(p, resources) })...)
	}
	return lines
}

// decided is a Decision with the Request that it answers. An error in a case's input is one of its findings.
type decided struct {
	eval.Decision
	request eval.Request
}

// judge returns the rules that a case runs, or an error if the case names others.
func (f *caseFile) judge(p *policies, c *testCase) (*evaluator.Evaluator, error) {
	for _, expected := range c.expect {
		rule := expected.Get("rule")
		if err := p.checkRule(rule); err != nil {
			return nil, err
		}
		if rule != nil && f.rule != nil && rule.Literal() != f.rule.Literal() {
			const format = "this file runs only %s, so no finding can come of %s"
			return nil, diag.Errorf(rule.Pos, format, f.rule.Literal(), rule.Literal())
		}
	}
	if f.rule == nil {
		return p.Evaluator, nil
	}
	only, err := (*ruleset.Set)(p.Evaluator).Only(f.rule.Literal(), c.with)
	return (*evaluator.Evaluator)(only), err
}

func (f *caseFile) decideTemplate(ctx context.Context, judge *evaluator.Evaluator, c *testCase) (decided, error) {
	template, err := f.template(c.template, c.parameters, c.node.Get("parameters"))
	if err != nil {
		return decided{}, err
	}
	previous, err := f.template(c.previous, c.previousParameters, c.node.Get("previousParameters"))
	if err != nil {
		return decided{}, err
	}
	template.Tags = c.tags
	request := eval.Request{
		Account:   c.account,
		Region:    c.region,
		StackName: c.stackName,
		Now:       c.now,
		Template:  template,
		Previous:  previous,
		Values:    c.values,
	}
	input.Collect(&request, f.read)
	decision, err := judge.Evaluate(ctx, request)
	if err != nil {
		decision = eval.Failed(template.Name, err)
	}
	return decided{decision, request}, ctx.Err()
}

// template refuses a value for a parameter that is not declared, which would test the default instead.
func (f *caseFile) template(field *cfn.Field, values map[string]string, written *cfn.Node) (eval.Template, error) {
	d, err := f.document(field)
	template := eval.Template{Name: d.name, Body: d.body, Parameters: values}
	if err != nil || len(values) == 0 {
		return template, err
	}
	root, _, err := parse.Template(d.body)
	if err == nil && root.Get("Resources") != nil {
		declared := root.Get("Parameters").ByKey()
		for _, given := range written.Fields {
			if declared[given.Key] == nil {
				suggestion := diag.Suggest(given.Key, slices.Collect(maps.Keys(declared)))
				return template, diag.Errorf(given.Pos, "the template has no parameter %q%s", given.Key, suggestion)
			}
		}
	}
	return template, nil
}

func (f *caseFile) decideEvent(ctx context.Context, judge *evaluator.Evaluator, c *testCase) (decided, error) {
	content, err := f.json(c.event)
	if err != nil {
		return decided{}, err
	}
	event, err := hook.ParseEvent(content)
	if err != nil {
		return decided{}, diag.Errorf(c.event.Pos, "%v", err)
	}
	answered := make(chan decided, 1)
	handler := hook.Handler{
		Evaluator: judge, Now: func() time.Time { return c.now }, Region: c.region, SeesResources: true,
		OnDecision: func(r eval.Request, d eval.Decision) { answered <- decided{d, r} },
	}
	if handler.Payload, err = f.json(c.payload); err != nil {
		return decided{}, err
	}
	if c.payload == nil && event.PayloadURL != "" && event.TargetModel == nil {
		return decided{}, errors.New("a test fetches nothing, so a stack or change set event needs a payload")
	}
	event.PayloadURL = ""
	if _, err := handler.Handle(ctx, event); err != nil {
		return decided{Decision: eval.Failed(f.name, err)}, ctx.Err()
	}
	return <-answered, nil
}
