package explain

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// resources has the Unit's own in the order written, and before them the template if that is judged as a whole.
func (o observed) resources() []Resource {
	runs := map[string][]ruleset.Observation{}
	for _, run := range o.runs {
		runs[run.Resource] = append(runs[run.Resource], run)
	}
	findings := map[string][]eval.Finding{}
	for _, f := range o.findings {
		findings[f.Resource] = append(findings[f.Resource], f)
	}
	var all []Resource
	isListed := map[string]bool{}
	add := func(id, resourceType string, pos cfn.Pos) *Resource {
		isListed[id] = true
		all = append(all, Resource{
			Stack: o.unit.StackPath(), ID: id, Type: resourceType, Steps: o.steps(runs[id]), Findings: findings[id],
			Source: eval.Source{File: o.unit.Stack.File, Line: int(pos.Line), Column: int(pos.Column)},
		})
		added := &all[len(all)-1]
		if len(runs[id]) > 0 {
			resourceType = cmp.Or(runs[id][0].Type, resourceType) // that may be SAM's own
		}
		added.IsSelected, added.Selection = o.selection(resourceType, len(runs[id])+len(runs[""])+len(findings[id]) > 0)
		return added
	}
	if len(runs[""])+len(findings[""]) > 0 {
		add("", "", cfn.Pos{})
	}
	for _, resource := range o.unit.Document.Root.Get("Resources").Entries() {
		add(resource.Key, o.unit.Document.Type(resource.Key), resource.Pos)
	}
	for _, written := range o.unit.Stack.Written.Get("Resources").Entries() {
		condition := written.Value.Get("Condition").Scalar()
		if !isListed[written.Key] && condition != "" && len(runs[written.Key]) == 0 {
			absent := add(written.Key, written.Value.Get("Type").Scalar(), written.Pos)
			absent.IsSelected, absent.Selection = false, "the condition "+condition+" is false"
		}
	}
	for _, run := range o.runs { // those that an update removes
		if !isListed[run.Resource] {
			add(run.Resource, run.Type, cfn.Pos{})
		}
	}
	return all
}

// selection goes by the first body of the rule that is about a type. hasRun says that some body ran on the resource.
func (o observed) selection(resourceType string, hasRun bool) (isSelected bool, why string) {
	var types []string
	for _, rule := range o.set.Rules() {
		judged := rule.Reads.Judged()
		if resourceType != "" && !judged.Has(resourceType) {
			types = append(types, judged.List...)
			continue
		}
		why = rule.Why(o.unit.Scope, resourceType, o.set.Bundle().Settings.File)
		switch {
		case len(rule.In(o.unit.Scope, resourceType)) == 0:
			return false, why
		case hasRun:
			return true, why
		case rule.Reads.EachChange:
			return false, "it is about changes, and no update changes this resource"
		default:
			return false, "this input does not show what it reads"
		}
	}
	if types == nil {
		return false, "it reads no resource"
	}
	return false, "it is about " + strings.Join(eval.SortedSet(types), ", ")
}

// mostValues is how many values of a step are shown, and longestValue how many characters of each.
const (
	mostValues   = 6
	longestValue = 160
)

// steps leaves out the bodies that did not fire if another did.
func (o observed) steps(runs []ruleset.Observation) (steps []Step) {
	hasFired := slices.ContainsFunc(runs, func(run ruleset.Observation) bool { return run.HasFired })
	for _, run := range runs {
		if run.HasFired != hasFired {
			continue
		}
		_, readsSecret := o.maskedInput(run)
		for _, each := range run.Steps {
			step := Step{Depth: each.Depth, File: each.File, Line: each.Line, Text: each.Text}
			step.Outcome = string(each.Outcome)
			for _, seen := range each.Values[:min(len(each.Values), mostValues)] {
				step.Values = append(step.Values, o.value(seen, readsSecret))
			}
			if !slices.ContainsFunc(steps, func(earlier Step) bool { return reflect.DeepEqual(earlier, step) }) {
				steps = append(steps, step)
			}
		}
	}
	return steps
}

// value masks all that a run has computed if it reads a secret, since no mask knows the secret once it is taken apart.
func (o observed) value(seen engine.Seen, readsSecret bool) Value {
	value := Value{Name: o.masks.Text(o.unit, seen.Name)}
	node := seen.Value
	if node == nil {
		return value
	}
	value.Text = o.masks.Value(o.unit, node)
	if readsSecret && node.Pos.Line == 0 && !node.Is(cfn.Bool) && !strings.HasPrefix(seen.Name, "input.") {
		value.Text = secret.Stars
	}
	if text := []rune(value.Text); len(text) > longestValue {
		value.Text = string(text[:longestValue]) + "..."
	}
	var origin []string
	if node.Pos.Line > 0 && o.unit.Stack.File != "" {
		origin = append(origin, fmt.Sprintf("%s:%d:%d", o.unit.Stack.File, node.Pos.Line, node.Pos.Column))
	}
	if node.Origin != nil && node.Origin.Text != "" {
		origin = append(origin, o.masks.Text(o.unit, node.Origin.Text))
	}
	if node.Is(cfn.Unknown) {
		origin = append(origin, "not known until deployment")
	}
	value.Origin = strings.Join(origin, ", ")
	return value
}
