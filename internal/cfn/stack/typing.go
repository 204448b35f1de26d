package stack

import (
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Typed returns resolved properties as the service will read them: scalars have the schema's
// types, documents given as JSON text are objects, and dynamic references are unknown.
func (in *Inputs) Typed(resourceType string, properties *cfn.Node) (*cfn.Node, error) {
	t := typer{Inputs: in}
	typed := t.typed("", properties, in.Schemas.Properties(resourceType))
	// An inline template is resolved in its own right, where it deploys.
	if body := properties.Get("TemplateBody"); body != nil && isParent(resourceType) {
		typed = typed.With("TemplateBody", body)
	}
	return typed, t.err
}

// typer gives values their schema's types, and keeps the first error.
type typer struct {
	*Inputs
	err error
}

// typed converts the value under a key, which is "" for a list's item.
func (t *typer) typed(key string, node *cfn.Node, shape *schema.Shape) *cfn.Node {
	if key == "Statement" {
		node = flattened(node)
	}
	switch {
	case node.IsChoice():
		return node.EachOption(func(option *cfn.Node) *cfn.Node { return t.typed(key, option, shape) })
	case node.Kind == cfn.Map:
		return node.Rebuild(func(key string, child *cfn.Node) *cfn.Node {
			return t.typed(key, child, shape.Field(key))
		})
	case node.Kind == cfn.List:
		return node.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return t.typed("", child, shape.Item()) })
	case shape.IsDocument() || shape.Kind() == schema.Object && isPolicy(key):
		if document := t.asDocument(key, node); document != nil {
			return t.typed("", document, nil)
		}
	}
	node = t.withDynamicReferences(node)
	if node.Kind == cfn.Unknown {
		return typedUnknown(node, shape)
	}
	return typedScalar(node, shape)
}

func typedScalar(node *cfn.Node, shape *schema.Shape) *cfn.Node {
	kind, text := node.Kind, node.Text
	wanted := shape.Kind()
	switch {
	case kind == cfn.Null:
	case wanted == schema.String:
		kind = cfn.String
	case wanted == schema.Boolean && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")):
		kind, text = cfn.Bool, strings.ToLower(text)
	case (wanted == schema.Integer || wanted == schema.Number) && kind != cfn.Number:
		if number := cfn.ParseNumber(strings.TrimSpace(text), node.Pos); number != nil {
			kind, text = cfn.Number, number.Text
		}
	}
	if kind != node.Kind {
		node = new(*node)
		node.Kind, node.Text = kind, text
	}
	return node
}

// nodeKinds gives the Type of an unknown for each kind in a schema. Null, for an object, stands for any kind.
var nodeKinds = map[schema.Kind]cfn.Kind{
	schema.String: cfn.String, schema.Integer: cfn.Number, schema.Number: cfn.Number,
	schema.Boolean: cfn.Bool, schema.List: cfn.List, schema.Object: cfn.Null,
}

func typedUnknown(node *cfn.Node, shape *schema.Shape) *cfn.Node {
	kind, isTyped := nodeKinds[shape.Kind()]
	item := shape.Item().Kind()
	if item == schema.Object || item == schema.List {
		kind = cfn.Null
	}
	if !isTyped && !shape.IsDocument() || kind == node.Symbolic.Type && kind != cfn.List {
		return node
	}
	node = new(*node)
	node.Symbolic = new(*node.Symbolic)
	node.Symbolic.Type = kind
	if kind == cfn.List {
		node.Symbolic.ItemType = nodeKinds[item]
	}
	return node
}
