package plan

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

// writer turns the model of an update into a Prediction.
type writer struct {
	input.Options
	secrets   *redact.Secrets
	stackName string
	// isUpdate says that there are two templates to give values for.
	isUpdate         bool
	app, previousApp input.App
	// before and after are the root stacks of an update of templates.
	before, after *stack.Stack
}

func newWriter(r *eval.Request, options input.Options, secrets *redact.Secrets) writer {
	return writer{
		Options: options, secrets: secrets, stackName: r.StackName, isUpdate: r.Previous.Body != nil,
		app: input.AppOf(r.Template), previousApp: input.AppOf(r.Previous),
	}
}

// prediction has no nil list, so that each is an array in JSON.
func (w writer) prediction(model change.Prediction, notes []string) Prediction {
	out := Prediction{
		Changes:          []Change{},
		NewAccess:        []Access{},
		IsUpdate:         w.isUpdate,
		Exports:          []Export{},
		Unseen:           []Unseen{},
		ResourceMappings: []ResourceMapping{},
		Notes:            append([]string{}, notes...),
	}
	for _, c := range change.WorstFirst(model.Changes) {
		out.Changes = append(out.Changes, w.change(c))
		switch {
		case c.RenamedTo == "":
		case change.CanRefactor(c.Type, w.Schemas):
			out.ResourceMappings = append(out.ResourceMappings, w.mapping(c))
		default:
			const format = "there is no mapping for %s, since stack refactoring does not take type %s"
			out.Notes = append(out.Notes, fmt.Sprintf(format, c.Name(), c.Type))
		}
	}
	for _, export := range model.Exports {
		var failures []Failure
		for _, failure := range export.Failures {
			failures = append(failures, failureOf(failure, w.secrets))
		}
		out.Exports = append(out.Exports, Export{
			Failures:   failures,
			Name:       w.secrets.Text(export.Name),
			Action:     string(export.Action),
			Likelihood: graded(export.Chance),
			Position:   positionOf(export.Position),
			Causes:     causes(export.Cause),
		})
	}
	for _, part := range model.Unseen {
		out.Unseen = append(out.Unseen, w.unseen(part))
	}
	return out
}

func (w writer) mapping(c *change.Change) ResourceMapping {
	name := w.stackName
	if name == "" || len(c.Stack) > 0 {
		name = "STACK_NAME"
	}
	return ResourceMapping{ResourceLocation{name, c.Resource}, ResourceLocation{name, c.RenamedTo}}
}

func (w writer) unseen(part change.Unseen) Unseen {
	out := Unseen{Stack: strings.Join(part.Stack, "/"), Resource: part.Resource, Position: positionOf(part.Position)}
	name := w.secrets.Text(part.Symbol.Name)
	if part.Reread {
		out.Message = name + " is read again at each update, so what uses it may change"
		return out
	}
	out.Message = name + " cannot be seen from here"
	out.Fix = part.Symbol.Supply.In(w.Names)
	return out
}

func (w writer) change(c *change.Change) Change {
	out := Change{
		Stack:                 strings.Join(c.Stack, "/"),
		Resource:              c.Resource,
		Type:                  c.Type,
		Action:                string(c.Action),
		Replacement:           c.Replacement(),
		Certain:               c.Chance == change.Certain,
		DataLoss:              c.DataLoss(),
		Position:              positionOf(c.Position),
		Likelihood:            graded(c.Chance),
		ReplacementLikelihood: graded(c.Replaced),
		DataLossLikelihood:    graded(c.Loss),
		Stateful:              c.Stateful,
		Interrupts:            c.Interrupts(),
		Advice:                c.Advice(w.Schemas),
		PolicyAttribute:       c.Retention.Attribute,
		Policy:                string(c.Retention.InForce),
		PolicyNote:            c.Retention.Note,
		RenamedFrom:           c.RenamedFrom,
		RenamedTo:             c.RenamedTo,
		Causes:                causes(c.Cause),
		Construct:             cmp.Or(w.app.Construct(c.Name(), c.After), w.previousApp.Construct(c.Name(), c.Before)),
		rank:                  c.Rank(),
	}
	if c.Action == change.Remove {
		out.Source = w.previousApp.Source(out.Construct, c.Before, nil)
	} else {
		out.Source = w.app.Source(out.Construct, c.After, nil)
	}
	for _, action := range c.Otherwise {
		out.Otherwise = append(out.Otherwise, string(action))
	}
	for _, symbol := range c.WaitsFor {
		out.WaitsFor = append(out.WaitsFor, Unknown{Name: w.secrets.Text(symbol.Name), Supply: w.supply(symbol)})
	}
	for i := range c.Details {
		out.Details = append(out.Details, w.detail(&c.Details[i]))
	}
	for _, failure := range c.Failures {
		out.Failures = append(out.Failures, failureOf(failure, w.secrets))
	}
	return out
}

func (w writer) supply(symbol *cfn.Symbol) string {
	if w.isUpdate {
		return input.SupplyBothSides(symbol.Supply, w.Names, w.before, w.after)
	}
	return symbol.Supply.In(w.Names)
}

func (w writer) detail(d *change.Detail) Detail {
	out := Detail{
		Path:                  w.secrets.Keys(d.Path.String()),
		Action:                string(d.Action),
		Effect:                string(d.Effect()),
		Interrupts:            d.Interrupts,
		Note:                  d.Note,
		Likelihood:            graded(d.Chance),
		ReplacementLikelihood: graded(d.Replaced()),
		Position:              positionOf(d.Position),
		Causes:                causes(d.Cause),
	}
	if d.Before != d.After {
		out.Before, out.After = w.secrets.Sides(d.Before, d.After)
	}
	return out
}

func failureOf(f change.Failure, secrets *redact.Secrets) Failure {
	return Failure{
		Kind:       string(f.Kind),
		Likelihood: graded(f.Chance),
		Message:    secrets.Text(f.Message),
		Fix:        secrets.Text(f.Fix),
		Position:   positionOf(f.Position),
	}
}

func causes(cause *change.Cause) []Cause {
	var all []Cause
	links, isCut := cause.Chain()
	for _, link := range links {
		all = append(all, Cause{Text: link.Text, Position: positionOf(link.Position)})
	}
	if isCut {
		all = append(all, Cause{Text: "of further causes"})
	}
	return all
}

func graded(likelihood change.Likelihood) Likelihood { return Likelihood(likelihood.String()) }

func positionOf(at change.Position) Position {
	return Position{File: at.File, Line: int(at.Pos.Line), Column: int(at.Pos.Column)}
}
