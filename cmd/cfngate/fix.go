package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfngate/cfngate/internal/cli/fix"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// fixFlags are what `fix` takes.
type fixFlags struct {
	policy   policyFlags
	template templateFlags
	filter   findingFilter
	write    bool
}

func (a *app) fixCommand() *cobra.Command {
	var flags fixFlags
	cmd := &cobra.Command{
		Use:   "fix [PATH...]",
		Short: "Print the edits that clear findings as a diff, or apply them",
		Example: `  cfngate fix
  cfngate fix web.yaml --policy builtin:all --rules 's3-*' --write`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{"."}
			}
			return a.fix(cmd, &flags, paths)
		},
	}
	flags.policy.register(cmd.Flags())
	flags.template.register(cmd.Flags())
	flags.filter.register(cmd.Flags(), "clear")
	cmd.Flags().BoolVar(&flags.write, "write", false, "change the files")
	return cmd
}

func (a *app) fix(cmd *cobra.Command, flags *fixFlags, paths []string) error {
	ctx := cmd.Context()
	switch {
	case flags.write && slices.Contains(paths, source.Stdin):
		return errors.New("--write needs files, and cannot change standard input")
	case flags.template.asWritten:
		return errors.New("an edit is proved on what will deploy, so fix cannot go with --as-written")
	}
	request, supplied, err := flags.template.request(paths)
	if err != nil {
		return err
	}
	stacks, notes, err := findStacks(paths, cmd.InOrStdin(), request, false)
	if err != nil {
		return err
	}
	compiled, _, err := flags.policy.compile(ctx, ruleset.WithEdits, ruleset.WithoutExcerpts)
	if err != nil {
		return err
	}
	defer func() { _ = compiled.Close(ctx) }()
	if err := flags.filter.check(cmd.Flags(), compiled); err != nil {
		return err
	}
	judged := judgeAll(ctx, compiled, stacks, cmd.ErrOrStderr())
	if len(judged) == 0 {
		return errNoTemplate(paths)
	}
	decisions := decisionsOf(judged)
	// A misspelt parameter would have the edits proved for another deployment.
	if failed := supplied.undeclared(decisions, request.Previous); failed != nil {
		return errorOf(eval.Merge(failed...).Findings)
	}
	result, err := fix.Fixer{Evaluator: compiled, Selects: flags.filter.selects}.Fix(ctx, fixable(judged))
	if err != nil {
		return err
	}
	result.Notes = slices.Concat(notes, (*ruleset.Set)(compiled).Notes())
	if flags.write {
		if err := result.Write(); err != nil {
			return err
		}
	}
	failures := slices.DeleteFunc(eval.Merge(decisions...).Findings, func(f eval.Finding) bool {
		return f.Status != eval.StatusError
	})
	a.published = true
	out := cmd.OutOrStdout()
	if a.format == formatJSON {
		return errors.Join(result.WriteJSON(out, flags.write, failures), errorOf(failures))
	}
	return errors.Join(result.WriteText(out, flags.write, terminal.StyleFor(out)), errorOf(failures))
}

func fixable(judged []judgedStack) []fix.Stack {
	stacks := make([]fix.Stack, len(judged))
	for i := range judged {
		stacks[i] = fix.Stack{Stack: judged[i].stack, Decision: &judged[i].Decision}
	}
	return stacks
}

// errorOf joins findings that are errors into one.
func errorOf(failures []eval.Finding) (err error) {
	for _, f := range failures {
		place := terminal.Position(f.File, f.Line, f.Column)
		err = errors.Join(err, errors.New(terminal.Joined(": ", place, f.Rule, f.Message)))
	}
	return err
}
