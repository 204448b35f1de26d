package schema

import (
	"slices"
	"strings"
)

// Kind is the type a value has once CloudFormation has read it.
type Kind uint8

// The kinds. Any means that the schema names no single type, so a value is
// left as it was written.
const (
	Any Kind = iota
	String
	Integer
	Number
	Boolean
	List
	Object
)

func (k Kind) String() string {
	return [...]string{"any", "string", "integer", "number", "boolean", "list", "object"}[k]
}

type flags uint8

const (
	writeOnly flags = 1 << iota
	readOnly
	attribute // can be set, and read back with Fn::GetAtt
	document
	unordered
	closed  // has no value but those of its enum
	anyCase // takes those in any case
	open    // has fields besides those that it lists
)

// Shape describes the value at one property path. A nil Shape describes a
// value that nothing is known about. Shapes may form cycles.
type Shape struct {
	kind   Kind
	flags  flags
	enum   []string // sorted
	names  []string // sorted
	fields []*Shape // parallel to names
	other  *Shape   // of fields not in names
	item   *Shape
}

// Kind returns the type of the value.
func (s *Shape) Kind() Kind {
	if s == nil {
		return Any
	}
	return s.kind
}

// Field returns the shape of an object's field. A name the schema does not
// list gets the shape of its pattern or additional properties, if it has one,
// whether or not the name matches the pattern.
func (s *Shape) Field(name string) *Shape {
	if s == nil {
		return nil
	}
	if i, ok := slices.BinarySearch(s.names, name); ok {
		return s.fields[i]
	}
	return s.other
}

// Fields returns the field names that the schema lists, sorted.
func (s *Shape) Fields() []string {
	if s == nil {
		return nil
	}
	return slices.Clone(s.names)
}

// Lists reports whether the schema itself names a field, as it does not the keys of a user's own map.
func (s *Shape) Lists(name string) bool {
	if s == nil {
		return false
	}
	_, isListed := slices.BinarySearch(s.names, name)
	return isListed
}

// Item returns the shape of a list's items.
func (s *Shape) Item() *Shape {
	if s == nil {
		return nil
	}
	return s.item
}

// WriteOnly reports whether the value is, or lies inside, a property that AWS
// never reads back. Secrets are among these, and so is much that is not secret.
func (s *Shape) WriteOnly() bool { return s.has(writeOnly) }

// ReadOnly reports whether the value is, or lies inside, a property that only
// AWS sets.
func (s *Shape) ReadOnly() bool { return s.has(readOnly) }

// IsDocument reports whether the value is an object that may also be given as
// JSON text, as an IAM policy may. Its Kind is Any.
func (s *Shape) IsDocument() bool { return s.has(document) }

// IsUnordered reports whether the value is a list whose order means nothing.
func (s *Shape) IsUnordered() bool { return s.has(unordered) }

// IsEnum reports whether value is one of the strings the schema lists here.
func (s *Shape) IsEnum(value string) bool {
	if s == nil {
		return false
	}
	_, ok := slices.BinarySearch(s.enum, value)
	return ok
}

// Allowed returns the strings that the value may be, or nil if it may be others too.
func (s *Shape) Allowed() []string {
	if !s.has(closed) {
		return nil
	}
	return slices.Clone(s.enum)
}

// Allows reports whether a string may be the value, as far as the schema's enum goes.
func (s *Shape) Allows(value string) bool {
	isAlike := func(each string) bool { return strings.EqualFold(each, value) }
	return !s.has(closed) || s.IsEnum(value) || s.has(anyCase) && slices.ContainsFunc(s.enum, isAlike)
}

// IsOpen reports whether an object may have fields that the schema does not list.
func (s *Shape) IsOpen() bool { return s == nil || s.has(open) || len(s.names) == 0 || s.other != nil }

func (s *Shape) has(f flags) bool { return s != nil && s.flags&f != 0 }
