package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"

	"github.com/spf13/cobra"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

func (a *app) inputCommand() *cobra.Command {
	var policy policyFlags
	var template templateFlags
	var resource, rule string
	cmd := &cobra.Command{
		Use:   "input PATH",
		Short: "Print the document that policies see, as JSON with secrets masked",
		Example: `  cfngate input web.yaml --param Stage=prod
  cfngate input web.yaml --resource Assets --rule s3-access-logging`,
		Args: exactlyOne("template"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			request, supplied, err := template.request(paths)
			if err != nil {
				return err
			}
			bundle, err := policy.bundle()
			if err != nil {
				return err
			}
			in := source.Named(paths[0], cmd.InOrStdin())
			stacks, _ := source.Stacks([]source.Input{in}, request)
			if request, err = stacks[0].Request(); err != nil {
				return err
			}
			options, err := input.OptionsOf(bundle, cli.Flags)
			if err != nil {
				return err
			}
			var view func(*input.Input) (*cfn.Node, error)
			if resource+rule != "" {
				compiled, _, err := policy.compile(cmd.Context())
				if err != nil {
					return err
				}
				defer func() { _ = compiled.Close(cmd.Context()) }()
				if view, err = nativeView((*ruleset.Set)(compiled), resource, rule); err != nil {
					return err
				}
			}
			document, err := redact.Document(request, options, view)
			if err != nil {
				return diag.InFile(in.Name, err)
			}
			if err := supplied.undeclaredIn(request); err != nil {
				return err
			}
			return terminal.WriteJSON(cmd.OutOrStdout(), json.RawMessage(document))
		},
	}
	policy.register(cmd.Flags())
	template.register(cmd.Flags())
	cmd.Flags().StringVar(&resource, "resource", "",
		"add all that a native rule gets about the resource with this logical `id`, such as Child/Queue if nested")
	cmd.Flags().StringVar(&rule, "rule", "", "with --resource, take With and Related as the rule with this `id` does")
	return cmd
}

// nativeView picks the input of a native rule for one resource. The rule's id may be empty.
func nativeView(rules *ruleset.Set, resource, id string) (func(*input.Input) (*cfn.Node, error), error) {
	if resource == "" {
		return nil, errors.New("--rule goes with --resource")
	}
	var rule *settings.Rule
	if id != "" {
		bodies, err := rules.WithID(id)
		if err != nil {
			return nil, err
		}
		rule = cmp.Or(bodies...)
	}
	return func(in *input.Input) (*cfn.Node, error) {
		var names []string
		for _, unit := range in.Units {
			for _, each := range unit.Document.Root.Get("Resources").Entries() {
				name := path.Join(unit.StackPath(), each.Key)
				if name == resource {
					return rules.NativeInput(unit, each.Key, rule), nil
				}
				names = append(names, name)
			}
		}
		return nil, fmt.Errorf("there is no resource %q to deploy%s", resource, diag.Suggest(resource, names))
	}, nil
}
