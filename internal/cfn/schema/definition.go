package schema

import (
	"bytes"
	"encoding/json"
	"slices"
)

// definition is the part of a JSON Schema that bears on a Shape.
type definition struct {
	Ref                  string                 `json:"$ref"`
	Type                 typeNames              `json:"type"`
	Format               string                 `json:"format"`
	Const                any                    `json:"const"`
	Enum                 []any                  `json:"enum"`
	EnumCaseInsensitive  []any                  `json:"enumCaseInsensitive"`
	InsertionOrder       *bool                  `json:"insertionOrder"`
	Items                *definition            `json:"items"`
	Properties           map[string]*definition `json:"properties"`
	PatternProperties    map[string]*definition `json:"patternProperties"`
	AdditionalProperties *definition            `json:"additionalProperties"`
	Definitions          map[string]*definition `json:"definitions"`
	AllOf                []*definition          `json:"allOf"`
	AnyOf                []*definition          `json:"anyOf"`
	OneOf                []*definition          `json:"oneOf"`

	// boolean marks the schemas true and false, which describe no value.
	boolean, isTrue bool
}

func (d *definition) UnmarshalJSON(data []byte) error {
	if string(data) == "true" || string(data) == "false" {
		d.boolean, d.isTrue = true, string(data) == "true"
		return nil
	}
	type plain definition
	return json.Unmarshal(data, (*plain)(d))
}

// typeNames is the "type" keyword: one name or a list of them.
type typeNames []string

func (t *typeNames) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		*t = make(typeNames, 1)
		return json.Unmarshal(data, &(*t)[0])
	}
	return json.Unmarshal(data, (*[]string)(t))
}

// kind returns the kind that d states or implies by itself, if any.
//
// A "type" list of string and one other scalar means the other scalar. AWS's
// schemas use such lists only for lengths, offsets and switches whose string
// form is a spelling ("8", "true"). A real choice between scalars is written
// with anyOf or oneOf, and becomes Any when the branches are merged.
func (d *definition) kind() (kind Kind, stated bool) {
	var kinds []Kind
	for _, name := range d.Type {
		if name != "null" {
			kinds = append(kinds, kindsByName[name])
		}
	}
	slices.Sort(kinds)
	if len(kinds) == 2 && kinds[0] == String && kinds[1] <= Boolean {
		return kinds[1], true
	}
	switch {
	case len(kinds) > 0:
		return mergeKinds(kinds), true
	case d.isDocument():
		return Any, true
	case d.Properties != nil || d.PatternProperties != nil:
		return Object, true
	case d.Items != nil:
		return List, true
	}
	return Any, false
}

var kindsByName = map[string]Kind{
	"string": String, "integer": Integer, "number": Number,
	"boolean": Boolean, "array": List, "object": Object,
}

// mergeKinds returns the one kind that covers all the given kinds.
func mergeKinds(kinds []Kind) Kind {
	kinds = slices.Compact(slices.Sorted(slices.Values(kinds)))
	switch {
	case len(kinds) == 1:
		return kinds[0]
	case slices.Equal(kinds, []Kind{Integer, Number}):
		return Number
	}
	return Any
}

// isDocument does not count an anyOf of object and string: SAM's schemas write
// that for a plain string that may be an intrinsic function.
func (d *definition) isDocument() bool {
	if len(d.Type) == 0 {
		return d.Format == "json"
	}
	return len(d.Type) == 2 && slices.Contains(d.Type, "object") && slices.Contains(d.Type, "string")
}

// enum returns the strings that d allows by name.
func (d *definition) enum() []string {
	var values []string
	for _, v := range slices.Concat(d.Enum, d.EnumCaseInsensitive, []any{d.Const}) {
		if s, ok := v.(string); ok {
			values = append(values, s)
		}
	}
	return values
}
