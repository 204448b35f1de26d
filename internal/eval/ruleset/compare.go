package ruleset

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/fingerprint"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// matchDeployed looks, where only new violations block, for each failure in the stack as it is deployed.
func (x execution) matchDeployed(ctx context.Context, job engine.Job, verdicts []Verdict) {
	if x.unit.Deployed == nil || x.rule.Excepted {
		return
	}
	var failures []*Verdict
	var fingerprints [][]fingerprint.Fingerprint
	for i := range verdicts {
		if each := &verdicts[i]; each.Settings.NewOnly && each.Settings.Blocks() && len(each.Symbols) == 0 {
			failures = append(failures, each)
			fingerprints = append(fingerprints, fingerprint.Of(job, each.Verdict))
		}
	}
	if failures == nil {
		return
	}
	deployed := x.deployedViolations(ctx, job)
	for i, grades := range fingerprint.Match(deployed, fingerprints, fingerprint.Same, fingerprint.Undecided) {
		failures[i].Deployed = slices.Min(grades)
	}
}

// deployedViolations lists what a job finds before the update. An error there excuses nothing.
func (x execution) deployedViolations(ctx context.Context, job engine.Job) []fingerprint.Fingerprint {
	deployed := x.unit.Deployed
	switch {
	case job.Document == x.unit.Authored:
		job.Document = deployed.Authored
	case x.isOnMade && deployed.Made != nil:
		job.Document = deployed.Made.Document
	default:
		job.Document = deployed.Document
	}
	if job.Document == nil || !deployed.Decides(&x.rule.Reads) {
		return nil
	}
	report, err := x.runJob(ctx, job)
	if err != nil {
		return nil
	}
	var found []fingerprint.Fingerprint
	for _, verdict := range report.Verdicts {
		if deployed.Shows(verdict.Resource) {
			found = append(found, fingerprint.Of(job, verdict)...)
		}
	}
	return found
}

// attributeDrift runs a job on the expected properties, and blames the drift for each verdict that they do not give.
func (x execution) attributeDrift(ctx context.Context, job engine.Job, verdicts []Verdict) error {
	if x.unit.Drift == nil || len(verdicts) == 0 {
		return nil
	}
	actual := make([][]fingerprint.Fingerprint, len(verdicts))
	for i := range verdicts {
		actual[i] = fingerprint.Of(job, verdicts[i].Verdict)
	}
	job.Document = x.unit.Drift.Expected
	report, err := x.runJob(ctx, job)
	if err != nil {
		return err
	}
	var expected []fingerprint.Fingerprint
	for _, verdict := range report.Verdicts {
		expected = append(expected, fingerprint.Of(job, verdict)...)
	}
	for i, grades := range fingerprint.Match(expected, actual, fingerprint.Same, fingerprint.Similar) {
		verdicts[i].CausedByDrift = new(slices.Max(grades) == fingerprint.Different)
	}
	return nil
}

// findOmitted marks the violations that a property which a drift report leaves out could undo. For one that names
// no property, it runs the job again with those properties unknown.
func (x execution) findOmitted(ctx context.Context, job engine.Job, verdicts []Verdict) {
	if x.unit.Drift == nil {
		return
	}
	pathless := map[string][]*Verdict{}
	for i := range verdicts {
		if verdict := &verdicts[i]; namesProperty(verdict.Verdict) {
			verdict.RestsOnOmitted = x.unit.Drift.LeavesOut(verdict.Verdict)
		} else if len(verdict.Symbols) == 0 {
			pathless[verdict.Resource] = append(pathless[verdict.Resource], verdict)
		}
	}
	if len(pathless) == 0 {
		return
	}
	job.Document = x.unit.Drift.WithOmitted(job.Document, &x.rule.Reads)
	report, _ := x.runJob(ctx, job) // what an error cuts short is not certain
	certain := map[string][]string{}
	for _, verdict := range report.Verdicts {
		if len(verdict.Symbols) == 0 && !namesProperty(verdict) {
			certain[verdict.Resource] = append(certain[verdict.Resource], verdict.Message)
		}
	}
	for resource, own := range pathless {
		// A message that quotes the properties reads otherwise in the second run, so the count comes first.
		areAllCertain := len(certain[resource]) >= len(own)
		for _, verdict := range own {
			verdict.RestsOnOmitted = !areAllCertain && !slices.Contains(certain[resource], verdict.Message)
		}
	}
}

func namesProperty(verdict engine.Verdict) bool {
	return strings.HasPrefix(verdict.Path, "Properties.")
}

// fingerprints returns what a baseline knows a verdict by. What a rule says of an update has none, since the next
// update may do the same harm again.
func (x execution) fingerprints(job engine.Job, verdict engine.Verdict) [][]string {
	if !x.set.options.Fingerprints {
		return nil
	}
	root := x.unit.Document.Root
	if input.IsAboutUpdate(&x.rule.Reads) && (root.Get("Changes") != nil || root.Get("Previous") != nil) {
		return nil
	}
	var all [][]string
	for _, each := range fingerprint.Of(job, verdict) {
		all = append(all, append(each.Facts(), withoutFileName(each.Message(), x.unit.Stack.File)))
	}
	return all
}

// certainFingerprints returns those that an undecided verdict would have if it were certain.
func (x execution) certainFingerprints(job engine.Job, verdict engine.Verdict) [][]string {
	if len(verdict.Symbols) == 0 {
		return nil
	}
	verdict.Symbols, verdict.When = nil, ""
	return x.fingerprints(job, verdict)
}

// withoutFileName drops what a rule may quote of the template's path, which depends on the working folder.
func withoutFileName(message, file string) string {
	if file == "" {
		return message
	}
	return strings.NewReplacer(file, "", path.Base(file), "").Replace(message)
}
