package sam

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// readGlobals returns the shared properties by type.
func (x *expander) readGlobals(section *cfn.Node) map[string]*cfn.Node {
	globals := map[string]*cfn.Node{}
	for _, field := range section.Entries() {
		switch {
		case intrinsic.IsName(field.Key):
			x.addGap("", field.Pos, "the "+field.Key+" of Globals", nil)
		case field.Value.Is(cfn.Map):
			globals[field.Key] = x.applyExtensions(field.Value)
		default:
			x.refuse("", field.Pos, "Globals.%s is not a mapping", field.Key)
		}
	}
	return globals
}

// inherit returns the resource with the shared properties merged into its own.
func (x *expander) inherit(resource, shared *cfn.Node) *cfn.Node {
	own := x.applyExtensions(resource.Get("Properties"))
	if own.Is(cfn.Null) {
		own = nil
	}
	ignored := map[string]bool{}
	for _, name := range resource.Get("IgnoreGlobals").Texts() {
		ignored[name] = true
	}
	if shared != nil {
		shared = shared.Rebuild(func(name string, value *cfn.Node) *cfn.Node {
			// A function has one architecture, so that list alone is replaced rather than extended.
			if ignored["*"] || ignored[name] || name == "Architectures" && own.Get(name) != nil {
				return nil
			}
			return value
		})
	}
	merged := x.merge(shared, own, parse.MaxDepth)
	x.countNodes(merged)
	return resource.With("Properties", merged)
}

// merge follows the rules of Globals down to the given depth: mappings merge, lists are joined,
// and anything else, a function included, is replaced by the resource's own value.
func (x *expander) merge(shared, own *cfn.Node, depth int) *cfn.Node {
	switch {
	case own == nil:
		return shared
	case shared == nil || depth == 0:
		return own
	}
	first, second := x.receivedList(shared), x.receivedList(own)
	switch {
	case first.Is(cfn.List) && second.Is(cfn.List):
		return cfn.NewList(own.Pos, slices.Concat(first.Items, second.Items)...)
	case isMapping(shared) && isMapping(own):
		return x.mergeFields(shared, own, depth)
	case x.resolvesEarly && x.mayMerge(shared) && x.mayMerge(own):
		return unknown("the merge of Globals with a value that is not known", own.Pos, shared, own)
	default:
		return own
	}
}

// mayMerge reports whether a value is a list or a mapping, or an undecided choice of one.
func (x *expander) mayMerge(value *cfn.Node) bool {
	_, branches := ifParts(value)
	if branches != nil {
		return slices.ContainsFunc(branches, x.mayMerge)
	}
	return value.Is(cfn.List) || isMapping(value) || x.mayBecomeList(value)
}

func (x *expander) mergeFields(shared, own *cfn.Node, depth int) *cfn.Node {
	fields := slices.Clone(shared.Fields)
	index := make(map[string]int, len(fields))
	for i, field := range fields {
		index[field.Key] = i
	}
	for _, field := range own.Fields {
		i, isShared := index[field.Key]
		if isShared {
			field.Value = x.merge(fields[i].Value, field.Value, depth-1)
			fields[i] = field
		} else {
			fields = append(fields, field)
		}
	}
	return cfn.NewMap(own.Pos, fields...)
}
