package schema

import (
	"maps"
	"slices"
)

// Set holds a user's own resource types, by name. It may be nil.
type Set map[string]*Resource

// Properties returns the shape of a type's properties, or nil for a type that no one has described.
func (s Set) Properties(typeName string) *Shape {
	described := s.Lookup(typeName)
	if described != nil {
		return described.Properties
	}
	return nil
}

// Key is the same for two sets only if they describe the same.
func (s Set) Key() []byte {
	table, _ := EncodeTable(slices.Collect(maps.Values(s))) // it writes only to memory
	return table
}

// Lookup finds a type in the Set, and failing that among AWS's.
func (s Set) Lookup(typeName string) *Resource {
	described := s[typeName]
	if described != nil {
		return described
	}
	return Lookup(typeName)
}
