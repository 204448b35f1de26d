package sam

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// object and list describe generated values. They hold each other, strings, bools, ints, and the
// *cfn.Node and *cfn.Field of what was written. Whatever is nil is left out.
type (
	object map[string]any
	list   []any
)

// with adds the entries of more, and returns o.
func (o object) with(more object) object {
	maps.Copy(o, more)
	return o
}

// build turns a generated value into a Node. What was written keeps its position; the rest stands at pos.
func build(value any, pos cfn.Pos) *cfn.Node {
	switch value := value.(type) {
	case *cfn.Node:
		return value
	case *cfn.Field:
		if value != nil {
			return value.Value
		}
	case string:
		return cfn.NewString(value, pos)
	case bool:
		return cfn.NewBool(value, pos)
	case int:
		return cfn.ParseNumber(strconv.Itoa(value), pos)
	case list:
		if value != nil {
			return buildList(value, pos)
		}
	case object:
		if value != nil {
			return buildMap(value, pos)
		}
	}
	return nil
}

func buildList(values list, pos cfn.Pos) *cfn.Node {
	node := cfn.NewList(pos)
	for _, value := range values {
		item := build(value, pos)
		if item != nil {
			node.Items = append(node.Items, item)
		}
	}
	return node
}

func buildMap(values object, pos cfn.Pos) *cfn.Node {
	node := cfn.NewMap(pos)
	node.Fields = make([]cfn.Field, 0, len(values))
	for key, value := range values {
		child := build(value, pos)
		if child == nil {
			continue
		}
		field := cfn.Field{Key: key, Pos: child.Pos, Value: child}
		written, isCopy := value.(*cfn.Field)
		if isCopy {
			field.Pos = written.Pos
		}
		node.Fields = append(node.Fields, field)
	}
	slices.SortFunc(node.Fields, byKey)
	return node
}

func byKey(a, b cfn.Field) int { return strings.Compare(a.Key, b.Key) }

// inPlaceOf returns a generated value that stands where the field was written, or nil if it was not.
func inPlaceOf(written *cfn.Field, value any) *cfn.Field {
	if written == nil {
		return nil
	}
	return &cfn.Field{Pos: written.Pos, Value: build(value, written.Value.Pos)}
}

// firstOf returns the value if it was written, and otherwise the fallback.
func firstOf(written *cfn.Field, fallback any) any {
	if written == nil {
		return fallback
	}
	return written
}

// listed returns the items of a list, or any other value as the only item.
func listed(value *cfn.Node) []*cfn.Node {
	switch {
	case value == nil:
		return nil
	case value.Kind == cfn.List:
		return value.Items
	default:
		return []*cfn.Node{value}
	}
}

// isSet reports whether a value is there and is not false or empty. A function counts as set.
func isSet(value *cfn.Node) bool {
	if value.Is(cfn.Bool) {
		return value.Text == "true"
	}
	return value != nil && (value.Kind == cfn.Unknown || len(value.Text)+len(value.Items)+len(value.Fields) > 0)
}

// present returns a value if it is set, and otherwise nil.
func present(value *cfn.Node) *cfn.Node {
	if isSet(value) {
		return value
	}
	return nil
}

// nonNull returns nil for null.
func nonNull(value *cfn.Node) *cfn.Node {
	if value.IsAbsent() {
		return nil
	}
	return value
}

// either is firstOf for a value without its key.
func either(value *cfn.Node, fallback any) any {
	if value == nil {
		return fallback
	}
	return value
}

func isTrue(value *cfn.Node) bool { return value.Is(cfn.Bool) && value.Text == "true" }
