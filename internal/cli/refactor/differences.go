package refactor

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
)

const separateUpdate = "deploy that as an update of its own, before or after the move"

// difference returns how a resource would change in going from one location to another, or nil.
func (c *comparison) difference(source, destination Location) *change.Change {
	schemas := c.after.byName[destination.Stack].template.Inputs.Schemas
	return change.PredictResource(destination.Resource, c.before.resource(source), c.after.resource(destination),
		schemas)
}

func (c *comparison) checkDifferences(bound map[Move]Obstacle) {
	for _, at := range c.after.locations() {
		source := origin(at, c.origins)
		// One that reads its stack's name differs for that reason, which is an obstacle of its own.
		_, isBound := bound[Move{source, at, c.after.typeOf(at)}]
		if c.before.resources[source] != nil && !isBound {
			c.checkUnchanged(source, at)
		}
	}
	added := map[outline][]Location{}
	for _, at := range c.added {
		key := c.after.outline(at)
		added[key] = append(added[key], at)
	}
	twins := map[Location]bool{}
	for _, at := range c.gone {
		var candidates []string
		for _, other := range added[c.before.outline(at)] {
			if len(candidates) < maxListed && c.difference(at, other) == nil {
				candidates = append(candidates, other.String())
				twins[other] = true
			}
		}
		o := c.before.unpaired(at, Deleted, " is deleted")
		if len(candidates) > 0 {
			o.Certain = false
			names := strings.Join(candidates, " or ")
			o.Message = at.String() + " may have become " + names + ", but identical resources cannot be told apart"
			o.Fix = "keep their logical IDs in a move, and rename one at a time"
		}
		c.add(o)
	}
	for _, at := range c.added {
		if !twins[at] {
			c.add(c.after.unpaired(at, Created, " is created"))
		}
	}
}

// outline is the same for resources that have no difference, so that only those which share one need be compared.
type outline struct {
	kind    string
	scalars uint64
}

func (s *side) outline(at Location) outline {
	return outline{s.typeOf(at), sumOfScalars(s.resource(at).Get("Properties"))}
}

// sumOfScalars is a hash of the known values within a node, whatever their order.
func sumOfScalars(node *cfn.Node) (sum uint64) {
	if node.IsScalar() {
		return cfn.Hash(node)
	}
	for _, item := range node.Elements() {
		sum += sumOfScalars(item)
	}
	for _, field := range node.Entries() {
		sum += sumOfScalars(field.Value)
	}
	return sum
}

func (s *side) unpaired(at Location, limit Limit, fate string) Obstacle {
	return Obstacle{
		Limit:    limit,
		Certain:  !s.resources[at].IsChoice(),
		Position: s.position(at),
		Message:  at.String() + fate,
		Fix:      separateUpdate,
	}
}

const maxListed = 5

func (c *comparison) checkUnchanged(source, destination Location) {
	o := Obstacle{Limit: Changed, Position: c.after.position(destination), Fix: separateUpdate}
	var waitsFor []*cfn.Symbol
	subject := "its configuration"
	before := c.before.resources[source]
	after := c.after.resources[destination]
	d := c.difference(source, destination)
	switch {
	case d != nil:
		o.Certain = d.Chance == change.Certain
		waitsFor = d.WaitsFor
		subject = c.mask(changedPaths(d))
		o.Pos = d.Details[0].Pos
	case !cfn.Same(guard(before), guard(after)):
		waitsFor = cfn.AddSymbols(guard(before).Symbols(), guard(after).Symbols()...)
		subject = "its Condition"
	case source.Stack != destination.Stack:
		// The comparison takes parameters of one name to be equal, which holds only within a stack.
		waitsFor = ownInputs(after, before)
		if len(waitsFor) == 0 {
			return
		}
	default:
		return
	}
	o.Message = fmt.Sprintf("%s changes in %s", source, subject)
	if !o.Certain {
		var reason string
		reason, o.Fix = c.describe(waitsFor)
		o.Message = fmt.Sprintf("%s may change in %s, depending on %s", source, subject, reason)
	}
	c.add(o)
}

func changedPaths(d *change.Change) string {
	var paths []string
	for _, detail := range d.Details {
		if detail.Chance == d.Chance {
			paths = append(paths, detail.Path.String())
		}
	}
	if len(paths) > maxListed {
		paths = append(paths[:maxListed], fmt.Sprintf("and %d more", len(paths)-maxListed))
	}
	return strings.Join(paths, ", ")
}

// guard returns a resource's undecided condition, or nil.
func guard(resource *cfn.Node) *cfn.Node {
	if resource.IsChoice() {
		return resource.Symbolic.When
	}
	return nil
}

// ownInputs lists the values that someone could supply, and that only one of two resources waits for.
func ownInputs(resource, other *cfn.Node) []*cfn.Symbol {
	shared := other.Symbols()
	return slices.DeleteFunc(resource.Symbols(), func(symbol *cfn.Symbol) bool {
		isSame := func(same *cfn.Symbol) bool { return same.Key == symbol.Key }
		return symbol.Supply == nil || slices.ContainsFunc(shared, isSame)
	})
}
