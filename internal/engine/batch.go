package engine

import (
	"context"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// A rule about names or tags passes on most resources, and reads values that never repeat, so no cache helps it.
// Starting a run then costs more than judging a resource, and one run on a batch can show that all of it passes.
const (
	// sampleSize is how many subjects are judged alone first, to tell whether the rule is of that kind.
	sampleSize = 4
	batchSize  = 16
)

// canBatch reports whether a run on several subjects sees just what the runs on each would.
func (j *Job) canBatch() bool {
	reads := &j.Check.Reads
	return reads.EachResource && reads.Subjects == nil && !reads.Lookups && j.Observe == nil && j.Subject == ""
}

// inBatches judges subjects as eachSubject does, but leaves out the batches that pass.
func (j *Job) inBatches(ctx context.Context, subjects []int, judge func(*Report, int) error) (Report, error) {
	report, err := eachSubject(subjects[:sampleSize], judge)
	if err != nil {
		return report, err
	}
	left := subjects[sampleSize:]
	if report.Applied && len(report.Verdicts) == 0 && !report.usedCache {
		left = j.withoutPassingBatches(ctx, left)
	}
	rest, err := eachSubject(left, judge)
	report.add(rest)
	return report, err
}

// withoutPassingBatches stops trying once most batches have failed.
func (j *Job) withoutPassingBatches(ctx context.Context, subjects []int) (left []int) {
	passed := 0
	for batch := range slices.Chunk(subjects, batchSize) {
		if len(left) <= passed+batchSize && j.passes(ctx, batch) {
			passed += len(batch)
		} else {
			left = append(left, batch...)
		}
	}
	return left
}

// passes is false also after an error or a question about an unknown, which are for each subject's own run.
func (j *Job) passes(ctx context.Context, batch []int) bool {
	var pc symbolic.PathCondition
	t := &task{job: j, scope: scope{visible: batch, subject: noSubject}}
	_, failures, err := t.Run(ctx, &pc)
	return err == nil && len(failures) == 0 && pc.IsTrivial() && t.applied
}
