package replay

import (
	"context"

	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

// judge gives a record's input to the candidate. The Hook would ask CloudFormation for the stack's root and template
// where they could lift a finding. A replay cannot, so it leaves such a finding undecided.
func (r *run) judge(ctx context.Context, record *decisionlog.Record) eval.Decision {
	request := record.Request()
	if !r.Now.IsZero() {
		request.Now = r.Now
	}
	decision := r.evaluate(ctx, request)
	if decision.AwaitsNames && stack.LooksNested(record.Stack) && !repeats(record, &decision) {
		request.RootStackName = stack.ApparentRoot(record.Stack)
		ifNested := r.evaluate(ctx, request)
		if repeats(record, &ifNested) { // the Hook had confirmed the root
			return ifNested
		}
		markDifferences(&decision, &ifNested, "the record does not say whether the stack is nested in "+
			request.RootStackName)
	}
	for i := range decision.Findings {
		// Where the Hook asked for the template in vain, the finding stands.
		if finding := &decision.Findings[i]; finding.AwaitsTemplate && record.TemplateUnread == "" {
			markUndecided(finding, "the record lacks that template")
		}
	}
	eval.Settle(&decision)
	return decision
}

func (r *run) evaluate(ctx context.Context, request eval.Request) eval.Decision {
	decision, err := r.Candidate.Evaluate(ctx, request)
	if err != nil {
		return eval.Failed("", err)
	}
	return decision
}

// repeats reports whether the recorded bundle has made the recorded decision again.
func repeats(record *decisionlog.Record, replayed *eval.Decision) bool {
	return record.Digest == replayed.Digest && isIdentical(record, replayed)
}

// markDifferences leaves undecided each broken rule that blocks one decision and not the other.
func markDifferences(decision, other *eval.Decision, why string) {
	about := func(f *eval.Finding) [4]string { return [4]string{f.Rule, f.Stack, f.Resource, f.Path} }
	blocksOther := map[[4]string]bool{}
	for i := range other.Findings {
		if finding := &other.Findings[i]; blocks(finding.Outcome()) {
			blocksOther[about(finding)] = true
		}
	}
	for i := range decision.Findings {
		finding := &decision.Findings[i]
		if blocks(finding.Outcome()) && finding.Status != eval.StatusError && !blocksOther[about(finding)] {
			markUndecided(finding, why)
		}
	}
}

// markUndecided makes a blocking finding one that depends on what the record lacks, as on a removed value.
func markUndecided(finding *eval.Finding, why string) {
	*finding = blockingUnknown(*finding)
	finding.Redacted = true
	finding.Message += "; " + why
}
