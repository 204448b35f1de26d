package rego

import (
	"context"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
)

// reading is a rule with the way that it compares numbers and texts, and the time if it reads that.
type reading struct {
	rule        *entry
	isAsWritten bool
	now         int64
}

// run judges a subject, unless the rule has judged one that it could not tell from it.
func (e *entry) run(ctx context.Context, in engine.Input) (engine.Result, error) {
	if !e.check.Reads.Repeatable || in.Trace != nil {
		return e.judge(ctx, in)
	}
	// Once something has been decided of the unknowns, two that look alike may get different answers.
	wasTrivial := in.PathCondition.IsTrivial()
	document, hasKey := cfn.CacheKey(in.Document.With("LogicalId", nil), wasTrivial)
	if !hasKey {
		return e.judge(ctx, in)
	}
	rule := reading{rule: e, isAsWritten: in.AsWritten}
	if e.check.Reads.Clock {
		rule.now = in.Now.UnixNano()
	}
	key := engine.CacheKey{Rule: rule, Document: document}
	if violations, ok := e.engine.verdicts.Get(key); ok {
		return engine.Result{Violations: about(in.Subject, violations), IsCached: true}, nil
	}
	result, err := e.judge(ctx, in)
	// A run that branched or gave up holds only under its own path condition.
	if err == nil && in.PathCondition.IsTrivial() == wasTrivial && e.canRepeat(result.Violations, in) {
		size := 0
		for _, v := range result.Violations {
			size += len(v.Message) + len(v.Fix)
		}
		e.engine.verdicts.Put(key, about("", result.Violations), size)
	}
	return result, err
}

// canRepeat leaves out violations that may name an unknown, those with no path within the subject, and those that
// hold on to their run.
func (e *entry) canRepeat(violations []engine.Violation, in engine.Input) bool {
	for _, v := range violations {
		if len(v.Path) <= 2 || v.Path.KeyAt(1) != in.Subject || v.Taint != nil {
			return false
		}
	}
	reads := &e.check.Reads
	return len(violations) == 0 || !reads.EachChange && reads.Related == nil && len(in.Document.Symbols()) == 0
}

// about returns the same violations of another subject.
func about(subject string, violations []engine.Violation) []engine.Violation {
	moved := make([]engine.Violation, len(violations))
	for i, v := range violations {
		moved[i] = engine.Violation{Resource: subject, Path: slices.Clone(v.Path), Pos: v.Pos, Words: v.Words}
		moved[i].Path[1] = cfn.Key(subject)
	}
	return moved
}
