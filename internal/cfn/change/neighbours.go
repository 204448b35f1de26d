package change

import (
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// Neighbours is what the other stacks of one update mean for a stack. The zero value says that there are none.
type Neighbours struct {
	// Imports holds the changes in what they give.
	Imports map[ImportName]Handover
	// Failures holds, by Export.Key, what comes of their importing an export that changes.
	Failures map[string][]Failure
}

// ImportName names a value of another stack. Kind is stack.ToExport or stack.ToStackOutput.
type ImportName struct {
	Kind stack.ReferenceKind
	Name string
}

// Handover is a change in a value that one stack gives to others.
type Handover struct {
	Chance   Likelihood
	WaitsFor []*cfn.Symbol
	Cause    *Cause
	// IsLatent is set when the old and the new value may look the same to a reader, as generated ids do.
	IsLatent bool
}

// Predict is the package's Predict for a stack among these.
func (n Neighbours) Predict(before, after *stack.Stack, schemas schema.Set) Prediction {
	p := n.update(before, after, schemas).prediction()
	for i := range p.Exports {
		p.Exports[i].Failures = n.Failures[p.Exports[i].Key()]
	}
	return p
}

func (n Neighbours) update(before, after *stack.Stack, schemas schema.Set) *update {
	u := newUpdate(nil, nil, before, after, schemas)
	u.imports = n.Imports
	return u
}

// Gives returns the exports that the update of a named stack changes or takes away. It also returns each change in an
// export or an output, under the name by which other stacks import it.
func (n Neighbours) Gives(
	name string, before, after *stack.Stack, schemas schema.Set,
) ([]Export, map[ImportName]Handover) {
	u := n.update(before, after, schemas)
	handover := func(output string, d *Detail) Handover {
		text := "output " + output + " of stack " + name + " changes"
		cause := &Cause{Text: text, Position: d.Position, Next: d.Cause}
		isLatent := d.Before == d.After || !d.Before.IsScalar() || !d.After.IsScalar()
		return Handover{Chance: d.Chance, WaitsFor: d.WaitsFor, Cause: cause, IsLatent: isLatent}
	}
	given := map[ImportName]Handover{}
	for _, output := range u.before.Root.Get("Outputs").Entries() {
		if d := u.outputChange(output.Key, output.Key); d != nil && d.Chance > Possible {
			given[ImportName{stack.ToStackOutput, name + "/" + output.Key}] = handover(output.Key, d)
		}
	}
	exports := u.prediction().Exports
	for i := range exports {
		if export := &exports[i]; export.change != nil {
			given[ImportName{stack.ToExport, export.Name}] = handover(export.Key(), export.change)
		}
	}
	return exports, given
}

// importChange returns the change in what another stack gives.
func (u *update) importChange(name ImportName) upstreamChange {
	for u.parent != nil {
		u = u.parent
	}
	given := u.imports[name]
	return upstreamChange{chance: given.Chance, waitsFor: given.WaitsFor, cause: given.Cause, latent: given.IsLatent}
}

// ImportsOf lists what a tree of stacks reads of others.
func ImportsOf(root *stack.Stack) map[ImportName]bool {
	imports := map[ImportName]bool{}
	for _, each := range root.All() {
		for _, reference := range each.References {
			if reference.Kind == stack.ToExport || reference.Kind == stack.ToStackOutput {
				imports[ImportName{reference.Kind, reference.Name}] = true
			}
		}
	}
	return imports
}
