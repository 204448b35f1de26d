package stack

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// bindings give each loop identifier in scope its current item.
type bindings map[string]string

var (
	loopVariable    = regexp.MustCompile(`[$&]\{[^{}]*\}`)
	notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]`)
)

// expandLoops unrolls each Fn::ForEach whose collection is known. One that is not stays in place.
func (r *resolver) expandLoops(template *cfn.Node) (*cfn.Node, error) {
	return rebuild(template, func(name string, section *cfn.Node) (*cfn.Node, error) {
		if name != "Conditions" && name != "Resources" && name != "Outputs" {
			return section, nil
		}
		// Counting first refuses a loop bomb before any of it is built.
		if r.expandedSize(section, nil) > parse.MaxNodes {
			return nil, parse.TooLarge(section.Pos)
		}
		return r.expand(section, nil)
	})
}

// expandedSize takes each loop's first item to be typical of the rest.
func (r *resolver) expandedSize(node *cfn.Node, bound bindings) int {
	size := 1 + len(node.Text)/bytesPerValue
	for _, item := range node.Items {
		size += r.expandedSize(item, bound)
	}
	for _, field := range node.Fields {
		if !intrinsic.IsLoop(field.Key) {
			size += r.expandedSize(field.Value, bound)
			continue
		}
		collection, err := r.collection(field, bound)
		if err == nil && len(collection.Items) > 0 {
			identifier, body := field.Value.Items[0], field.Value.Items[2]
			size += len(collection.Items) * r.expandedSize(body, bound.with(identifier.Text, collection.Items[0].Text))
		}
	}
	return min(size, parse.MaxNodes+1)
}

func (b bindings) with(identifier, item string) bindings {
	inner := bindings{}
	maps.Copy(inner, b)
	inner[identifier] = item
	return inner
}

func (r *resolver) expand(node *cfn.Node, bound bindings) (*cfn.Node, error) {
	if len(bound) > 0 {
		if err := r.spend(1+len(node.Text)/bytesPerValue, node.Pos); err != nil {
			return nil, err
		}
		if item, isBound := bound[intrinsic.RefName(node)]; isBound && intrinsic.IsCall(node) {
			return cfn.NewString(item, node.Pos), nil
		}
	}
	if node.IsScalar() {
		return node, nil
	}
	isLoop := func(field cfn.Field) bool { return intrinsic.IsLoop(field.Key) }
	if len(node.Fields) == 0 || len(bound) == 0 && !slices.ContainsFunc(node.Fields, isLoop) {
		return rebuild(node, func(_ string, child *cfn.Node) (*cfn.Node, error) { return r.expand(child, bound) })
	}
	out := cfn.NewMap(node.Pos)
	if err := r.expandFields(out, node.Fields, bound); err != nil {
		return nil, err
	}
	return out, parse.CheckKeys(out.Fields)
}

// expandFields appends the fields to out, with each loop among them unrolled.
func (r *resolver) expandFields(out *cfn.Node, fields []cfn.Field, bound bindings) error {
	for _, field := range fields {
		if intrinsic.IsLoop(field.Key) {
			if err := r.unroll(out, field, bound); err != nil {
				return err
			}
			continue
		}
		value, err := r.expand(bound.inSub(field), bound)
		if err != nil {
			return err
		}
		out.Fields = append(out.Fields, cfn.Field{Key: bound.inText(field.Key), Pos: field.Pos, Value: value})
	}
	return nil
}

// collection checks a loop's arguments, and resolves the list that it runs over.
func (r *resolver) collection(loop cfn.Field, bound bindings) (*cfn.Node, error) {
	arguments := loop.Value.Items
	if len(arguments) != 3 || !arguments[0].Is(cfn.String) || !arguments[2].Is(cfn.Map) {
		return nil, diag.Errorf(loop.Pos, "%s takes an identifier, a collection and a mapping", loop.Key)
	}
	collection, err := r.expand(arguments[1], bound)
	if err != nil {
		return nil, err
	}
	collection, err = r.value(collection)
	if err == nil && collection == nil {
		collection = cfn.NewList(loop.Pos)
	}
	if isSecret(collection) { // its items would show in logical IDs
		supply := hint.Text("loop over a parameter that is not NoEcho")
		symbol := &cfn.Symbol{Key: loop.Key, Name: "a NoEcho value", Supply: supply}
		collection = cfn.NewSymbolText(symbol, nil, loop.Pos)
	}
	return collection, err
}

func (r *resolver) unroll(out *cfn.Node, loop cfn.Field, bound bindings) error {
	arguments := loop.Value.Items
	collection, err := r.collection(loop, bound)
	switch {
	case err != nil:
		return err
	case len(collection.Symbols()) > 0:
		if out.Field(loop.Key) == nil {
			loop.Value = cfn.NewList(loop.Pos, collection)
			out.Fields = append(out.Fields, loop)
		}
	case !collection.Is(cfn.List):
		return diag.Errorf(arguments[1].Pos, "the collection of %s must be a list", loop.Key)
	}
	for _, item := range collection.Items {
		if item.Is(cfn.Unknown) {
			continue
		}
		inner := bound.with(arguments[0].Text, item.Text)
		if err := r.spend(1, loop.Pos); err != nil {
			return err
		}
		if err := r.expandFields(out, arguments[2].Fields, inner); err != nil {
			return err
		}
	}
	return nil
}

// inText fills in ${Identifier}, and &{Identifier}, which keeps only letters and digits.
func (b bindings) inText(text string) string {
	if !strings.Contains(text, "{") {
		return text
	}
	return loopVariable.ReplaceAllStringFunc(text, func(match string) string {
		item, isBound := b[match[2:len(match)-1]]
		switch {
		case !isBound:
			return match
		case match[0] == '&':
			return notAlphanumeric.ReplaceAllString(item, "")
		default:
			return item
		}
	})
}

// inSub returns the field's value, with the identifiers filled in if it is the text of an Fn::Sub.
func (b bindings) inSub(field cfn.Field) *cfn.Node {
	sub, ok := intrinsic.SubArguments(field.Value)
	if field.Key != intrinsic.Sub || !ok || !sub.Text.Is(cfn.String) {
		return field.Value
	}
	if sub.Variables == nil {
		return cfn.NewString(b.inText(sub.Text.Text), field.Value.Pos)
	}
	// The function's own variables hide identifiers of the same name.
	visible := maps.Clone(b)
	maps.DeleteFunc(visible, func(name, _ string) bool { return sub.Variables.Field(name) != nil })
	return cfn.NewList(field.Value.Pos, cfn.NewString(visible.inText(sub.Text.Text), sub.Text.Pos), sub.Variables)
}
