package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/cli/planview"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/timing"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

// updatesMany reports whether the deployed side is several stacks, which request leaves for deployment to read.
func (t *templateFlags) updatesMany() bool {
	return t.takesMany && (t.stack == everyStack || source.HoldsStacks(t.previous))
}

// deployment reads the stacks in some paths, each with the one that it updates.
func (t *templateFlags) deployment(
	ctx context.Context, paths []string, stdin io.Reader, request eval.Request, bundle *bundles.Bundle,
	skipNonTemplates bool,
) (*source.Deployment, error) {
	options, err := input.OptionsOf(bundle, cli.Flags)
	if err != nil {
		return nil, err
	}
	inputs, notes := source.Find(paths, stdin)
	if skipNonTemplates {
		source.AsWalked(inputs)
	}
	if t.previous != "" {
		inputs = source.Without(inputs, t.previous, paths)
	}
	d := source.NewDeployment(inputs, paths, request)
	d.Notes = append(notes, d.Notes...)
	switch {
	case t.stack == everyStack:
		d.UpdateDeployed(func(requests []*eval.Request) []error { return readEveryStack(ctx, requests) })
	case t.previous != "":
		isFile := func(path string) bool { return !source.HoldsStacks(path) }
		if request.Previous.Uploads, err = t.previousUploads(paths); err != nil {
			return nil, err
		}
		if err := d.Update(t.previous, request, !slices.ContainsFunc(paths, isFile)); err != nil {
			return nil, err
		}
	}
	d.Connect(options.Schemas)
	return d, nil
}

func droppedNote(s *source.Stack) string {
	return "stack " + s.Label + " is on the old side only: deploying the others does not delete it, " +
		"and cfngate plan shows what deleting it would remove"
}

// planDeployment predicts the work of every stack, as one plan.
func planDeployment(
	d *source.Deployment, bundle *bundles.Bundle, siblings []string, durations timing.Durations,
) (planview.Plan, error) {
	kept := slices.DeleteFunc(d.InOrder(), func(s *source.Stack) bool {
		return !s.IsTemplate() || s.Empty && !s.IsEmptied()
	})
	stacks := slices.Concat(kept, d.Dropped)
	listed := make([]plan.Stack, len(stacks))
	predictions := make([]plan.Prediction, len(stacks))
	estimates := make([]*timing.Estimate, len(stacks))
	errs := make([]error, len(stacks))
	source.Each(stacks, func(i int, s *source.Stack) {
		var p *plan.Plan
		listed[i] = plan.Stack{Name: s.Label, Action: "Remove", PreviousFile: cmp.Or(s.PreviousName(), s.Name)}
		switch {
		case i >= len(kept):
			p, errs[i] = planDeletion(s, bundle, "is on the old side only, and goes if you delete it", change.Likely)
		case s.IsEmptied():
			p, errs[i] = planDeletion(s, bundle, "has no resources left, so cdk deploy deletes it", change.Certain)
		default:
			if p, errs[i] = planStack(s, bundle, siblings); errs[i] == nil {
				estimates[i], errs[i] = timing.New(p, durations)
				listed[i] = plan.Stack{Name: s.Label, Action: actionOn(p), File: s.Name, PreviousFile: s.PreviousName()}
			}
		}
		if errs[i] == nil {
			predictions[i] = p.Prediction
		}
	})
	if err := errors.Join(errs...); err != nil {
		return planview.Plan{}, err
	}
	names := make([]string, len(listed))
	for i := range listed {
		names[i] = listed[i].Name
	}
	return planview.Plan{Prediction: plan.Join(listed, predictions), Timing: timing.InTurn(names, estimates)}, nil
}

func planStack(s *source.Stack, bundle *bundles.Bundle, siblingPaths []string) (*plan.Plan, error) {
	request, err := s.Request()
	if err != nil {
		return nil, err
	}
	request.AllScenarios = false
	if len(siblingPaths) > 0 {
		return predict(request, bundle, siblingPaths)
	}
	return plan.New(request, bundle, cli.Flags)
}

func planDeletion(s *source.Stack, bundle *bundles.Bundle, why string, chance change.Likelihood) (*plan.Plan, error) {
	request, err := s.Deletion()
	if err != nil {
		return nil, err
	}
	return plan.OfDeletion(request, bundle, cli.Flags, "stack "+s.Label+" "+why, chance)
}

func actionOn(p *plan.Plan) string {
	switch shown := &p.Prediction; {
	case !shown.IsUpdate:
		return "Add"
	case len(shown.Changes)+len(shown.Exports)+len(shown.Unseen) > 0:
		return "Modify"
	default:
		return "None"
	}
}
