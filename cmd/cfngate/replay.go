package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/aws/account"
	"github.com/cfngate/cfngate/internal/cli/replay"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/cli/totals"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

const oneDay = 24 * time.Hour

// replayFlags are what `replay` takes.
type replayFlags struct {
	policy                              policyFlags
	filter                              totals.Filter
	clock                               deploymentFlags
	since, exemptions, bucketOwner      string
	quietDays, quietChecks, expiresDays int
}

func (a *app) replayCommand() *cobra.Command {
	var flags replayFlags
	cmd := &cobra.Command{
		Use:   "replay LOG...",
		Short: "Sum up the Hook's past decisions, or make them again under a candidate policy",
		Long: `Sum up the Hook's past decisions, or make them again under a candidate policy.

A LOG is a file of records, a folder of them, a CloudWatch Logs export, s3://BUCKET/PREFIX,
or - for standard input. With --policy or --config, recorded inputs are judged again, and
the exit code is 1 if anything is newly blocked.`,
		Example: `  cfngate replay decisions.jsonl
  cfngate replay s3://BUCKET/records/ --since 30d --config cfngate.yaml
  cfngate replay records --policy policies --write-exemptions exemptions.yaml`,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.replay(cmd, &flags, paths) },
	}
	flags.policy.register(cmd.Flags())
	cmd.Flags().Lookup("config").Usage = "the candidate's settings `file` (default with --policy: " +
		"the nearest cfngate.yaml)"
	cmd.Flags().StringVar(&flags.clock.now, "now", "",
		"the `time` that rules and exemptions see (default: each record's own)")
	cmd.Flags().StringVar(&flags.since, "since", "",
		"leave out records before this `time`: 30d, 2027-06-30 or RFC 3339")
	cmd.Flags().StringVar(&flags.bucketOwner, "bucket-owner", "",
		"the `account` that must own a bucket of logs (default: the caller's)")
	cmd.Flags().IntVar(&flags.quietDays, "quiet-days", 14,
		"for how many `days` a rule that warns must not have fired, to be ready for fail mode")
	cmd.Flags().IntVar(&flags.quietChecks, "quiet-checks", 10, "how many `events` it must have passed in that time")
	cmd.Flags().StringVar(&flags.exemptions, "write-exemptions", "",
		"save in this `file` the exemptions that would let through what is newly blocked")
	cmd.Flags().IntVar(&flags.expiresDays, "exempt-days", 30, "in how many `days` those exemptions expire")
	registerFilter(cmd.Flags(), &flags.filter)
	cmd.Flags().StringSliceVar(&flags.filter.Stacks, "stacks", nil, "cover only these `stacks`, or patterns")
	a.registerOutputs(cmd)
	return cmd
}

func (a *app) replay(cmd *cobra.Command, flags *replayFlags, paths []string) error {
	ctx := cmd.Context()
	now, err := flags.clock.time()
	if err != nil {
		return err
	}
	options, err := flags.options(cmd, paths, now)
	if err != nil {
		return err
	}
	if err := refuseToReplace("write-exemptions", flags.exemptions, replay.WroteExemptions); err != nil {
		return err
	}
	// The records bucket's name is easy to guess, and anyone can take one that is free.
	if options.BucketOwner == "" && slices.ContainsFunc(paths, account.IsInS3) {
		if options.BucketOwner, err = account.OfCaller(ctx); err != nil {
			return fmt.Errorf("the account that must own the bucket is not known; give --bucket-owner: %w", err)
		}
	}
	var rules []eval.Rule
	var candidate bundles.Settings
	if hasCandidate(cmd) {
		compiled, bundle, err := flags.policy.compile(ctx)
		if err != nil {
			return err
		}
		defer func() { _ = compiled.Close(ctx) }()
		if flags.exemptions != "" && holdsSettings(flags.exemptions, bundle.Settings) {
			return errors.New("--write-exemptions would replace the settings or exemptions in force; name another file")
		}
		options.Candidate = compiled
		rules = compiled.Rules(eval.Request{Hook: &eval.Hook{}})
		candidate = bundle.Settings
		options.Filter.Organization = candidate.Organization
		longest := settings.LongestExemption(candidate, flags.expiresDays)
		if longest < flags.expiresDays && cmd.Flags().Changed("exempt-days") {
			return fmt.Errorf("--exempt-days is more than the %d that the settings' exemptionPolicy allows", longest)
		}
		flags.expiresDays = longest
	} else if nearest, err := flags.policy.bundle(); err == nil { // a summary needs no settings but for names
		options.Filter.Organization = nearest.Settings.Organization
	} else if len(options.Filter.Units) > 0 {
		return err
	}
	if err := checkFilter(cmd.Flags(), options.Filter); err != nil {
		return err
	}

	progress := terminal.NewProgress(cmd.ErrOrStderr(), "Replaying", 0)
	options.OnRecord = progress.Step
	result, err := replay.Run(ctx, options)
	progress.Close()
	if err != nil {
		return err
	}
	r := result.Report(flags.quietDays)
	r.Rules = rules
	r.Loaded = len(rules)
	r.Settings = candidate.File
	// With nothing replayed, an empty list would replace the last run's and say that none is needed.
	if flags.exemptions != "" && result.Candidate.Replayed > 0 {
		note, err := flags.writeExemptions(result, candidate, now)
		if err != nil {
			r.Decision = eval.Merge(r.Decision, eval.Failed(flags.exemptions, err))
		} else {
			r.Notes = append(r.Notes, note)
		}
	}
	return a.publish(cmd, r)
}

// hasCandidate goes by the flags that were given, so that an empty one does not turn a check into a mere summary.
func hasCandidate(cmd *cobra.Command) bool {
	return slices.ContainsFunc([]string{"policy", "config", "trust"}, cmd.Flags().Changed)
}

func (f *replayFlags) options(cmd *cobra.Command, paths []string, now time.Time) (replay.Options, error) {
	options := replay.Options{
		Paths:       paths,
		Stdin:       cmd.InOrStdin(),
		BucketOwner: f.bucketOwner,
		Filter:      f.filter,
		Quiet:       time.Duration(f.quietDays) * oneDay,
		QuietChecks: f.quietChecks,
	}
	if f.clock.now != "" {
		options.Now = now
	}
	const mostDays = 36500
	switch {
	case len(paths) == 0:
		return options, errors.New(
			"replay takes one or more logs: files, folders, s3://BUCKET/PREFIX, or - for standard input")
	case f.quietDays < 0 || f.expiresDays < 0 || max(f.quietDays, f.expiresDays) > mostDays:
		return options, fmt.Errorf("--quiet-days and --exempt-days take 0 to %d", mostDays)
	case f.bucketOwner != "" && !accountID.MatchString(f.bucketOwner):
		return options, fmt.Errorf("--bucket-owner takes an id of 12 digits, not %q", f.bucketOwner)
	case f.quietChecks < 0:
		return options, errors.New("--quiet-checks takes 0 or more")
	case f.exemptions != "" && !hasCandidate(cmd):
		return options, errors.New("--write-exemptions needs a candidate: --policy or --config")
	case f.since == "":
		return options, nil
	}
	since, isTime := parseSince(f.since, now)
	if !isTime {
		return options, fmt.Errorf("--since takes days such as 30d, %s, not %q", source.TimeForms, f.since)
	}
	options.Since = since
	return options, nil
}

// parseSince reads a time, or a number of days before now such as 30d.
func parseSince(text string, now time.Time) (time.Time, bool) {
	number, isInDays := strings.CutSuffix(text, "d")
	days, err := strconv.ParseUint(number, 10, 16)
	if isInDays && err == nil {
		return now.Add(-time.Duration(days) * oneDay), true
	}
	return source.ParseTime(text)
}

func (f *replayFlags) writeExemptions(result *replay.Result, all bundles.Settings, now time.Time) (string, error) {
	content, written, unwritable, err := result.Exemptions(all, now.AddDate(0, 0, f.expiresDays))
	if err != nil {
		return "", err
	}
	note := fmt.Sprintf("exemptions written to %s: %d", f.exemptions, written)
	if unwritable > 0 {
		const format = "; findings that have none, being errors, naming no one stack or never exempted: %d"
		note += fmt.Sprintf(format, unwritable)
	}
	return note, source.ReplaceFile(f.exemptions, content)
}

// holdsSettings reports whether a file is the settings' own, or has some of their exemptions.
func holdsSettings(name string, all bundles.Settings) bool {
	return isSameFile(name, all.File) || slices.ContainsFunc(all.Exemptions, func(e bundles.Exemption) bool {
		return isSameFile(name, all.FileOf(&e))
	})
}
