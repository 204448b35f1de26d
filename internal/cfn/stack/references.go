package stack

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Reference is one use of a name by a resource or an output.
type Reference struct {
	// Path leads from the root to the value, as in Resources.Db.Properties.Tags[].Value. A step into a list
	// is cfn.AnyItem. A function's arguments may add steps that the result does not have.
	Path cfn.Path
	Pos  cfn.Pos
	Kind ReferenceKind
	Name string
	// Attribute is set for an Fn::GetAtt.
	Attribute string
}

// ReferenceKind is what a Reference names.
type ReferenceKind int

// The kinds of Reference. A pseudo parameter is a parameter.
const (
	ToResource ReferenceKind = iota
	ToParameter
	ToMapping
	ToCondition
	ToExport
	ToStackOutput
)

// standAt moves to an entry of a section, and returns the way back. With no keys, no references are noted.
func (r *resolver) standAt(keys ...string) (back func()) {
	before := r.at
	r.at = before[len(before):] // the room after the outer path is free until the way back is taken
	for _, key := range keys {
		r.at = append(r.at, cfn.Key(key))
	}
	return func() { r.at = before }
}

func (r *resolver) noteReference(kind ReferenceKind, name, attribute string, pos cfn.Pos) {
	if len(r.at) == 0 {
		return
	}
	// A function is evaluated once for each value that its arguments can take.
	if all := r.stack.References; len(all) > 0 {
		last := all[len(all)-1]
		if last.Pos == pos && last.Name == name && last.Attribute == attribute && slices.Equal(last.Path, r.at) {
			return
		}
	}
	reference := Reference{Path: slices.Clone(r.at), Pos: pos, Kind: kind, Name: name, Attribute: attribute}
	r.stack.References = append(r.stack.References, reference)
}

// members resolves each value of a list or mapping.
func (r *resolver) members(node *cfn.Node) (*cfn.Node, error) {
	return rebuild(node, r.member)
}

func (r *resolver) member(key string, value *cfn.Node) (*cfn.Node, error) {
	if len(r.at) > 0 {
		step := cfn.Key(key)
		if key == "" {
			step = cfn.AnyItem()
		}
		r.at = append(r.at, step)
		defer func() { r.at = r.at[:len(r.at)-1] }()
	}
	return r.value(value)
}
