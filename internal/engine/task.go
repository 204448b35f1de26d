package engine

import (
	"context"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine/explore"
)

// scope is the part of a Document that a Check judges at once. Resources go by their indices.
type scope struct {
	// visible are the resources that the Check finds under Resources.
	visible []int
	// subject is the one resource being judged, or noSubject.
	subject int
	// change is the one item of Changes being judged, or nil.
	change *cfn.Node
	// batch, if set, has the visible resources cut down already.
	batch *Batch
}

const noSubject = -1

// task is a Job on one scope, as an explore.Rule. The Evidence of its failures is a *Verdict.
type task struct {
	job *Job
	scope
	narrowing narrowing
	// applied is set once a run has had something to judge.
	applied bool
	// usedCache is set once an engine has answered from its cache.
	usedCache bool
}

func (v *Verdict) failure() explore.Failure {
	return explore.Failure{Key: explore.Key{Resource: v.Resource, Path: v.Path, Message: v.Message}, Evidence: []any{v}}
}

func verdictOf(failure explore.Failure) Verdict {
	verdict := *failure.Evidence[0].(*Verdict)
	for _, merged := range failure.Evidence[1:] {
		verdict.Bindings = append(verdict.Bindings, merged.(*Verdict).Bindings...)
	}
	verdict.Symbols = failure.Symbols
	verdict.When = failure.When
	return verdict
}

// Run slices the Document under one path condition, and runs the Check on the slice.
func (t *task) Run(ctx context.Context, pc *symbolic.PathCondition) (*cfn.Node, []explore.Failure, error) {
	job := t.job
	in := Input{Now: job.Now, File: job.File, AsWritten: job.Document.Facts.AsWritten, PathCondition: pc}
	in.Access = job.Document.Access
	in.Network = job.Document.Network
	in.IsBuiltin = job.IsBuiltin
	in.Batch = t.batch
	in.Exposures = job.Document.Facts.Exposures
	if t.subject != noSubject {
		subject := job.Document.resources[t.subject]
		if subject.Value.Pick(pc.Pick) == nil {
			return subject.Value, nil, nil // its condition is false
		}
		in.Subject = subject.Key
		if job.Operation != nil {
			in.Operation = job.Operation(in.Subject)
		}
	}
	if t.change != nil {
		if t.change.Pick(pc.Pick) == nil {
			return t.change, nil, nil
		}
		in.Subject = Change{written(t.change)}.Resource()
	}
	in.Document = t.slice(pc)
	if in.Document == nil {
		return nil, nil, nil
	}
	if job.Observe != nil {
		in.Trace = &Trace{Input: in.Document}
	}
	result, err := job.Check.Run(ctx, in)
	if job.Observe != nil {
		job.Observe(in.Subject, in.Trace, len(result.Violations) > 0)
	}
	t.applied = t.applied || err == nil && !result.Skipped
	t.usedCache = t.usedCache || result.IsCached
	var failures []explore.Failure
	for _, violation := range result.Violations {
		if !t.counts(violation) {
			continue
		}
		violation.Path = t.narrowing.restore(violation.Path, job.Document.Root, pc.Picked)
		if verdict := t.verdict(violation, in.Subject, pc.Picked); verdict != nil {
			verdict.reported = violation.Path
			failures = append(failures, verdict.failure())
		}
	}
	return in.Document, failures, err
}

// slice returns the input for one run, or nil if the narrowing leaves that run to another task.
func (t *task) slice(pc *symbolic.PathCondition) *cfn.Node {
	job := t.job
	s := slicer{document: job.Document, reads: &job.Check.Reads, pc: pc}
	if t.narrowing.clauses == nil {
		return s.neverEmpty(s.slice(t.scope, job.With, job.Given))
	}
	narrowed := t.narrowing.apply(t.openSlice(pc), pc.Pick)
	if narrowed == nil {
		return nil
	}
	return s.neverEmpty(pc.Settle(narrowed))
}

// openSlice returns the input with its choices left open, but for those that decide what it takes in.
func (t *task) openSlice(pc *symbolic.PathCondition) *cfn.Node {
	job := t.job
	s := slicer{document: job.Document, reads: &job.Check.Reads, pc: pc, leavesOpen: true}
	return s.slice(t.scope, job.With, job.Given)
}

// counts leaves out a Violation that is known to come of other clauses than the narrowing's.
func (t *task) counts(violation Violation) bool {
	clauses := t.narrowing.clauses
	return clauses == nil || clauses.MayReport(violation.Path) || !t.job.Check.footprint().MayReport(violation.Path)
}

// verdict locates a Violation. It returns nil for one that another task will report.
func (t *task) verdict(violation Violation, subjectID string, picker cfn.Picker) *Verdict {
	document := t.job.Document
	if t.subject != noSubject {
		// A resource that was only looked up is judged by its own task, if it has one.
		hasOwnTask := violation.Resource != "" && t.job.Check.Reads.Types.Has(document.Type(violation.Resource))
		if hasOwnTask && violation.Resource != subjectID {
			return nil
		}
		violation.Resource = subjectID
	} else if change := t.changeOf(violation, picker); change.Node != nil {
		location := document.locateChange(change, violation.Path, picker)
		return &Verdict{Resource: change.Resource(), Change: change, Words: violation.Words, Location: location}
	}
	return &Verdict{
		Resource: violation.Resource,
		Words:    violation.Words,
		Location: document.locate(violation, picker),
		Bindings: []func() []*cfn.Node{violation.Bindings},
	}
}

// changeOf returns the change that a Violation is about, if any.
func (t *task) changeOf(violation Violation, picker cfn.Picker) Change {
	if t.change != nil {
		return Change{written(t.change)}
	}
	if len(violation.Path) < 2 || violation.Path.KeyAt(0) != "Changes" {
		return Change{}
	}
	return Change{item(t.job.Document.Root.Get("Changes"), violation.Path[1], picker)}
}

func (t *task) HasOneSubject() bool { return t.subject != noSubject || t.change != nil }

// Unexplored points at the change, the first unknown that was given up on, or the subject.
func (t *task) Unexplored(first *symbolic.PathCondition, givenUp []*cfn.Node, isComplete bool) explore.Failure {
	document := t.job.Document
	verdict := &Verdict{}
	if t.subject != noSubject {
		verdict.Resource = document.resources[t.subject].Key
	}
	if t.change != nil {
		verdict.Change = Change{written(t.change)}
		verdict.Resource = verdict.Change.Resource()
		verdict.Location = document.locateChange(verdict.Change, nil, first.Picked)
	} else {
		verdict.Location = document.locate(Violation{Resource: verdict.Resource}, first.Picked)
		if len(givenUp) > 0 && givenUp[0].Pos.Line > 0 {
			verdict.Pos = givenUp[0].Pos
		}
	}
	if !isComplete {
		verdict.Words = Words{Message: "there are too many combinations to try them all", Fixed: true}
	}
	return verdict.failure()
}
