package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cfngate/cfngate/internal/cli/report"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

// reportsKey marks, among a command's annotations, one that writes a report.Report.
const reportsKey = "reports"

// output is one --output.
type output struct{ format, file string }

// registerOutputs lets a command take every report format, and --output. It sets cmd.PreRunE.
func (a *app) registerOutputs(cmd *cobra.Command) {
	cmd.Annotations = map[string]string{reportsKey: "true"}
	cmd.Flags().StringArrayVar(&a.outputs, "output", nil, "also write a report as `FORMAT=FILE`; repeatable")
	cmd.PreRunE = func(cmd *cobra.Command, args []string) error {
		outputs, err := a.parseOutputs(namedPaths(cmd, args))
		if err == nil {
			withdrawEarlierReports(cmd, outputs)
		}
		return err
	}
}

// withdrawEarlierReports replaces them with an error, so that a run which is killed does not leave a pass behind.
func withdrawEarlierReports(cmd *cobra.Command, outputs []output) {
	for _, o := range outputs {
		// A pipe, a terminal or a standard stream would get two reports.
		info, err := os.Stat(o.file)
		if err == nil && info.Mode().IsRegular() && info.Size() > 0 && source.StreamTo(o.file) == nil {
			decision := eval.Failed("", errors.New("the run did not finish"))
			unfinished := report.Report{Decision: decision, Summary: "The run did not finish."}
			_ = o.write(withOrigin(cmd, unfinished)) // writing the real report will fail too, and say so
		}
	}
}

func writesReports(cmd *cobra.Command) bool { return cmd.Annotations[reportsKey] != "" }

func formatsOf(cmd *cobra.Command) []string {
	switch {
	case writesReports(cmd):
		return report.Formats()
	case cmd.Name() == "plan":
		return []string{formatText, formatJSON, formatMermaid}
	default:
		return []string{formatText, formatJSON}
	}
}

// parseOutputs returns the outputs that can be written, and the errors of the others.
func (a *app) parseOutputs(inputs []string) (outputs []output, errs error) {
	for _, given := range a.outputs {
		format, file, _ := strings.Cut(given, "=")
		isFile := func(other string) bool { return isSameFile(file, other) }
		err := report.CheckFormat(format, report.Formats())
		switch {
		case file == "" || file == "-":
			err = errors.New(
				"write FORMAT=FILE, such as sarif=cfngate.sarif; --format chooses what goes to standard output")
		case slices.ContainsFunc(inputs, isFile):
			err = errors.New("the command also reads that file, or writes something else to it")
		case slices.ContainsFunc(outputs, func(o output) bool { return isFile(o.file) }):
			err = errors.New("another --output names that file")
		}
		if err != nil {
			errs = errors.Join(errs, fmt.Errorf("--output %s: %w", given, err))
		} else {
			outputs = append(outputs, output{format, file})
		}
	}
	return outputs, errs
}

// namedPaths lists the words of a command line that may name a file, other than outputs.
func namedPaths(cmd *cobra.Command, args []string) []string {
	paths := slices.Clone(args)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != "format" {
			paths = append(paths, flagValues(flag)...)
		}
	})
	return paths
}

// wants reports whether the run writes one of the formats.
func (a *app) wants(formats ...string) bool {
	outputs, _ := a.parseOutputs(nil) // registerOutputs has refused any error
	isWanted := func(o output) bool { return slices.Contains(formats, o.format) }
	return slices.Contains(formats, a.format) || slices.ContainsFunc(outputs, isWanted)
}

// publish writes a Report to each --output and to standard output, and makes its outcome the
// run's. It is the last thing that a command does.
func (a *app) publish(cmd *cobra.Command, r report.Report) error {
	r = withOrigin(cmd, r)
	r.Notes = eval.ShortNotes(r.Decision)
	if r.HowToAsk != "" && !r.Allows() {
		r.Notes = append(r.Notes, "exemptions: "+r.HowToAsk)
	}
	outputs, _ := a.parseOutputs(nil) // registerOutputs has refused any error
	err := writeOutputs(outputs, r)
	if err != nil {
		r.Decision = eval.Merge(r.Decision, eval.Failed("", err))
		r.Own = nil
	}
	a.outcome = r.Outcome
	a.published = true
	return errors.Join(err, r.Write(cmd.OutOrStdout(), a.format, terminal.StyleFor(cmd.OutOrStdout())))
}

func withOrigin(cmd *cobra.Command, r report.Report) report.Report {
	r.Command = cmd.Name()
	r.Version = buildVersion()
	r.Root = source.RepositoryRoot(".")
	if r.Root != "" {
		r.FromRoot = source.NamesFrom(r.Root)
	}
	return r
}

// publishFailure reports an error that stopped the run wherever a report was expected, so that
// neither an empty stream nor an earlier run's file is taken for a pass.
func (a *app) publishFailure(cmd *cobra.Command, args []string, failure error) {
	if a.published {
		return
	}
	r := withOrigin(cmd, report.Report{Decision: eval.Failed("", failure), Summary: "The run stopped with an error."})
	if writesReports(cmd) {
		// A bad --output is either the failure that is being reported, or less urgent than it.
		outputs, _ := a.parseOutputs(namedPaths(cmd, a.rereadOutputFlags(args)))
		if err := writeOutputs(outputs, r); err != nil {
			_ = terminal.Error(cmd.ErrOrStderr(), err)
		}
	}
	if a.format != formatText && a.format != formatMermaid && slices.Contains(formatsOf(cmd), a.format) {
		_ = r.Write(cmd.OutOrStdout(), a.format, terminal.Style{})
	}
}

// rereadOutputFlags finds --format and --output even after a flag at which parsing stopped.
// It returns the words that may name a file.
func (a *app) rereadOutputFlags(args []string) (paths []string) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.ParseErrorsAllowlist.UnknownFlags = true
	flags.StringVar(&a.format, "format", a.format, "")
	flags.StringArrayVar(&a.outputs, "output", nil, "")
	_ = flags.Parse(args) // what it has read by then is all that can be told
	for _, word := range args {
		flag, value, _ := strings.Cut(word, "=")
		if strings.HasPrefix(flag, "--") {
			word = value
		}
		paths = append(paths, word)
	}
	return paths
}

func writeOutputs(outputs []output, r report.Report) (errs error) {
	for _, o := range outputs {
		if err := o.write(r); err != nil {
			errs = errors.Join(errs, fmt.Errorf("the %s report cannot be written: %w", o.format, err))
		}
	}
	return errs
}

func (o output) write(r report.Report) error {
	if stream := source.StreamTo(o.file); stream != nil {
		return r.Write(stream, o.format, terminal.Style{})
	}
	if err := os.MkdirAll(filepath.Dir(o.file), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(o.file, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return err
	}
	return errors.Join(r.Write(file, o.format, terminal.Style{}), file.Close())
}
