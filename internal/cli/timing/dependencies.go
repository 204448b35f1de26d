package timing

import (
	"errors"
	"slices"

	"github.com/cfngate/cfngate/internal/base/graph"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// dependency is one reason why a resource waits for another.
type dependency struct {
	graph.Edge
	pos cfn.Pos
	// declared tells a DependsOn entry from a reference.
	declared bool
	// always is set when no parameter value could take the dependency away from its resource.
	always bool
	// undecided is set when it is not known whether this deployment has the dependency.
	undecided bool
}

// resources is what one stack deploys, and in which order.
type resources struct {
	*stack.Stack
	ids          []string
	byID         map[string]*cfn.Node
	dependencies []dependency
}

func readResources(s *stack.Stack) *resources {
	r := &resources{Stack: s, byID: map[string]*cfn.Node{}}
	undecided := map[string]bool{}
	for _, field := range s.Root.Get("Resources").Entries() {
		r.ids = append(r.ids, field.Key)
		r.byID[field.Key] = field.Value.WhereItExists()
		undecided[field.Key] = field.Value.IsChoice()
	}
	r.addReferences()
	r.addDependsOn()
	isDangling := func(d dependency) bool { return r.byID[d.From] == nil || r.byID[d.To] == nil }
	r.dependencies = slices.DeleteFunc(r.dependencies, isDangling)
	for i, d := range r.dependencies {
		r.dependencies[i].undecided = d.undecided || undecided[d.From] || undecided[d.To]
	}
	return r
}

func (r *resources) typeOf(id string) string { return r.byID[id].Get("Type").Scalar() }

func (r *resources) addReferences() {
	decided := map[string]bool{}
	for _, condition := range r.Root.Get("Conditions").Entries() {
		decided[condition.Key] = condition.Value.Is(cfn.Bool)
	}
	// branches holds the paths at which an Fn::If stands, and whether one there is undecided.
	branches := map[string]bool{}
	for _, reference := range r.References {
		if reference.Kind == stack.ToCondition && len(reference.Path) > 2 {
			at := reference.Path.String()
			branches[at] = branches[at] || !decided[reference.Name]
		}
	}
	for _, reference := range r.References {
		if reference.Kind != stack.ToResource || reference.Path.KeyAt(0) != "Resources" {
			continue
		}
		edge := graph.Edge{From: reference.Path.KeyAt(1), To: reference.Name}
		d := dependency{Edge: edge, pos: reference.Pos, always: true}
		for depth := len(reference.Path); depth > 2 && len(branches) > 0; depth-- {
			if undecided, isBranch := branches[reference.Path[:depth].String()]; isBranch {
				d.always = false
				d.undecided = d.undecided || undecided
			}
		}
		r.dependencies = append(r.dependencies, d)
	}
}

func (r *resources) addDependsOn() {
	for _, id := range r.ids {
		for _, entry := range dependsOn(r.byID[id]) {
			condition := r.byID[entry.Text].Get("Condition").Scalar()
			always := condition == "" || condition == r.byID[id].Get("Condition").Scalar()
			edge := graph.Edge{From: id, To: entry.Text}
			r.dependencies = append(r.dependencies, dependency{
				Edge:     edge,
				pos:      entry.Pos,
				declared: true,
				always:   always,
			})
		}
	}
}

func dependsOn(resource *cfn.Node) []*cfn.Node {
	entries := resource.Get("DependsOn")
	if entries.IsScalar() {
		return []*cfn.Node{entries}
	}
	return entries.Elements()
}

// order returns the graph of all dependencies. Two that never deploy together may seem to form a
// cycle, so undecided ones are given up before that is an error; the string then names the cycle.
func (r *resources) order() (g *graph.Graph, possibleCycle string, err error) {
	if g, err = graph.New(r.ids, r.edges(func(dependency) bool { return true })); err == nil {
		return g, "", nil
	}
	possibleCycle = err.Error()
	r.dependencies = slices.DeleteFunc(r.dependencies, func(d dependency) bool { return d.undecided })
	g, err = graph.New(r.ids, r.edges(func(dependency) bool { return true }))
	if cycle, ok := errors.AsType[*graph.CycleError](err); ok {
		first := graph.Edge{From: cycle.Nodes[0], To: cycle.Nodes[1%len(cycle.Nodes)]}
		at := r.dependencies[slices.IndexFunc(r.dependencies, func(d dependency) bool { return d.Edge == first })].pos
		const format = "resources wait for each other in a cycle, which CloudFormation refuses: %v"
		err = diag.InFile(r.File, diag.Errorf(at, format, cycle))
	}
	return g, possibleCycle, err
}

func (r *resources) edges(keep func(dependency) bool) (edges []graph.Edge) {
	for _, d := range r.dependencies {
		if keep(d) {
			edges = append(edges, d.Edge)
		}
	}
	return edges
}

// subgraph returns the graph of some of the dependencies, once order has succeeded.
func (r *resources) subgraph(keep func(dependency) bool) *graph.Graph {
	g, _ := graph.New(r.ids, r.edges(keep)) // fewer edges make no cycle
	return g
}
