package input

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

const stackTags = "the stack's tags"

// IsStackTags reports whether a symbol stands for the tags of a Hook event's stack.
func IsStackTags(symbol *cfn.Symbol) bool { return symbol.Key == stackTags }

// rootTags returns, as a mapping, the first of some sets of tags that was given.
func (b *builder) rootTags(given ...map[string]string) *cfn.Node {
	r := &b.request
	at := slices.IndexFunc(given, func(tags map[string]string) bool { return tags != nil })
	tags := cfn.NewMap(cfn.Pos{})
	switch {
	case b.scope.Target == eval.TargetCloudControl: // there is no stack
	case at >= 0:
		for _, key := range slices.Sorted(maps.Keys(given[at])) {
			value := withRemovedUnknown(r, text(given[at][key]))
			if r.Hook != nil && value.IsScalar() {
				value = shownValue("the stack's tag "+key, value.Text, nil)
			}
			tags.Fields = append(tags.Fields, cfn.Field{Key: key, Value: value})
		}
	case r.Hook != nil && r.Hook.TagsUnknown:
		return unknownMap(&cfn.Symbol{Key: stackTags, Name: stackTags})
	case r.Redacted: // no rule asked for them, so the record lacks them
		return unknownMap(&cfn.Symbol{Key: stackTags, Name: stackTags + ", which the record lacks", Removed: true})
	}
	return tags
}

func unknownMap(symbol *cfn.Symbol) *cfn.Node {
	node := cfn.NewSymbolText(symbol, nil, cfn.Pos{})
	node.Symbolic.Type = cfn.Map
	return node
}

// addDetails gives a Unit its stack's tags and place in the organization. If the deployed tags are not known, they are
// taken to be the same.
func (b *builder) addDetails(unit *Unit, in *Input) {
	next, previous := b.request.Template.Tags, b.request.Previous.Tags
	details := b.membership(unit.Scope.Account)
	unit.setDetails(details.With("Tags", inheritedTags(in.Root, unit.Stack.Path, b.rootTags(next, previous))))
	if unit.Deployed != nil {
		tags := inheritedTags(in.Previous, unit.Stack.Path, b.rootTags(previous, next))
		unit.Deployed.setDetails(details.With("Tags", tags))
	}
}

func (v *Version) setDetails(details *cfn.Node) {
	v.Document.Facts.StackDetails = details
	if v.Authored != nil {
		v.Authored.Facts.StackDetails = details
	}
	if v.Made != nil {
		v.Made.Document.Facts.StackDetails = details
	}
}

// inheritedTags adds to the root's tags those of each resource on the way to a nested stack.
func inheritedTags(root *stack.Stack, path []string, tags *cfn.Node) *cfn.Node {
	for i, id := range path {
		resource := nearestStack(root, path[:i]).Root.Get("Resources").Get(id)
		for resource.IsChoice() { // the nested stack is judged as if it exists
			resource = cmp.Or(resource.Symbolic.Options...)
		}
		tags = withTags(tags, resource.Get("Properties").Get("Tags"))
	}
	return tags
}

// withTags lays a list of Key and Value over a mapping of tags.
func withTags(tags, list *cfn.Node) *cfn.Node {
	hasUnknownKey := func(tag *cfn.Node) bool { return tag.Is(cfn.Unknown) || tag.Get("Key").Is(cfn.Unknown) }
	switch {
	case tags.Is(cfn.Unknown):
		return tags
	case list.Is(cfn.Unknown) || slices.ContainsFunc(list.Elements(), hasUnknownKey):
		return unknownMap(cfn.Derive("tags", list))
	}
	for _, tag := range list.Elements() {
		if key := tag.Get("Key").Scalar(); key != "" {
			tags = tags.With(key, cmp.Or(tag.Get("Value"), text("")))
		}
	}
	return tags
}

// adoptTags takes the tags that a saved change set lists. One that lists none leaves the stack's as they are.
func (b *builder) adoptTags(list *cfn.Node) {
	if len(list.Elements()) == 0 {
		return
	}
	b.request.Template.Tags = map[string]string{}
	for _, tag := range list.Items {
		b.request.Template.Tags[tag.Get("Key").Scalar()] = tag.Get("Value").Scalar()
	}
}
