package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli/report"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

// version is set by -ldflags "-X main.version=...".
var version string

// The exit codes.
const (
	exitPass    = 0
	exitFail    = 1
	exitError   = 2
	exitUnknown = 3
)

const (
	formatText    = "text"
	formatJSON    = "json"
	formatMermaid = "mermaid"
)

// app holds what every command shares.
type app struct {
	format string
	// outputs holds each --output, and published says that the run's report has been written.
	outputs   []string
	published bool
	// outcome is the verdict of a command that gives one.
	outcome eval.Outcome
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{outcome: eval.OutcomePass}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if cmd, err := root.ExecuteContextC(ctx); err != nil {
		// A failure to write has nowhere left to be told, and the exit code says enough.
		_ = terminal.Error(stderr, err)
		a.publishFailure(cmd, args, err)
		return exitError
	}
	return exitCode(a.outcome)
}

func exitCode(outcome eval.Outcome) int {
	switch outcome {
	case eval.OutcomePass, eval.OutcomeWarn:
		return exitPass
	case eval.OutcomeFail:
		return exitFail
	case eval.OutcomeUnknown:
		return exitUnknown
	default:
		return exitError
	}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "cfngate",
		Short: "Check CloudFormation templates against Rego and Guard policies",
		Long: `Check CloudFormation templates against Rego and Guard policies.

Exit codes: 0 passed, perhaps with warnings; 1 a rule is broken;
2 an error; 3 a rule could not be decided.`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			return errors.Join(report.CheckFormat(a.format, formatsOf(cmd)), refuseEmptyFiles(cmd))
		},
		// Exit 0 would read as a pass in a script whose command has gone missing.
		RunE: func(cmd *cobra.Command, _ []string) error {
			cmd.PrintErrln(cmd.UsageString())
			return errors.New("name a command")
		},
	}
	root.SetVersionTemplate("cfngate {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	root.PersistentFlags().StringVar(&a.format, "format", formatText,
		"output `format`: text or json; a command that has --output also takes sarif, junit, github, "+
			"markdown and html, and plan mermaid")
	root.AddCommand(a.checkCommand(), a.planCommand(), a.inputCommand(), a.invokeCommand(), a.rulesCommand())
	root.AddCommand(a.explainCommand(), a.fixCommand(), a.initCommand(), a.testCommand(), a.bundleCommand())
	root.AddCommand(a.deployCommand(), a.statusCommand(), a.disableCommand(), a.enableCommand(), a.destroyCommand())
	root.AddCommand(a.replayCommand(), a.auditCommand(), a.organizationCommand(), a.exemptionsCommand(),
		a.accessCommand())
	addCompletions(root)
	suggestForOtherTools(root)
	return root
}

// keyFlags pairs the two flags that name a public key, since a user of one command may try its flag on another.
var keyFlags = map[string]string{"--trust": "--key", "--key": "--trust"}

func flagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	advice := adviceOnFlag(cmd, unknown.GetSpecifiedName())
	if advice != nil {
		return advice
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	if unknown.GetSpecifiedShortnames() != "" {
		return fmt.Errorf("%s has no flag -%s; see %[1]s --help", cmd.CommandPath(), unknown.GetSpecifiedName())
	}
	name := "--" + unknown.GetSpecifiedName()
	if other := keyFlags[name]; slices.Contains(names, other) {
		return fmt.Errorf("%s has no flag %s; name the public key with %s", cmd.CommandPath(), name, other)
	}
	return fmt.Errorf("%s has no flag %s%s", cmd.CommandPath(), name, diag.Suggest(name, names))
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func exactlyOne(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("%s takes one %s, or - for standard input", cmd.Name(), what)
		}
		return nil
	}
}
