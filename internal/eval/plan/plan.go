// Package plan predicts an update or a creation, and words it for people with the secrets masked.
package plan

import (
	"cmp"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
)

// Plan is a Prediction with the unmasked model behind it, from which more can be worked out.
type Plan struct {
	Prediction Prediction
	// Root is the tree of stacks as it will be. It is nil for a saved change set, which does not say what
	// depends on what.
	Root *stack.Stack
	// Model has the changes that lead there. In a creation every resource is added.
	Model   change.Prediction
	Secrets *redact.Secrets
	// LostAccess returns what the old templates allow and the new do not. It is nil for a saved change set.
	LostAccess func() []Access
}

// New predicts the update from r.Previous to r.Template or, with no Previous, the creation. Of a saved change
// set it gives AWS's own prediction. It runs no policy, and of the bundle uses only the schemas.
func New(r eval.Request, bundle *bundles.Bundle, names hint.Names) (_ *Plan, err error) {
	defer panics.Into(&err)
	options, err := input.OptionsOf(bundle, names)
	if err != nil {
		return nil, err
	}
	r.Template = eval.ParseOnce(r.Template)
	r.Previous = eval.ParseOnce(r.Previous)
	go func() { _, _ = eval.Parse(r.Previous) }() // on another core, while the new one is parsed

	kind := input.KindOf(&r)
	switch {
	case kind == input.SavedChangeSet:
		return ofChangeSet(r, options)
	case kind == input.DriftReport:
		err := errors.New("a drift report holds no update to plan; judge it with cfngate check")
		return nil, diag.InFile(r.Template.Name, err)
	case kind == input.ResourceEvent, r.AsWritten, r.AllScenarios:
		return nil, errors.New("a plan needs templates, resolved for one deployment")
	default:
		return ofTemplates(&r, options)
	}
}

func ofTemplates(r *eval.Request, options input.Options) (*Plan, error) {
	before, after, err := resolveBoth(r, options.Schemas)
	if err != nil {
		return nil, redact.Error(r, options.Schemas, err)
	}
	input.AlignLocations(r, before, after)
	p := &Plan{Root: after, Secrets: redact.Find(options.Schemas, before, after)}
	p.Secrets.FindAhead()
	p.Model = r.Neighbours.Predict(before, after, options.Schemas)
	p.Model.Changes = change.OnePerResource(p.Model.Changes)

	w := newWriter(r, options, p.Secrets)
	w.before, w.after = before, after
	var assumptions []string
	if before != nil {
		assumptions = input.Assumptions(r, before, after, options.Names)
	}
	newAccess := w.newAccess(before, after, p.Model.Changes) // first, while the secrets are being found
	p.Prediction = w.prediction(p.Model, assumptions)
	p.Prediction.NewAccess = newAccess
	p.LostAccess = func() []Access {
		if before == nil {
			return nil
		}
		return w.newAccess(after, before, p.Model.Changes)
	}
	return p, nil
}

// resolveBoth works on the two sides at once. With no previous template, before is nil.
func resolveBoth(r *eval.Request, schemas schema.Set) (before, after *stack.Stack, err error) {
	var group errgroup.Group
	if r.Previous.Body != nil {
		group.Go(func() (err error) {
			defer panics.Into(&err)
			before, err = input.Resolve(r, r.Previous, schemas)
			return err
		})
	}
	after, err = input.Resolve(r, r.Template, schemas)
	previousErr := group.Wait()
	return before, after, cmp.Or(diag.InFile(r.Template.Name, err), diag.InFile(r.Previous.Name, previousErr))
}

func ofChangeSet(r eval.Request, options input.Options) (*Plan, error) {
	saved, err := input.ReadChangeSet(r, options)
	if err != nil {
		return nil, err
	}
	p := &Plan{Secrets: redact.Find(options.Schemas, saved.Root)}
	for _, each := range saved.Root.All() {
		if err := errors.Join(each.Errors...); err != nil {
			return nil, err
		}
		p.Model.Changes = append(p.Model.Changes, saved.Sets[each].Changes...)
		p.Model.Unseen = append(p.Model.Unseen, saved.Sets[each].Unseen...)
	}
	w := writer{Options: options, secrets: p.Secrets, stackName: saved.StackName}
	p.Prediction = w.prediction(p.Model, nil)
	p.Prediction.Notes = append(p.Prediction.Notes, saved.Notes...)
	if slices.ContainsFunc(p.Model.Changes, mayAllowMore) {
		const note = "a saved change set does not show what its policies newly allow; plan the templates for that"
		p.Prediction.Notes = append(p.Prediction.Notes, note)
	}
	return p, nil
}

// FindImporters adds a Failure to each changed export that one of the other stacks imports.
// A stack whose template has an error is named in the notes.
func (p *Plan) FindImporters(others ...eval.Request) {
	shown := &p.Prediction
	for _, r := range others {
		importer, err := input.Resolve(&r, r.Template, nil)
		if err != nil {
			note := r.Template.Name + " could not be searched for imports; `cfngate check` says why"
			shown.Notes = append(shown.Notes, note)
			continue
		}
		imports := change.ImportsOf(importer)
		for i := range p.Model.Exports {
			export := &p.Model.Exports[i]
			if chance := export.ImportedBy(imports); chance != change.Never {
				failure := export.InUse(importer.File, chance)
				shown.Exports[i].Failures = append(shown.Exports[i].Failures, failureOf(failure, p.Secrets))
			}
		}
	}
}
