package schema

import (
	_ "embed"
	"sync"
)

// Failures says which updates of one type cannot succeed.
type Failures struct {
	Constraints []Constraint `yaml:"constraints"`
	Unique      []Unique     `yaml:"unique"`
	// Reusable is set when a new resource can take the primary identifier of an old one.
	Reusable bool `yaml:"reusable"`
}

// Constraint is a kind of edit that a service refuses to make in place.
type Constraint struct {
	Kind ConstraintKind `yaml:"kind"`
	// Paths are dotted, with no step for a list's items.
	Paths []string `yaml:"paths"`
	// Defaults gives, by path, what leaving out a value means.
	Defaults map[string]string `yaml:"defaults"`
	// Values are read by the Kind.
	Values []string `yaml:"values"`
	// Unless lifts the constraint from a resource that has one of these settings.
	Unless Settings `yaml:"unless"`
	// Caveat says why the failure is only likely.
	Caveat string `yaml:"caveat"`
	Source string `yaml:"source"`
}

// ConstraintKind says which edits a Constraint refuses.
type ConstraintKind string

// The kinds of Constraint.
const (
	// Immutable values cannot be added, edited or removed.
	Immutable ConstraintKind = "immutable"
	// Fixed values cannot be edited, though they can come and go, alone or with the list item that holds them.
	Fixed ConstraintKind = "fixed"
	// AppendOnly lists lose no item, except those whose Name is among the Values.
	AppendOnly ConstraintKind = "appendOnly"
	// OneAtATime lists gain or lose at most one item in an update.
	OneAtATime ConstraintKind = "oneAtATime"
	// GrowsOnly numbers cannot be lowered.
	GrowsOnly ConstraintKind = "growsOnly"
	// OneWay values move only forwards through the Values.
	OneWay ConstraintKind = "oneWay"
	// NoDowngrade versions cannot be lowered while the Engine stays.
	NoDowngrade ConstraintKind = "noDowngrade"
	// SameMajor versions keep their major version. It has two numbers for the engines among the Values.
	SameMajor ConstraintKind = "sameMajor"
	// NextMinor versions move by one minor version in an update.
	NextMinor ConstraintKind = "nextMinor"
	// Alone values cannot change in the same update as one of the properties among the Values.
	Alone ConstraintKind = "alone"
)

// Unique is something that two resources cannot hold at once: a name, a DNS record, an address range.
type Unique struct {
	// Key lists the dotted paths of the values that make it up. A resource that lacks the first holds nothing.
	Key []string `yaml:"key"`
	// Within lists the properties that say where it must be unique, if not in the whole Region.
	Within []string `yaml:"within"`
	// Each names a list of which every item has a Key.
	Each string `yaml:"each"`
	// As says how two keys are compared, if not for equality.
	As Comparison `yaml:"as"`
	// SharedWith is another type whose resources compete for the same keys.
	SharedWith string `yaml:"sharedWith"`
	// Unless lists properties with any of which a resource holds nothing.
	Unless []string `yaml:"unless"`
	// FreedBy is a custom resource that deletes the old holder beforehand.
	FreedBy string `yaml:"freedBy"`
	Source  string `yaml:"source"`
}

// Comparison is a way in which keys that are not equal can still conflict.
type Comparison string

// The comparisons.
const (
	// AddressRange keys conflict if they overlap.
	AddressRange Comparison = "range"
	// AnyItem keys are lists, which conflict if they share an item.
	AnyItem Comparison = "items"
	// DNSRecord keys are a name, a type and a set identifier. A CNAME shares its name with no other type.
	DNSRecord Comparison = "record"
)

//go:embed failures.yaml
var failuresText string

var failures = sync.OnceValue(func() map[string]Failures {
	return decodeByType[Failures]("failures.yaml", failuresText)
})

// FailuresOf returns what is known to fail in the updates of one of AWS's types.
func FailuresOf(typeName string) Failures { return failures()[typeName] }
