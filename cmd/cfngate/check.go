package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/sync/errgroup"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/cli/fix"
	"github.com/cfngate/cfngate/internal/cli/report"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/explain"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// checkFlags are what `check` takes.
type checkFlags struct {
	policy           policyFlags
	template         templateFlags
	baseline         baselineFlags
	filter           findingFilter
	skipNonTemplates bool
	allWarnings      bool
}

func (a *app) checkCommand() *cobra.Command {
	flags := checkFlags{template: templateFlags{takesMany: true}}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Judge templates, saved change sets and drift reports, folders of them, or - for standard input",
		Example: `  cfngate check
  cfngate check web.yaml --parameters prod.json --region eu-west-1
  cfngate check cdk.out --previous deployed/cdk.out
  cfngate check stacks --policy builtin:baseline --policy policies --format json
  cfngate check --baseline baseline.json --output sarif=cfngate.sarif --output html=cfngate.html`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return a.check(cmd, &flags, paths)
		},
	}
	flags.policy.register(cmd.Flags())
	flags.template.register(cmd.Flags())
	flags.baseline.register(cmd.Flags())
	flags.filter.register(cmd.Flags(), "show")
	cmd.Flags().BoolVar(&flags.allWarnings, "all-warnings", false, "print each warning in full, however many there are")
	registerSkipping(cmd.Flags(), &flags.skipNonTemplates)
	a.registerOutputs(cmd)
	return cmd
}

func registerSkipping(flags *pflag.FlagSet, skips *bool) {
	flags.BoolVar(skips, "skip-non-templates", false,
		"pass over named files that are no templates, as in a list of changed files")
}

func (a *app) check(cmd *cobra.Command, flags *checkFlags, paths []string) error {
	ctx := cmd.Context()
	request, supplied, err := flags.template.request(paths)
	if err != nil {
		return err
	}
	if err := flags.baseline.open(); err != nil {
		return err
	}
	var stacks []*source.Stack
	var notes []string
	var reading errgroup.Group // much of the compiling takes one core, so another reads the templates
	if !flags.template.updatesMany() {
		reading.Go(func() (err error) {
			defer panics.Into(&err)
			stacks, notes, err = findStacks(paths, cmd.InOrStdin(), request, flags.skipNonTemplates)
			return err
		})
	}
	compiled, bundle, err := flags.policy.compile(ctx, ruleset.WithPrints, func(o *ruleset.Options) {
		o.Edits = a.wants("sarif")
		o.Fingerprints = o.Edits || flags.baseline.accepted != nil
		o.NoExcerpts = !a.wants(formatText, "html")
	})
	if err == nil {
		defer func() { _ = compiled.Close(ctx) }()
	}
	if err := cmp.Or(reading.Wait(), err); err != nil {
		return err
	}
	err = cmp.Or(settings.CheckLifetimes(bundle, request.Now), flags.filter.check(cmd.Flags(), compiled))
	if err != nil {
		return err
	}
	var many *source.Deployment
	if flags.template.updatesMany() {
		if many, err = flags.deployment(cmd, paths, request, supplied, bundle); err != nil {
			return err
		}
		stacks, notes = many.Stacks, many.Notes
	}
	judged := judgeAll(ctx, compiled, stacks, cmd.ErrOrStderr())
	if a.wants("sarif") {
		fixer := fix.Fixer{Evaluator: compiled, Selects: flags.filter.selects}
		if err := fixer.Suggest(ctx, fixable(judged)); err != nil {
			notes = append(notes, "some edits are not suggested: "+err.Error())
		}
	}

	result := report.Report{Rules: compiled.Rules(request), Settings: bundle.Settings.File}
	result.Loaded = len(result.Rules)
	switch {
	case len(judged) > 0:
		flags.conclude(&result, compiled, judged, supplied, request)
	case flags.skipNonTemplates:
		result.Outcome = eval.OutcomePass
		result.Summary = "None of the files is a template, so nothing was checked."
	default:
		return errNoTemplate(paths)
	}
	result.Notes = append(result.Notes, notes...)
	result.GroupsWarnings = !flags.allWarnings
	flags.filter.hide(&result.Decision)
	if a.wants("junit") {
		for _, each := range judged {
			result.AddPassed(each.stack.Files()[0], each.Decision)
		}
	}
	if (request.Previous.Name != "" || many != nil) && result.Templates > 0 && a.wants("markdown", "html") {
		if result.Plan, err = planOf(stacks[0], many, bundle); err != nil {
			result.Notes = append(result.Notes, "there is no plan: "+err.Error())
		}
	}
	return a.publish(cmd, result)
}

// deployment reads the stacks of an update of several.
func (f *checkFlags) deployment(
	cmd *cobra.Command, paths []string, request eval.Request, supplied suppliedParameters, bundle *bundles.Bundle,
) (*source.Deployment, error) {
	d, err := f.template.deployment(cmd.Context(), paths, cmd.InOrStdin(), request, bundle, f.skipNonTemplates)
	if err != nil {
		return nil, err
	}
	for _, dropped := range d.Dropped {
		d.Notes = append(d.Notes, droppedNote(dropped))
	}
	return d, d.Undeclared(source.Parameters{}, supplied.previous)
}

func errNoTemplate(paths []string) error {
	const format = "no template found in %s; hidden, git-ignored and node_modules paths are checked only when named"
	return fmt.Errorf(format, strings.Join(paths, ", "))
}

func findStacks(
	paths []string, stdin io.Reader, request eval.Request, skipNonTemplates bool,
) ([]*source.Stack, []string, error) {
	inputs, notes := source.Find(paths, stdin)
	if skipNonTemplates {
		source.AsWalked(inputs)
	}
	stacks, stackNotes := source.Stacks(inputs, request)
	if request.Previous.Name != "" && len(stacks) > 1 {
		return nil, nil, errors.New("--previous and --stack describe one stack, so name one template to check; " +
			"for several, give --previous a folder, or give --stack '*'")
	}
	return stacks, append(notes, stackNotes...), nil
}

// conclude joins the stacks' decisions, reviews the exemptions and applies the baseline.
func (f *checkFlags) conclude(
	r *report.Report, compiled *evaluator.Evaluator, judged []judgedStack,
	supplied suppliedParameters, common eval.Request,
) {
	decisions := decisionsOf(judged)
	var scopes []settings.Scope
	var files []string
	for _, each := range judged {
		files = append(files, each.stack.Files()...)
		// A few changed files cannot show that an exemption is unused.
		if !f.skipNonTemplates {
			scopes = append(scopes, each.scope)
		}
	}
	r.Decision = eval.Merge(append(decisions, supplied.undeclared(decisions, common.Previous)...)...)
	rules := (*ruleset.Set)(compiled)
	r.Exemptions = settings.NoteStaleExemptions(rules.Bundle().Settings, rules.Rules(), &r.Decision, common.Now, scopes)
	if err := f.baseline.apply(&r.Decision, files); err != nil {
		r.Decision = eval.Merge(r.Decision, eval.Failed("", err))
	}
}

// undeclared returns an error Decision for each supplied parameter that is declared nowhere.
func (s suppliedParameters) undeclared(decisions []eval.Decision, previous eval.Template) (failed []eval.Decision) {
	errs := s.previous.UndeclaredIn(previous)
	// A template that could not be read may be the one that declares it.
	isUnread := func(d eval.Decision) bool { return d.Outcome == eval.OutcomeError && d.Templates == 0 }
	if len(s.current.Values) > 0 && !slices.ContainsFunc(decisions, isUnread) {
		errs = append(errs, s.current.Undeclared(eval.Merge(decisions...).Parameters, "any checked template")...)
	}
	for _, err := range errs {
		failed = append(failed, eval.Failed("", err))
	}
	return failed
}

// judgedStack is a Decision, with what reports need to know of its Request.
type judgedStack struct {
	eval.Decision
	stack *source.Stack
	scope settings.Scope
}

func decisionsOf(judged []judgedStack) []eval.Decision {
	decisions := make([]eval.Decision, len(judged))
	for i, each := range judged {
		decisions[i] = each.Decision
	}
	return decisions
}

// judgeAll leaves out the walked files that turn out to be no templates, and keeps the order of the rest.
func judgeAll(
	ctx context.Context, compiled *evaluator.Evaluator, stacks []*source.Stack, stderr io.Writer,
) []judgedStack {
	progress := terminal.NewProgress(stderr, "Checking", len(stacks))
	judged := make([]judgedStack, len(stacks))
	printed := make([][]string, len(stacks))
	source.Each(stacks, func(i int, stack *source.Stack) {
		defer progress.Step()
		request, err := stack.Request()
		decision := eval.Decision{Outcome: eval.OutcomePass}
		if err == nil && !stack.Empty {
			decision, err = compiled.Evaluate(ctx, request)
			if err != nil && stack.Skippable(request.Template, err) {
				return
			}
			printed[i] = explain.Printed(ctx, (*ruleset.Set)(compiled), request)
		}
		if err != nil {
			decision = eval.Failed(stack.Name, err)
		}
		judged[i] = judgedStack{Decision: decision, stack: stack, scope: settings.ScopeOf(&request)}
	})
	progress.Close()
	printLines(stderr, slices.Concat(printed...))
	return slices.DeleteFunc(judged, func(each judgedStack) bool { return each.stack == nil })
}
