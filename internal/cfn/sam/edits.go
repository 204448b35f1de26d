package sam

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// additions collects what events add to a bucket or a user pool that the template declares itself.
// It is applied once, so that many events on one resource cost no more than their number.
type additions struct {
	// by is the first event that asked for a change.
	by                             *settings
	notifications, tags, dependsOn list
	// retagged is set when PropagateTags reaches the bucket.
	retagged bool
	triggers object
}

// editOf returns the additions to the resource that a setting refers to, or nil if there is none.
func (s *settings) editOf(key string) *additions {
	written := s.required(key)
	id := intrinsic.RefName(s.get(key))
	if written == nil {
		return nil
	}
	if !s.written[id].Is(cfn.Map) {
		s.refuseAt(written.Value.Pos, "has a %s that is not a Ref to a resource of this template", key)
		return nil
	}
	if s.edits[id] == nil {
		s.edits[id] = &additions{by: s, triggers: object{}}
	}
	return s.edits[id]
}

func (e *additions) apply(resource *cfn.Node) *cfn.Node {
	if e == nil {
		return resource
	}
	s := e.by
	properties := resource.Get("Properties")
	changes := object{}
	if e.notifications != nil {
		written := properties.Get("NotificationConfiguration")
		configurations := s.appended(written.Get("LambdaConfigurations"), e.notifications)
		changes["NotificationConfiguration"] = s.extend(written, object{"LambdaConfigurations": configurations})
	}
	if e.retagged {
		changes["Tags"] = unknown("the tags that PropagateTags leaves on the bucket of "+s.name, s.pos, properties)
	} else if e.tags != nil {
		changes["Tags"] = s.appended(properties.Get("Tags"), e.tags)
	}
	if len(e.triggers) > 0 {
		changes["LambdaConfig"] = s.extend(properties.Get("LambdaConfig"), e.triggers)
	}
	if e.dependsOn != nil {
		written := cfn.NewList(s.pos, listed(resource.Get("DependsOn"))...)
		resource = resource.With("DependsOn", s.appended(written, e.dependsOn))
	}
	if properties.IsAbsent() {
		properties = cfn.NewMap(resource.Pos)
	}
	return resource.With("Properties", s.extend(properties, changes))
}

// appended returns a list with more items, or an unknown if it is not written as a list.
func (s *settings) appended(items *cfn.Node, more list) *cfn.Node {
	added := s.build(more)
	s.countNodes(added)
	condition, branches := ifParts(items)
	switch {
	case items.IsAbsent() || intrinsic.IsNoValue(items):
		return added
	case items.Is(cfn.List):
		return cfn.NewList(items.Pos, slices.Concat(items.Items, added.Items)...)
	case branches != nil && s.err == nil:
		return build(choose(condition, s.appended(branches[0], more), s.appended(branches[1], more)), items.Pos)
	default:
		return unknown("a list that SAM adds to for "+s.name, items.Pos, items)
	}
}

// extend returns a mapping with more entries, or an unknown if it is not written as a mapping.
func (s *settings) extend(mapping *cfn.Node, more object) *cfn.Node {
	if mapping != nil && !isMapping(mapping) {
		return unknown("a value that SAM adds to for "+s.name, mapping.Pos, mapping)
	}
	if mapping == nil {
		return s.build(more)
	}
	return s.merge(mapping, build(more, mapping.Pos), 1)
}
