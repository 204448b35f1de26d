package schema

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// maxShapes stops a schema whose merged branches multiply without end.
const maxShapes = 100_000

// Compile converts a resource provider schema, in the registry's JSON format.
//
// It reads two keys beyond that format: "attributeProperties" lists pointers to
// the properties that Fn::GetAtt can read although they are not read-only, and
// "stateful" is true for a type that stores data.
func Compile(data []byte) (*Resource, error) {
	var header struct {
		TypeName            string   `json:"typeName"`
		PrimaryIdentifier   []string `json:"primaryIdentifier"`
		ReadOnlyProperties  []string `json:"readOnlyProperties"`
		WriteOnlyProperties []string `json:"writeOnlyProperties"`
		AttributeProperties []string `json:"attributeProperties"`
		updateHeader
	}
	var root definition
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, fmt.Errorf("parse schema: %w", err)
	}
	if header.TypeName == "" {
		return nil, errors.New("parse schema: no typeName")
	}
	if err := json.Unmarshal(data, &root); err != nil {
		return nil, fmt.Errorf("parse schema of %s: %w", header.TypeName, err)
	}

	var paths pathTree
	paths.mark(header.ReadOnlyProperties, readOnly)
	paths.mark(header.WriteOnlyProperties, writeOnly)
	paths.mark(header.AttributeProperties, attribute)

	c := compiler{root: &root, shapes: map[shapeKey]*Shape{}}
	r := &Resource{Type: header.TypeName, Properties: c.shape([]*definition{&root}, &paths, 0)}
	if c.err != nil {
		return nil, fmt.Errorf("compile schema of %s: %w", header.TypeName, c.err)
	}
	for _, pointer := range header.PrimaryIdentifier {
		r.Identifier = append(r.Identifier, strings.Join(propertyPath(pointer), "."))
	}
	r.declared = header.declared()
	return r, nil
}

type compiler struct {
	root   *definition
	shapes map[shapeKey]*Shape
	err    error
}

// shapeKey holds all that decides a Shape. Two uses of a definition share a
// Shape only where they also have the same flags, at and below them.
type shapeKey struct {
	definitions string
	paths       *pathTree
	flags       flags
}

// shape merges the definitions that apply to one property path.
func (c *compiler) shape(definitions []*definition, paths *pathTree, inherited flags) *Shape {
	var parts []*definition
	for _, d := range definitions {
		parts = c.expand(parts, d)
	}
	if len(parts) == 0 || c.err != nil {
		return nil
	}
	if paths != nil {
		inherited |= paths.flags
	}
	key := shapeKey{identity(parts), paths, inherited}
	if s, ok := c.shapes[key]; ok {
		return s
	}
	if len(c.shapes) == maxShapes {
		c.err = fmt.Errorf("more than %d distinct shapes", maxShapes)
		return nil
	}
	s := merged(parts)
	s.flags |= inherited
	if len(s.enum) > 0 && !slices.ContainsFunc(definitions, func(d *definition) bool { return !c.isClosed(d, 0) }) {
		s.flags |= closed
	}
	c.shapes[key] = s // before its children, which may lead back to it

	var items, others []*definition
	fields := map[string][]*definition{}
	for _, d := range parts {
		items = append(items, d.Items)
		others = append(others, d.AdditionalProperties)
		for _, pattern := range slices.Sorted(maps.Keys(d.PatternProperties)) {
			others = append(others, d.PatternProperties[pattern])
		}
		for name, field := range d.Properties {
			fields[name] = append(fields[name], field)
		}
	}
	s.names = slices.Sorted(maps.Keys(fields))
	for _, name := range s.names {
		s.fields = append(s.fields, c.shape(fields[name], paths.field(name), inherited))
	}
	s.other = c.shape(others, paths.field("*"), inherited)
	s.item = c.shape(items, paths.item(), inherited)
	return s
}

// merged returns a Shape, as yet without children, that admits every part.
func merged(parts []*definition) *Shape {
	s := &Shape{}
	var kinds []Kind
	for _, d := range parts {
		kind, stated := d.kind()
		if stated {
			kinds = append(kinds, kind)
		}
		if d.isDocument() {
			s.flags |= document
		}
		if d.InsertionOrder != nil && !*d.InsertionOrder {
			s.flags |= unordered
		}
		if d.EnumCaseInsensitive != nil {
			s.flags |= anyCase
		}
		if d.AdditionalProperties != nil && d.AdditionalProperties.isTrue {
			s.flags |= open
		}
		s.enum = append(s.enum, d.enum()...)
	}
	s.kind = mergeKinds(kinds)
	slices.Sort(s.enum)
	s.enum = slices.Compact(s.enum)
	return s
}

// isClosed reports whether a definition lists every string that it allows.
func (c *compiler) isClosed(d *definition, depth int) bool {
	const deepest = 8 // definitions may refer to each other in a circle
	if d == nil || d.boolean || len(d.enum()) > 0 || depth > deepest {
		return depth <= deepest
	}
	is := func(part *definition) bool { return c.isClosed(part, depth+1) }
	isNot := func(part *definition) bool { return !is(part) }
	branches := slices.Concat(d.AnyOf, d.OneOf)
	return d.Ref != "" && is(c.resolve(d.Ref)) || slices.ContainsFunc(d.AllOf, is) ||
		len(branches) > 0 && !slices.ContainsFunc(branches, isNot)
}

// expand adds d to parts, with all that it refers to or branches into.
func (c *compiler) expand(parts []*definition, d *definition) []*definition {
	if d == nil || d.boolean || slices.Contains(parts, d) {
		return parts
	}
	parts = append(parts, d)
	if d.Ref != "" {
		parts = c.expand(parts, c.resolve(d.Ref))
	}
	for _, branch := range slices.Concat(d.AllOf, d.AnyOf, d.OneOf) {
		parts = c.expand(parts, branch)
	}
	return parts
}

func (c *compiler) resolve(ref string) *definition {
	var d *definition
	if name, ok := strings.CutPrefix(ref, "#/definitions/"); ok {
		d = c.root.Definitions[name]
	} else if name, ok := strings.CutPrefix(ref, "#/properties/"); ok {
		d = c.root.Properties[name]
	}
	if d == nil && c.err == nil {
		c.err = fmt.Errorf("$ref %q names no definition or property", ref)
	}
	return d
}

// identity names a list of definitions, leaving out those that are a bare
// $ref so that every use of a definition gets the same name.
func identity(parts []*definition) string {
	var name []byte
	for _, d := range parts {
		_, statesKind := d.kind()
		addsToRef := statesKind || d.AdditionalProperties != nil || d.InsertionOrder != nil || len(d.enum()) > 0
		if d.Ref == "" || addsToRef {
			name = fmt.Appendf(name, "%p", d)
		}
	}
	return string(name)
}
