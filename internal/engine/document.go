package engine

import (
	"maps"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/network"
)

// Document is what policies see, indexed by resource.
type Document struct {
	Root      *cfn.Node
	Facts     Facts
	resources []cfn.Field
	byID      map[string]int
	byType    map[string][]int
	links     func() *links
	batches   Cache[*Batch]
	// Access answers questions about the policies of the resources.
	Access func() *access.Stack
	// Network answers questions about what the internet can reach.
	Network func() *network.Stack
}

// NewDocument indexes root.
func NewDocument(root *cfn.Node) *Document {
	resources := root.Get("Resources").Entries()
	d := &Document{
		Root:      root,
		resources: resources,
		byID:      make(map[string]int, len(resources)),
		byType:    map[string][]int{},
	}
	for i, resource := range resources {
		d.byID[resource.Key] = i
		kind := typeOf(resource.Value)
		d.byType[kind] = append(d.byType[kind], i)
	}
	d.links = sync.OnceValue(d.findLinks)
	d.Access = sync.OnceValue(func() *access.Stack {
		facts := &d.Facts
		template := access.Template{
			Resources: root.Get("Resources"), Identity: facts.Stack, IDPrefix: facts.IDPrefix, Changed: facts.Changed,
		}
		return access.NewStack(template, facts.Previous)
	})
	d.Network = sync.OnceValue(func() *network.Stack {
		resources := root.Get("Resources")
		return network.NewStack(network.Template{
			Resources: resources, IDPrefix: d.Facts.IDPrefix, IsPartial: d.Facts.IsPartial,
		})
	})
	return d
}

// written is WhereItExists, and also gives a resource that is left to a macro as it is written.
func written(resource *cfn.Node) *cfn.Node {
	if resource.Is(cfn.Unknown) {
		return resource.Symbolic.Written
	}
	return resource
}

func typeOf(resource *cfn.Node) string { return written(resource).Get("Type").Scalar() }

// Resource returns the resource with the given logical ID, or nil.
func (d *Document) Resource(id string) *cfn.Node {
	if i, ok := d.byID[id]; ok {
		return written(d.resources[i].Value)
	}
	return nil
}

// Type returns the type of the resource with the given logical ID, or "".
func (d *Document) Type(id string) string { return typeOf(d.Resource(id)) }

// Types returns the types of the resources, sorted.
func (d *Document) Types() []string { return slices.Sorted(maps.Keys(d.byType)) }

// TypesWithRemoved is Types with those that only the changes name.
func (d *Document) TypesWithRemoved() []string {
	types := d.Types()
	for _, change := range d.changes() {
		types = append(types, Change{written(change)}.Type())
	}
	slices.Sort(types)
	return slices.Compact(types)
}

// Concerns reports whether a Check with these Reads could have anything to say.
func (d *Document) Concerns(reads *Reads) bool {
	if reads.EachChange {
		return len(d.changes()) > 0
	}
	return len(reads.Needs) == 0 || slices.ContainsFunc(reads.Needs, func(name string) bool {
		return d.byType[name] != nil || d.Root.Field(name) != nil
	})
}

// ResourcesOf returns the resources of some types, in the order written. One under an undecided condition is a choice.
func (d *Document) ResourcesOf(types Names) []cfn.Field {
	var resources []cfn.Field
	for _, index := range d.ofTypes(types) {
		resources = append(resources, d.resources[index])
	}
	return resources
}

// ofTypes returns the indices of the matching resources, in the order written.
func (d *Document) ofTypes(types Names) []int {
	var indices []int
	if types.All {
		for i := range d.resources {
			indices = append(indices, i)
		}
		return indices
	}
	for _, kind := range types.List {
		indices = append(indices, d.byType[kind]...)
	}
	slices.Sort(indices)
	return indices
}
