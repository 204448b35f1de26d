package main

import (
	"bytes"
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/cli/planview"
	"github.com/cfngate/cfngate/internal/cli/report"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/cli/timing"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

// planFlags are what `plan` takes.
type planFlags struct {
	policy    policyFlags
	template  templateFlags
	siblings  []string
	mappings  string
	durations string
	refactor  bool
}

func (p *planFlags) register(flags *pflag.FlagSet) {
	p.policy.register(flags)
	p.template.register(flags)
	flags.StringArrayVar(&p.siblings, "siblings", nil,
		"a `path` of other stacks that may import this one's exports; repeatable (default: the files beside NEW)")
	flags.StringVar(&p.mappings, "write-mappings", "",
		"save the renames in a `file`, as create-stack-refactor takes them")
	flags.StringVar(&p.durations, "durations", "",
		"a `file` of your own deployment times, by resource type or logical ID")
	flags.BoolVar(&p.refactor, "refactor", false,
		"take OLD and NEW as folders of stacks, and check a move of resources between them")
	hideRuleFlags(flags)
	hideFlags(flags, "all-scenarios")
}

// hideRuleFlags hides those that bear only on rules. They are accepted so that one list of flags serves every command.
func hideRuleFlags(flags *pflag.FlagSet) {
	hideFlags(flags,
		"policy", "trust", "data", "input-parameters", "namespace", "timeout", "now", "unknown", "as-written")
}

func hideFlags(flags *pflag.FlagSet, names ...string) {
	for _, name := range names {
		flags.Lookup(name).Hidden = true
	}
}

func (a *app) planCommand() *cobra.Command {
	flags := planFlags{template: templateFlags{takesMany: true}}
	cmd := &cobra.Command{
		Use:   "plan [OLD] NEW",
		Short: "Predict an update, or with one template the creation",
		Example: `  cfngate plan deployed.yaml web.yaml
  cfngate plan old/root.yaml new/root.yaml --previous-parameters prod.json --parameters prod.json
  cfngate plan web.yaml --stack web
  cfngate plan deployed/cdk.out cdk.out
  cfngate plan cdk.out --stack '*'
  cfngate plan web.yaml web.yaml --param Size=large --format json
  cfngate plan deployed.yaml web.yaml --format mermaid
  cfngate plan --refactor deployed/ stacks/`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.plan(cmd, &flags, paths) },
	}
	flags.register(cmd.Flags())
	return cmd
}

func (a *app) plan(cmd *cobra.Command, flags *planFlags, paths []string) error {
	if err := refuseToReplace("write-mappings", flags.mappings, byDocument(isMappings)); err != nil {
		return err
	}
	if flags.refactor {
		flags.template.takesMany = false
		return a.refactor(cmd, flags, paths)
	}
	if err := flags.takePaths(paths); err != nil {
		return err
	}
	var shown planview.Plan
	var err error
	if next := paths[len(paths)-1]; flags.template.updatesMany() || source.HoldsStacks(next) {
		shown, err = flags.planMany(cmd, paths)
	} else {
		shown, err = flags.planOne(cmd, paths, a.format)
	}
	if err != nil {
		return err
	}
	if err := flags.writeMappings(shown.ResourceMappings); err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	switch a.format {
	case formatJSON:
		return planview.JSON(out, shown)
	case formatMermaid:
		return planview.Mermaid(out, shown.Timing)
	default:
		return planview.Text(out, shown, terminal.StyleFor(out))
	}
}

func (p *planFlags) takePaths(paths []string) error {
	switch {
	case len(paths) == 0 || len(paths) > 2 || slices.Contains(paths, ""):
		return errors.New("plan takes the template now deployed and the new one, or only the new one")
	case len(paths) == 2 && p.template.previous != "":
		return errors.New("name the deployed template once: as OLD, or with --previous")
	case len(paths) == 2 && paths[0] == source.Stdin || slices.Contains(p.siblings, source.Stdin):
		return errors.New("only the new template can come from standard input")
	case len(paths) == 2:
		p.template.previous = paths[0]
	}
	return nil
}

func (p *planFlags) planOne(cmd *cobra.Command, paths []string, format string) (shown planview.Plan, err error) {
	request, err := p.request(cmd, paths)
	if err != nil {
		return shown, err
	}
	bundle, err := p.policy.bundle()
	if err != nil {
		return shown, err
	}
	planned, err := predict(request, bundle, p.siblings)
	if err != nil {
		return shown, err
	}
	shown.Prediction = planned.Prediction
	shown.Timing, err = p.estimate(planned, format)
	return shown, err
}

func (p *planFlags) planMany(cmd *cobra.Command, paths []string) (shown planview.Plan, err error) {
	if !p.template.updatesMany() && (p.template.previous != "" || p.template.isGiven("stack")) {
		return shown, errors.New("NEW is a folder, so the deployed side must be one too, or --stack '*'")
	}
	request, supplied, err := p.template.request(paths)
	if err != nil {
		return shown, err
	}
	bundle, err := p.policy.bundle()
	if err != nil {
		return shown, err
	}
	durations, err := p.readDurations()
	if err != nil {
		return shown, err
	}
	paths = paths[len(paths)-1:]
	d, err := p.template.deployment(cmd.Context(), paths, cmd.InOrStdin(), request, bundle, false)
	if err != nil {
		return shown, err
	} else if !slices.ContainsFunc(d.Stacks, (*source.Stack).IsTemplate) {
		return shown, errNoTemplate(paths)
	}
	if shown, err = planDeployment(d, bundle, p.siblings, durations); err != nil {
		return shown, err
	}
	shown.Notes = append(shown.Notes, d.Notes...)
	return shown, d.Undeclared(supplied.current, supplied.previous)
}

func (p *planFlags) request(cmd *cobra.Command, paths []string) (eval.Request, error) {
	request, supplied, err := p.template.request(paths)
	if err != nil {
		return request, err
	}
	stacks, _ := source.Stacks([]source.Input{source.Named(paths[len(paths)-1], cmd.InOrStdin())}, request)
	if request, err = stacks[0].Request(); err != nil {
		return request, err
	}
	return request, supplied.undeclaredIn(request)
}

func (p *planFlags) writeMappings(mappings []plan.ResourceMapping) error {
	if p.mappings == "" {
		return nil
	}
	var text bytes.Buffer
	if err := terminal.WriteJSON(&text, mappings); err != nil {
		return err
	}
	return source.ReplaceFile(p.mappings, text.Bytes())
}

// predict also looks for the stacks that import what changes, in siblingPaths or else beside the template.
func predict(request eval.Request, bundle *bundles.Bundle, siblingPaths []string) (*plan.Plan, error) {
	p, err := plan.New(request, bundle, cli.Flags)
	if err != nil || len(p.Prediction.Exports)+len(siblingPaths) == 0 {
		return p, err
	}
	siblings, err := source.Siblings(siblingPaths, request)
	if err == nil {
		p.FindImporters(siblings...)
	}
	return p, err
}

func (p *planFlags) readDurations() (durations timing.Durations, err error) {
	if p.durations == "" {
		return durations, nil
	}
	file, err := source.ReadFile(p.durations)
	if err == nil {
		durations, err = timing.ParseDurations(file)
	}
	return durations, diag.InFile(p.durations, err)
}

func (p *planFlags) estimate(planned *plan.Plan, format string) (*timing.Estimate, error) {
	durations, err := p.readDurations()
	if err != nil {
		return nil, err
	}
	if planned.Root == nil && format == formatMermaid {
		return nil, errors.New("a saved change set has no dependency graph to draw; plan the templates for that")
	} else if planned.Root == nil {
		const note = "a saved change set has no dependency graph, so there is no deployment time; " +
			"plan the templates for that"
		return &timing.Estimate{Notes: []string{note}}, nil
	}
	return timing.New(planned, durations)
}

func isMappings(root *cfn.Node) bool {
	lacksDestination := func(item *cfn.Node) bool { return item.Get("Destination") == nil }
	return root.Is(cfn.List) && !slices.ContainsFunc(root.Items, lacksDestination)
}

// planOf predicts the update that check has judged, for its report: that of many, or if that is nil of one stack.
func planOf(stack *source.Stack, many *source.Deployment, bundle *bundles.Bundle) (*report.Plan, error) {
	if many != nil {
		shown, err := planDeployment(many, bundle, nil, nil)
		if err != nil {
			return nil, err
		}
		return planview.ForReport(shown), nil
	}
	request, err := stack.Request()
	if err != nil {
		return nil, err
	}
	request.AllScenarios = false
	p, err := predict(request, bundle, nil)
	if err != nil {
		return nil, err
	}
	estimate, err := timing.New(p, nil)
	if err != nil {
		p.Prediction.Notes = append(p.Prediction.Notes, "there is no dependency graph: "+err.Error())
	}
	return planview.ForReport(planview.Plan{Prediction: p.Prediction, Timing: estimate}), nil
}
