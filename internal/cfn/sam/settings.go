package sam

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// source is the SAM resource from which others are generated.
type source struct {
	*expander
	id, kind string
	resource *cfn.Node
	// isImplicit is set for what SAM adds on behalf of several resources.
	isImplicit bool
	// owner is set when the user wrote another logical ID than id, as for an entry of Connectors.
	owner string
	// propagated holds the tags that PropagateTags gives to generated resources.
	propagated *cfn.Field
}

// authoredID returns the logical ID that the user wrote, or "".
func (s *source) authoredID() string {
	if s.isImplicit {
		return ""
	}
	return cmp.Or(s.owner, s.id)
}

// settings is a mapping that SAM reads: the properties of a resource or an event, or a part of them.
// A key that nothing asks for becomes a Gap, so a setting that is new in SAM cannot be overlooked.
type settings struct {
	*source
	// name reads like "the SQS event Jobs of Worker".
	name string
	// pos is the position of whatever is generated from the settings as a whole.
	pos  cfn.Pos
	node *cfn.Node
	// isUnreadable is set when a function, say, stands in the mapping's place. It may hold any setting.
	isUnreadable bool
	// affects lists the types that the settings can create or change. Nil means any.
	affects []string
	asked   map[string]bool
}

// open returns the properties of a SAM resource.
func (x *expander) open(resource cfn.Field, kind string) *settings {
	from := &source{expander: x, id: resource.Key, kind: kind, resource: resource.Value}
	if isLeftToMacro(resource.Value) {
		x.addGap(resource.Key, resource.Pos, resource.Key+", which a macro rewrites", nil)
	}
	return from.read(resource.Key, resource.Pos, resource.Value.Get("Properties"), nil)
}

func (s *source) read(name string, pos cfn.Pos, node *cfn.Node, affects []string) *settings {
	opened := &settings{source: s, name: name, pos: pos, affects: affects, asked: map[string]bool{}}
	if isMapping(node) {
		opened.node = node
	} else if !node.IsAbsent() {
		opened.isUnreadable = true
		s.addGap(s.authoredID(), node.Pos, name+", which is not written as a mapping", affects)
	}
	s.opened = append(s.opened, opened)
	return opened
}

// section returns the settings under a key, whose node is nil if there are none to read.
func (s *settings) section(key string, affects ...string) *settings {
	if affects == nil {
		affects = s.affects
	}
	pos := s.pos
	field := s.field(key)
	if field != nil {
		pos = field.Pos
	}
	return s.read("the "+key+" of "+s.name, pos, s.get(key), affects)
}

// field returns a setting with the position of its key, or nil if it is absent or null.
func (s *settings) field(key string) *cfn.Field {
	field := s.node.Field(key)
	if field == nil {
		return nil
	}
	s.asked[key] = true
	if field.Value.Is(cfn.Null) {
		return nil
	}
	return field
}

func (s *settings) get(key string) *cfn.Node { return build(s.field(key), s.pos) }

// nonEmpty is get for a setting that SAM ignores when it is empty.
func (s *settings) nonEmpty(key string) *cfn.Node { return present(s.get(key)) }

// pick returns the settings that pass through under their own names.
func (s *settings) pick(keys ...string) object {
	picked := object{}
	for _, key := range keys {
		field := s.field(key)
		if field != nil {
			picked[key] = field
		}
	}
	return picked
}

// pickSet is pick for settings that SAM drops when they are empty.
func (s *settings) pickSet(keys ...string) object {
	return s.pick(slices.DeleteFunc(keys, func(key string) bool { return !isSet(s.get(key)) })...)
}

// accept marks settings that have no effect beyond those already produced or left unknown.
func (s *settings) accept(keys ...string) {
	for _, key := range keys {
		s.asked[key] = true
	}
}

// required returns a setting without which SAM refuses the template.
func (s *settings) required(key string) *cfn.Field {
	field := s.field(key)
	if field == nil && !s.isUnreadable {
		s.refuseAt(s.pos, "has no %s", key)
	}
	return field
}

// literal returns a setting on whose value SAM decides something. To SAM a function is just some other
// value, unless AWS::LanguageExtensions has evaluated it. If its result is not known, that is a Gap.
func (s *settings) literal(key string, affects ...string) *cfn.Node {
	return s.gapIfUnknown(key, s.received(s.get(key)), affects)
}

// substituted is literal for a setting in which SAM itself fills in a parameter.
func (s *settings) substituted(key string, affects ...string) *cfn.Node {
	written := s.get(key)
	if intrinsic.Name(written) == intrinsic.Ref {
		return s.gapIfUnknown(key, s.evaluate(written), affects)
	}
	return s.literal(key, affects...)
}

func (s *settings) gapIfUnknown(key string, value *cfn.Node, affects []string) *cfn.Node {
	if value.Is(cfn.Unknown) || isLeftToMacro(value) {
		s.skip(key, s.field(key).Pos, affects...)
	}
	return value
}

// refuseAt reports an error with a message that goes on from the name of the settings.
func (s *settings) refuseAt(pos cfn.Pos, format string, args ...any) {
	s.refuse(s.authoredID(), pos, "%s %s", s.name, fmt.Sprintf(format, args...))
}

// build returns a generated value at the position of the settings.
func (s *settings) build(value any) *cfn.Node { return build(value, s.pos) }

// positionedAt returns the settings with the position of one of them, for what that one causes.
func (s *settings) positionedAt(key string) *settings {
	moved := *s
	field := s.field(key)
	if field != nil {
		moved.pos = field.Pos
	}
	return &moved
}

// standingFor returns the settings as those of a resource with another logical ID and other attributes.
func (s *settings) standingFor(id string, attributes object) *settings {
	moved := *s
	moved.source = &source{
		expander: s.expander, id: id, kind: s.kind, resource: s.build(attributes), owner: s.authoredID(),
	}
	return &moved
}

// each visits the entries of a mapping whose keys are the user's own names.
func (s *settings) each(visit func(name string, entry *settings)) {
	if isLeftToMacro(s.node) {
		return // every key is unread, and so a Gap
	}
	for _, field := range s.node.Entries() {
		s.accept(field.Key)
		visit(field.Key, s.read("the entry "+field.Key+" of "+s.name, field.Pos, field.Value, s.affects))
	}
}

// eachEntry is each for the mapping under a key.
func (s *settings) eachEntry(key string, visit func(name string, entry *settings)) {
	s.section(key).each(visit)
}
