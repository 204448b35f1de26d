package fix

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// prover weighs edits to one group of stacks.
type prover struct {
	Fixer
	ctx      context.Context
	group    []Stack
	original *version
	// obstacle, if set, is why no edit can be proved.
	obstacle error
	// deployed is the old side of each stack's plan, and harms what those plans do without any edit.
	deployed []eval.Template
	harms    map[harm]bool
	secrets  []*redact.Secrets
	// choices caches choiceFor.
	choices map[string]error
}

func newProver(ctx context.Context, fixer Fixer, group []Stack) (*prover, error) {
	v := newVersion(map[string][]byte{})
	v.roots = make([]*stack.Stack, len(group))
	p := &prover{Fixer: fixer, ctx: ctx, group: group, original: v, choices: map[string]error{}}
	hasEdits := false
	for _, each := range group {
		v.findings = append(v.findings, each.Decision.Findings)
		hasEdits = hasEdits || slices.ContainsFunc(each.Decision.Findings, func(f eval.Finding) bool {
			return f.Edit != nil && p.selects(&f)
		})
		if each.Decision.Outcome == eval.OutcomeError {
			p.obstacle = errors.New("an error may hide findings, so no edit can be proved")
		}
	}
	if hasEdits && p.obstacle == nil {
		return p, p.readStacks()
	}
	return p, nil
}

func (p *prover) readStacks() error {
	v := p.original
	schemas := (*ruleset.Set)(p.Evaluator).Schemas()
	for i, each := range p.group {
		r, err := each.Request()
		if err != nil {
			return err
		}
		r.Template = eval.ParseOnce(r.Template)
		if input.KindOf(&r) != input.Template || r.AsWritten {
			p.obstacle = errors.New("only a template that is resolved can be edited")
			return nil
		}
		if v.roots[i], err = input.Resolve(&r, r.Template, schemas); err != nil {
			return redact.Error(&r, schemas, err)
		}
		v.requests = append(v.requests, r)
		p.secrets = append(p.secrets, redact.Find(schemas, v.roots[i]))
		p.deployed = append(p.deployed, deployedSide(&r, v.roots[i]))
	}
	harms, err := p.plan(v)
	p.harms = map[harm]bool{}
	for _, each := range harms {
		p.harms[each.harm] = true
	}
	return err
}

// problem is a reason against the edit of a subject. One that is a knock-on may come of another subject's edit.
type problem struct {
	harm
	subject   subject
	reason    string
	isKnockOn bool
}

// attempt makes a batch's edits, and returns the new version or what is wrong with it.
func (p *prover) attempt(v *version, batch []*candidate) (*version, []problem) {
	next, err := v.edited(batch)
	var problems []problem
	if err == nil {
		problems, err = p.plan(next)
		problems = slices.DeleteFunc(problems, func(each problem) bool { return p.harms[each.harm] })
	}
	if err == nil && len(problems) == 0 {
		problems, err = p.judge(v, next, batch)
	}
	switch {
	case errors.Is(err, edit.ErrLayout):
		return nil, []problem{{subject: subject{request: -1}, reason: err.Error()}}
	case err != nil:
		return nil, []problem{{subject: subject{request: -1}, reason: "it would cause an error: " + err.Error()}}
	case len(problems) > 0:
		return nil, problems
	default:
		return next, nil
	}
}

// judge runs the rules on the next version, and compares its findings with those before.
func (p *prover) judge(before, next *version, batch []*candidate) (problems []problem, err error) {
	for _, r := range next.requests {
		decision, err := p.Evaluator.Evaluate(p.ctx, r)
		if err != nil {
			return nil, err
		}
		next.findings = append(next.findings, decision.Findings)
	}
	old, now := before.counts(), next.counts()
	for request, f := range next.all() {
		if kind := kindOf(request, f); now[kind] > old[kind] {
			reason := "it would bring a new finding of " + cmp.Or(f.Rule, "cfngate")
			problems = append(problems, problem{subject: next.subjectOf(request, f.Stack, f.Resource), reason: reason})
		}
	}
	for request, f := range before.all() {
		if kind := kindOf(request, f); f.Status == eval.StatusExempt && now[kind] < old[kind] {
			reason := "it would change what is exempt from " + f.Rule
			exempt := before.subjectOf(request, f.Stack, f.Resource)
			problems = append(problems, problem{subject: exempt, reason: reason})
		}
	}
	for _, c := range batch {
		if now[c.identity.kind] >= old[c.identity.kind] {
			problems = append(problems, problem{subject: c.subject, reason: "it would not clear the finding"})
		}
	}
	return problems, nil
}

// narrow drops from a batch the candidates that are to blame, until the rest hold. If no one is to blame for a
// problem, it returns no version, and the batch must be split.
func (p *prover) narrow(v *version, batch []*candidate, reasons map[identity]string) (*version, []*candidate) {
	for len(batch) > 0 && p.ctx.Err() == nil {
		next, problems := p.attempt(v, batch)
		if next != nil {
			return next, batch
		}
		blamed := map[subject]string{}
		for _, each := range slices.Backward(problems) {
			if !each.isKnockOn {
				blamed[each.subject] = each.reason
			}
		}
		if len(batch) == 1 {
			blamed[batch[0].subject] = cmp.Or(blamed[batch[0].subject], problems[0].reason)
		}
		var rest []*candidate
		for _, c := range batch {
			if reason := blamed[c.subject]; reason != "" {
				reasons[c.identity] = reason
			} else {
				rest = append(rest, c)
			}
		}
		if len(rest) == len(batch) {
			return nil, batch
		}
		batch = rest
	}
	for _, c := range batch {
		reasons[c.identity] = "the run was stopped"
	}
	return v, nil
}

// proveInTurn returns the version with some of a batch's edits made, and gives reasons against others.
// The rest are left for a later batch.
func (p *prover) proveInTurn(v *version, batch []*candidate, reasons map[identity]string) *version {
	next, rest := p.narrow(v, batch, reasons)
	if next != nil {
		return next
	}
	return p.proveInTurn(v, rest[:len(rest)/2], reasons)
}

// proveApart returns those of a batch that hold on one version, and gives reasons against all others.
func (p *prover) proveApart(v *version, batch []*candidate, reasons map[identity]string) []*candidate {
	next, rest := p.narrow(v, batch, reasons)
	if next != nil {
		return rest
	}
	half := len(rest) / 2
	return slices.Concat(p.proveApart(v, rest[:half], reasons), p.proveApart(v, rest[half:], reasons))
}
