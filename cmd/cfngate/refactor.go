package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfngate/cfngate/internal/cli/refactor"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
)

// notForRefactor are the flags of plan that --refactor would otherwise ignore.
var notForRefactor = []string{
	"stack", "stack-name", "previous", "previous-parameters", "siblings", "schemas", "durations", "as-written",
	"all-scenarios",
}

func (a *app) refactor(cmd *cobra.Command, flags *planFlags, dirs []string) error {
	stray := slices.IndexFunc(notForRefactor, cmd.Flags().Changed)
	switch {
	case len(dirs) != 2:
		return errors.New("--refactor takes two folders: the stacks as deployed, and as wanted")
	case stray >= 0:
		return fmt.Errorf("--%s does not apply to --refactor", notForRefactor[stray])
	case a.format == formatMermaid:
		return errors.New("--refactor writes text or json")
	}
	request, supplied, err := flags.template.request(dirs)
	if err != nil {
		return err
	}
	before, err := source.ReadFolder(dirs[0], request)
	if err != nil {
		return err
	}
	after, err := source.ReadFolder(dirs[1], request)
	if err != nil {
		return err
	}
	if err := terminal.Notes(cmd.ErrOrStderr(), slices.Concat(before.Notes, after.Notes)); err != nil {
		return err
	}
	declared := source.DeclaredIn(slices.Concat(before.Templates, after.Templates)...)
	if err := errors.Join(supplied.current.Undeclared(declared, "any of the stacks")...); err != nil {
		return err
	}
	result, err := refactor.Check(before, after)
	if err != nil {
		return err
	}
	if err := flags.writeMappings(result.Mappings); err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	if a.format == formatJSON {
		return result.WriteJSON(out)
	}
	return result.WriteText(out, terminal.StyleFor(out))
}
