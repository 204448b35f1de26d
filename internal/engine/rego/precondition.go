package rego

import (
	"context"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine"
)

// A rule's precondition is the first expressions of its body, as far as they read nothing but the subject's
// type, that type's schema and the rule's parameters. Its answer is the same for every such subject.

// preconditionUse is what the analysis has seen of the precondition.
type preconditionUse struct {
	// hasEnded is set once anything else is read, asksType once the type is, and asksMore once the schema or a
	// parameter is.
	hasEnded, asksType, asksMore bool
}

func (p *preconditionUse) step(from level, name string) {
	switch {
	case from == atRoot && (name == "With" || name == engine.FactSchema):
		p.asksMore = true
	case from == atResource && name == "Type":
		p.asksType = true
	case from == atRoot && name != "Resource", from == atResource:
		p.hasEnded = true
	}
}

// extendPrecondition takes in the rule's first expressions, if they have kept within the precondition.
func (a *analysis) extendPrecondition(expressions int) {
	if a.precondition.hasEnded || a.seesAll || a.readsFileName {
		return
	}
	if a.reads.Subjects == nil || a.reads.EachChange || a.isForOPAHook {
		return
	}
	// A rule for a few types would be shut out of too little to pay for asking.
	const fewTypes = 16
	isForMany := a.reads.Subjects.All || len(a.reads.Subjects.List) > fewTypes
	if a.precondition.asksMore || a.precondition.asksType && isForMany {
		a.reads.Precondition = expressions
	}
}

// meetsPrecondition says yes after any error, so that the rule itself runs and reports it.
func (e *entry) meetsPrecondition(ctx context.Context, document *cfn.Node) bool {
	in := engine.Input{Document: document, PathCondition: &symbolic.PathCondition{}}
	plain := &entry{engine: e.engine}
	results, err := plain.evaluate(ctx, e.precondition(), in, newTracker(in, &engine.Reads{}))
	return err != nil || ctx.Err() != nil || len(results) > 0
}
