package engine

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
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
	reads := &j.Check.Reads
	view := fmt.Sprintf("%#v %#v %#v", reads.Types, reads.Attributes, reads.Properties)
	for batch := range slices.Chunk(subjects, batchSize) {
		if len(left) <= passed+batchSize && j.passes(ctx, j.batch(view, batch)) {
			passed += len(batch)
		} else {
			left = append(left, batch...)
		}
	}
	return left
}

// passes is false also after an error or a question about an unknown, which are for each subject's own run.
func (j *Job) passes(ctx context.Context, batch *Batch) bool {
	if batch == nil {
		return false
	}
	var pc symbolic.PathCondition
	t := &task{job: j, scope: scope{subject: noSubject, batch: batch}}
	_, failures, err := t.Run(ctx, &pc)
	return err == nil && len(failures) == 0 && pc.IsTrivial() && t.applied
}

// Batch is some resources, cut down to what a rule reads. The rules that read the same of them share it.
type Batch struct {
	// Resources maps their logical IDs to them, and IsKnown says that it holds no unknown.
	Resources *cfn.Node
	IsKnown   bool

	once      sync.Once
	converted any
}

// Converted returns what convert gave the first caller: the Resources in the form that its engine reads.
func (b *Batch) Converted(convert func() any) any {
	b.once.Do(func() { b.converted = convert() })
	return b.converted
}

// batchKey tells batches apart by their first subject, since the view fixes the list that they are cut from.
type batchKey struct {
	view  string
	first int
}

// nodeBytes is about what one value of a Batch takes once it is converted.
const nodeBytes = 200

// batch returns nil if what the rule reads of the subjects depends on a choice.
func (j *Job) batch(view string, subjects []int) *Batch {
	key := CacheKey{Rule: batchKey{view, subjects[0]}}
	batch, isCached := j.Document.batches.Get(key)
	if isCached {
		return batch
	}
	s := slicer{document: j.Document, reads: &j.Check.Reads, pc: &symbolic.PathCondition{}}
	resources := cfn.NewMap(j.Document.Root.Get("Resources").Pos, s.resources(subjects)...)
	size := 0
	if s.pc.IsTrivial() {
		batch = &Batch{Resources: resources, IsKnown: true}
		resources.Walk(func(node *cfn.Node) bool {
			size += nodeBytes
			batch.IsKnown = batch.IsKnown && !node.Is(cfn.Unknown)
			return true
		})
	}
	j.Document.batches.Put(key, batch, size)
	return batch
}
