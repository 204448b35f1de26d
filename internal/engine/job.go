package engine

import (
	"context"
	"time"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine/explore"
)

// Job is one Check on one Document.
type Job struct {
	Check    *Check
	Document *Document
	// With holds the rule's parameters.
	With *cfn.Node
	Now  time.Time
	// Given holds the input parameters, which replace any root keys of the same names.
	Given *cfn.Node
	// Operation, if set, says what happens to a resource.
	Operation func(id string) string
	// File names the template.
	File string
	// Judges, when set, limits a Check that goes one resource at a time to the types it accepts.
	Judges func(resourceType string) bool
	// Subject, when set, limits such a Check to one resource.
	Subject string
	// Preconditions caches, for each resource type, whether a rule can apply; with nil, the rule runs on every
	// subject. Jobs that share it must have the same schemas.
	Preconditions *Cache[bool]
	// IsBuiltin says that the rule is ours, and so reads an unknown mapping only in ways that are modelled.
	IsBuiltin bool
	// Observe, if set, is told of each run: its subject, if it has one, what it did, and whether it found anything.
	Observe func(subject string, trace *Trace, hasFired bool)
}

// Report is what a Job found, over all the ways that unknown values could turn out.
type Report struct {
	// Applied is set when the Check had something to judge.
	Applied  bool
	Verdicts []Verdict
	// usedCache is set when an engine's cache has answered for some run.
	usedCache bool
}

func (r *Report) add(part Report) {
	r.Applied = r.Applied || part.Applied
	r.Verdicts = append(r.Verdicts, part.Verdicts...)
	r.usedCache = r.usedCache || part.usedCache
}

// Verdict is a Violation located in the source.
type Verdict struct {
	Resource string
	// Change is set when the Verdict is about what happens to the resource.
	Change Change
	Words
	Location
	// Symbols is empty for a definite failure. Otherwise it lists what the failure depends on,
	// and Message may be empty.
	Symbols []*cfn.Symbol
	// When names the values under which it fails, if it does not always: "Stage=dev".
	When string
	// Bindings has those of each Violation that was merged into this Verdict. Any of them may be nil.
	Bindings []func() []*cfn.Node

	// scope is what the Check was judging, and reported the path that it gave, from the root.
	scope    scope
	reported cfn.Path
}

// Run judges the Document, handing the Check only what it can read.
func (j Job) Run(ctx context.Context) (Report, error) {
	if !j.Document.Concerns(&j.Check.Reads) {
		return Report{}, nil
	}
	job := j // only this copy goes to the heap, and most Checks have returned by now
	return job.run(ctx)
}

func (j *Job) run(ctx context.Context) (Report, error) {
	reads := &j.Check.Reads
	visible := j.Document.ofTypes(reads.Types)
	switch {
	case reads.EachChange:
		return j.eachChange(ctx, visible)
	case reads.Subjects != nil:
		return j.eachResource(ctx, j.Document.ofTypes(*reads.Subjects), visible)
	case reads.EachResource && len(visible) > 0:
		return j.eachResource(ctx, visible, nil)
	default:
		var report Report
		err := j.judge(ctx, &report, scope{visible: visible, subject: noSubject})
		return report, err
	}
}

func (j *Job) eachResource(ctx context.Context, subjects, visible []int) (Report, error) {
	judge := func(report *Report, subject int) error {
		switch {
		case !j.judges(typeOf(j.Document.resources[subject].Value)),
			j.Subject != "" && j.Subject != j.Document.resources[subject].Key:
			return nil
		case j.failsPrecondition(ctx, subject):
			report.Applied = true
			return nil
		case j.Check.Reads.Subjects == nil: // the rule looks in Resources, and finds only its subject there
			return j.judge(ctx, report, scope{visible: []int{subject}, subject: subject})
		default:
			return j.judge(ctx, report, scope{visible: visible, subject: subject})
		}
	}
	if len(subjects) >= 2*sampleSize && j.canBatch() {
		return j.inBatches(ctx, subjects, judge)
	}
	return eachSubject(subjects, judge)
}

// eachChange judges one change at a time, so that undecided ones do not multiply.
func (j *Job) eachChange(ctx context.Context, visible []int) (Report, error) {
	var report Report
	subjects := j.Check.Reads.Subjects
	for _, change := range j.Document.changes() {
		kind := Change{written(change)}.Type()
		if subjects != nil && !subjects.Has(kind) || !j.judges(kind) {
			continue
		}
		if err := j.judge(ctx, &report, scope{visible: visible, subject: noSubject, change: change}); err != nil {
			return report, err
		}
	}
	return report, nil
}

func (j *Job) judges(resourceType string) bool { return j.Judges == nil || j.Judges(resourceType) }

// judge explores the Check on one scope, and adds what it finds to the report.
func (j *Job) judge(ctx context.Context, report *Report, within scope) error {
	t := &task{job: j, scope: within}
	outcome, err := explore.Explore(ctx, t)
	if err == nil && !outcome.IsExact {
		outcome, err = t.divide(ctx, outcome)
	}
	report.add(Report{Applied: t.applied, usedCache: t.usedCache})
	for _, failure := range outcome.Failures {
		verdict := verdictOf(failure)
		verdict.scope = within
		if !outcome.IsExact && len(verdict.Symbols) > 0 { // it stands also for the failures that were not found
			verdict.reported = nil
		}
		report.Verdicts = append(report.Verdicts, verdict)
	}
	return err
}
