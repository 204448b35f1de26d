package stack

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// noteDefaults records the parameters whose defaults switch a resource on, or the stack that it is in.
func (r *resolver) noteDefaults(id string, written *cfn.Node) {
	if names := r.defaultsBehind(written); names != nil {
		if r.stack.SwitchedOnBy == nil {
			r.stack.SwitchedOnBy = map[string][]string{}
		}
		r.stack.SwitchedOnBy[id] = names
	}
}

// defaultsBehind returns the parameters without whose defaults a resource, as written, might not exist.
func (r *resolver) defaultsBehind(resource *cfn.Node) []string {
	names := r.switchedOnBy
	if name := resource.Get("Condition"); name.IsScalar() {
		_, own := r.explain(cfn.NewCall("Condition", name, name.Pos))
		names = union(names, own)
	}
	return names
}

// explanation is the outcome of a condition, "" if it is undecided, with the defaults that it rests on.
type explanation struct {
	outcome  string
	defaults []string
}

// explain returns the outcome of a condition's expression, and the parameters whose defaults it rests on.
func (r *resolver) explain(written *cfn.Node) (outcome string, defaults []string) {
	defer r.standAt()()
	if name := written.Get("Condition"); name.IsScalar() && len(written.Fields) == 1 {
		known, isKnown := r.explained[name.Text]
		if !isKnown && r.conditions.written[name.Text] != nil {
			r.explained[name.Text] = known // ends a cycle, which is reported where the condition is resolved
			known.outcome, known.defaults = r.explain(r.conditions.written[name.Text])
			r.explained[name.Text] = known
		}
		return known.outcome, known.defaults
	}
	value, err := r.truth(written)
	if err != nil || !value.Is(cfn.Bool) {
		return "", nil
	}
	function := intrinsic.Name(written)
	if function != intrinsic.And && function != intrinsic.Or && function != intrinsic.Not {
		return value.Text, r.defaultsIn(written)
	}
	// One true operand settles an Fn::Or, and one false operand an Fn::And, whatever the others are.
	isSettledByOne := function != intrinsic.Not && (value.Text == "true") == (function == intrinsic.Or)
	for _, operand := range written.Fields[0].Value.Items {
		own, names := r.explain(operand)
		if isSettledByOne && own != value.Text {
			continue
		}
		if isSettledByOne && names == nil {
			return value.Text, nil
		}
		defaults = union(defaults, names)
	}
	return value.Text, defaults
}

// defaultsIn returns the parameters that have taken their defaults, among those that an expression reads.
func (r *resolver) defaultsIn(expression *cfn.Node) (names []string) {
	note := func(name string) {
		if value := r.parameters[name]; value != nil && value.Origin != nil && value.Origin.Text == fromDefault+name {
			names = union(names, []string{name})
		}
		names = union(names, r.passedDefaults[name])
	}
	expression.Walk(func(node *cfn.Node) bool {
		note(intrinsic.RefName(node))
		if call, ok := intrinsic.ReadSub(node); ok && call.Text.Is(cfn.String) {
			for name := range intrinsic.SubVariables(call.Text.Text) {
				note(name)
			}
		}
		return true
	})
	return names
}

// defaultsPassed returns, for each parameter that a nested stack is given, the defaults that its value comes from.
func (r *resolver) defaultsPassed(id string) map[string][]string {
	passed := map[string][]string{}
	for _, field := range r.resources.written[id].Get("Properties").Get("Parameters").Entries() {
		passed[field.Key] = r.defaultsIn(field.Value)
	}
	return passed
}

// union returns the names in either list, in order, or nil.
func union(a, b []string) []string {
	if b == nil {
		return a
	}
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

// WhyExists says which defaults a resource exists for, as in "the default of parameter Bastion", or returns "".
func (s *Stack) WhyExists(id string) string {
	switch names := s.SwitchedOnBy[id]; {
	case names == nil:
		return ""
	case len(names) == 1:
		return "the " + fromDefault + names[0]
	case len(names) > maxOrigins:
		return "the defaults of parameters " + strings.Join(names[:maxOrigins], ", ") + " and others"
	default:
		return "the defaults of parameters " + strings.Join(names, ", ")
	}
}
