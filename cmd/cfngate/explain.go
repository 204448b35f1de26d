package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli/explanation"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/explain"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

func (a *app) explainCommand() *cobra.Command {
	var policy policyFlags
	var template templateFlags
	var only []string
	cmd := &cobra.Command{
		Use:   "explain RULE PATH",
		Short: "Show why a rule did or did not fire on each resource",
		Example: `  cfngate explain ec2-no-open-ssh web.yaml
  cfngate explain sqs-retention web.yaml --policy policies --resource Jobs`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("explain takes a rule's id and then a template; `cfngate rules` lists the ids")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			resources, err := explainRule(cmd, &policy, &template, args[0], args[1:])
			if err == nil && only != nil {
				resources, err = onlyResources(resources, only)
			}
			if err != nil {
				return err
			}
			return a.printExplanation(cmd.OutOrStdout(), args[0], resources)
		},
	}
	policy.register(cmd.Flags())
	template.register(cmd.Flags())
	cmd.Flags().StringSliceVar(&only, "resource", nil, "explain only the resources with these logical `ids`")
	return cmd
}

func explainRule(
	cmd *cobra.Command, policy *policyFlags, template *templateFlags, id string, paths []string,
) (all []explain.Resource, _ error) {
	ctx := cmd.Context()
	common, supplied, err := template.request(paths)
	if err != nil {
		return nil, err
	}
	stacks, _, err := findStacks(paths, cmd.InOrStdin(), common, false)
	if err != nil {
		return nil, err
	}
	compiled, _, err := policy.compile(ctx, ruleset.WithPrints)
	if err != nil {
		return nil, err
	}
	defer func() { _ = compiled.Close(ctx) }()
	rules := (*ruleset.Set)(compiled)
	own, err := rules.WithID(id)
	if err != nil {
		return nil, err
	}
	_ = terminal.Notes(cmd.ErrOrStderr(), rules.Notes()) // the explanation matters more
	var explained []eval.Template
	for _, stack := range stacks {
		request, err := stack.Request()
		var resources []explain.Resource
		if err == nil && !stack.Empty {
			resources, err = explain.Rule(ctx, rules, id, request)
			printLines(cmd.ErrOrStderr(), explain.Printed(ctx, rules.Observed(own, nil), request))
		}
		if err != nil && !stack.Skippable(request.Template, err) {
			return nil, diag.InFile(stack.Name, err)
		}
		if resources != nil {
			all, explained = append(all, resources...), append(explained, request.Template)
		}
	}
	if all == nil {
		return nil, errNoTemplate(paths)
	}
	undeclared := supplied.current.UndeclaredIn(explained...)
	return all, errors.Join(append(undeclared, supplied.previous.UndeclaredIn(common.Previous)...)...)
}

// onlyResources keeps what is said of a whole template, since that may be what decided.
func onlyResources(resources []explain.Resource, ids []string) ([]explain.Resource, error) {
	var names []string
	for _, resource := range resources {
		names = append(names, resource.ID)
	}
	for _, id := range ids {
		if !slices.Contains(names, id) {
			return nil, fmt.Errorf("there is no resource %q%s", id, diag.Suggest(id, names))
		}
	}
	return slices.DeleteFunc(resources, func(each explain.Resource) bool {
		return each.ID != "" && !slices.Contains(ids, each.ID)
	}), nil
}

func (a *app) printExplanation(w io.Writer, id string, resources []explain.Resource) error {
	for _, resource := range resources {
		if (eval.Decision{Findings: resource.Findings}).Count(eval.StatusError) > 0 {
			a.outcome = eval.OutcomeError
		}
	}
	if a.format == formatJSON {
		return terminal.WriteJSON(w, struct {
			Version   int                `json:"version"`
			Rule      string             `json:"rule"`
			Resources []explain.Resource `json:"resources"`
		}{terminal.JSONVersion, id, resources})
	}
	p := terminal.NewPrinter(w, terminal.StyleFor(w))
	explanation.Print(p, resources)
	return p.Flush()
}

// printLines writes what rules have printed. A failure to write that is no reason to stop a run.
func printLines(stderr io.Writer, lines []string) {
	p := terminal.NewPrinter(stderr, terminal.Style{})
	for _, line := range lines {
		p.Line(terminal.Escape(line))
	}
	_ = p.Flush()
}
