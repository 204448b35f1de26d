package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/plan"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// harm is something that an update does and that an edit must not add.
type harm struct {
	request               int
	stack, resource, what string
}

// deployedSide is the previous template if one was given. Otherwise the template is taken to be deployed as it is.
func deployedSide(r *eval.Request, root *stack.Stack) eval.Template {
	if r.Previous.Body != nil {
		return eval.ParseOnce(r.Previous)
	}
	deployed := r.Template
	deployed.Nested = map[string][]byte{}
	for _, each := range root.All()[1:] {
		if file, isFile := r.Files[each.File]; isFile {
			deployed.Nested[strings.Join(each.Path, "/")] = file.Body
		}
	}
	return deployed
}

// plan predicts the update to a version, fills in its roots, and returns the harm that the update does.
func (p *prover) plan(v *version) (problems []problem, err error) {
	v.roots = make([]*stack.Stack, len(v.requests))
	for request, r := range v.requests {
		r.Previous = p.deployed[request]
		r.AllScenarios = false
		predicted, err := plan.New(r, (*ruleset.Set)(p.Evaluator).Bundle(), cli.Flags)
		if err != nil {
			return nil, err
		}
		v.roots[request] = predicted.Root
		add := func(stackPath, resource, what, reason string) *problem {
			problems = append(problems, problem{
				harm:    harm{request, stackPath, resource, what},
				subject: v.subjectOf(request, stackPath, resource), reason: reason,
			})
			return &problems[len(problems)-1]
		}
		for _, c := range predicted.Prediction.Changes {
			name := terminal.Joined("/", c.Stack, c.Resource)
			if what := p.harmOf(request, &c); what != "" {
				v.trace(add(c.Stack, c.Resource, what, fmt.Sprintf(what, name)), &c)
			} else if c.Interrupts {
				v.interrupted = append(v.interrupted, name+" in "+r.Template.Name)
			}
		}
		for _, lost := range predicted.LostAccess() {
			who, what := strings.Join(lost.Principals, ", "), cmp.Or(lost.Example.Action, "anything")
			add(lost.Stack, lost.Resource, who+" "+what, fmt.Sprintf("it would cut off %s from %s", who, what))
		}
	}
	return problems, nil
}

// harmOf returns a sentence with a place for the resource's name, or "".
func (p *prover) harmOf(request int, c *plan.Change) string {
	before, _ := stackAt(p.original.roots[request], c.Stack)
	// SAM swaps a deployment or a version for another whenever its content changes.
	isSwapped := before != nil && before.StableIDs[c.Resource] != ""
	switch {
	case len(c.Failures) > 0:
		return "the update of %s would fail"
	case c.DataLossLikelihood != plan.Never && c.Replacement == "True":
		return "it would replace %s, and lose its data"
	case c.Replacement == "True":
		return "it would replace %s"
	case c.Replacement == "Conditional":
		return "it may replace %s"
	case c.DataLossLikelihood != plan.Never, c.Action == "Remove" && !isSwapped:
		return "it would remove %s"
	default:
		return ""
	}
}

// trace moves the blame for a change that comes only of other changes to the resource where they start.
// That spares the search for it, in which every step is a plan.
func (v *version) trace(p *problem, c *plan.Change) {
	if len(c.Details) == 0 || slices.ContainsFunc(c.Details, func(d plan.Detail) bool { return d.Causes == nil }) {
		return
	}
	p.isKnockOn = true
	for _, d := range c.Details {
		origin, isFound := v.subjectAt(p.request, d.Causes[len(d.Causes)-1].Position)
		if isFound && d.ReplacementLikelihood != plan.Never {
			p.subject, p.isKnockOn = origin, false
			return
		}
	}
}
