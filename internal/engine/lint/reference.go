package lint

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Input describes what one rule is given.
type Input struct {
	// Schemas are the user's own.
	Schemas schema.Set
	// Keys are those of the root, and Why explains a key that only another kind of rule gets.
	Keys []string
	Why  map[string]string
	// With holds the parameters that the rule declares.
	With *cfn.Node
	// Finds, if set, says whether a step finds a key of another spelling, as Guard's do. Guard also compares a list
	// item by item, takes "true" for true, and lets a single value stand for a list of one.
	Finds func(step, name string) bool
	// SeesDeployed is set for a rule that is shown resources which exist, with the properties that only AWS sets.
	SeesDeployed bool
}

func (in *Input) isGuard() bool { return in.Finds != nil }

// Reference is the way to a value that a rule reads.
type Reference struct {
	// IsOfResource says that Path starts at a resource, of one of Types if those are known. Otherwise it starts at
	// the root.
	IsOfResource bool
	Types        []string
	// Path has an empty step for any item or field.
	Path []string
}

// Below returns the Reference one step further.
func (r Reference) Below(step string) *Reference {
	r.Path = append(slices.Clip(r.Path), step)
	return &r
}

// name returns the first steps as a person would write them.
func (r Reference) name(steps int) string {
	path := r.Path[:steps]
	if r.IsOfResource && steps > 1 && path[0] == "Properties" {
		path = path[1:]
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(path), func(step string) bool { return step == "" }), ".")
}

//go:embed input.json
var inputSchema []byte

// shapes holds those of the root's keys, and under Resource and PolicyDocument those that every type shares.
var shapes = sync.OnceValue(func() *schema.Shape {
	described, err := schema.Compile(inputSchema)
	if err != nil {
		panic(err) // the tests compile it
	}
	return described.Properties
})

// Follow returns the shapes that a value may have, or none if they cannot be told. If there is never such a value,
// it returns a Warning and the index of the step that finds nothing.
func (in *Input) Follow(r Reference) (found []*schema.Shape, _ *Warning, failed int) {
	if len(r.Path) == 0 {
		return nil, nil, 0
	}
	found, warning := in.first(r)
	isInPolicy := false
	for i := 1; i < len(r.Path) && found != nil; i++ {
		if found, warning = in.step(r, i, found, isInPolicy); warning != nil {
			return nil, warning, i
		}
		// The schemas leave an IAM policy open.
		isOpen := found == nil || len(found[0].Fields()) == 0 && found[0].Kind() == schema.Object
		if isOpen && r.IsOfResource && i < len(r.Path)-1 && strings.HasSuffix(r.Path[i], "PolicyDocument") {
			found, isInPolicy = []*schema.Shape{shapes().Field("PolicyDocument")}, true
		}
	}
	if warning == nil && !r.IsOfResource && len(r.Path) > 1 && r.Path[0] == "With" {
		return nil, in.parameter(r.Path[1]), 1
	}
	return found, warning, 0
}

func (in *Input) matching(step string, names []string) []string {
	var found []string
	for _, name := range names {
		if name == step || in.isGuard() && in.Finds(step, name) {
			found = append(found, name)
		}
	}
	return found
}

func (in *Input) first(r Reference) ([]*schema.Shape, *Warning) {
	step, holder, names := r.Path[0], shapes(), in.Keys
	if r.IsOfResource {
		holder = holder.Field("Resource")
		names = holder.Fields()
	}
	matched := in.matching(step, names)
	switch {
	case step == "" || schema.IsTypeName(step) || intrinsic.IsName(step):
		return nil, nil
	case len(matched) == 0:
		message := in.noSuchKey(r, names)
		return nil, &Warning{Name: step, Message: message, IsForeign: message == noRootKey+step}
	case r.IsOfResource && matched[0] == "Properties":
		return in.properties(r.Types), nil
	default:
		return known(holder.Field(matched[0])), nil
	}
}

func (in *Input) properties(types []string) []*schema.Shape {
	var found []*schema.Shape
	for _, kind := range types {
		found = append(found, in.Schemas.Properties(kind))
	}
	return known(found...)
}

// known returns nil if any shape is one that nothing is known about.
func known(found ...*schema.Shape) []*schema.Shape {
	if slices.ContainsFunc(found, func(shape *schema.Shape) bool { return shape.Kind() == schema.Any }) {
		return nil
	}
	return found
}

const noRootKey = "the input has no key "

func (in *Input) noSuchKey(r Reference, names []string) string {
	step := r.Path[0]
	if r.IsOfResource {
		suggestion := diag.Suggest(step, names)
		if path := pathTo(step, in.properties(r.Types)); path != "" || suggestion == "" {
			suggestion = fmt.Sprintf("; did you mean %q?", "Properties."+cmp.Or(path, step))
		}
		return "a resource has no key " + step + suggestion
	}
	message := noRootKey + step
	switch {
	case in.Why[step] != "":
		return message + in.Why[step]
	case shapes().Field("Resource").Lists(step) && slices.Contains(names, "Resource"):
		return fmt.Sprintf("%s; did you mean %q?", message, "Resource."+step)
	case shapes().Field("Resource").Lists(step):
		return message + "; each resource has its own, under Resources"
	default:
		return message + diag.Suggest(step, names)
	}
}

func (in *Input) parameter(name string) *Warning {
	var declared []string
	for _, parameter := range in.With.Entries() {
		declared = append(declared, parameter.Key)
	}
	if name == "" || len(in.matching(name, declared)) > 0 {
		return nil
	}
	message := "neither the rule nor the settings give With a parameter " + name + diag.Suggest(name, declared)
	return &Warning{Name: name, Message: message, Parameter: name}
}

// step takes step i of a path from some shapes. A policy may have one statement in place of a list.
func (in *Input) step(r Reference, i int, from []*schema.Shape, isInPolicy bool) ([]*schema.Shape, *Warning) {
	step := r.Path[i]
	var next []*schema.Shape
	isAttribute := false
	for _, shape := range from {
		if shape.Kind() == schema.List && isInPolicy && step != "" {
			shape = shape.Item()
		}
		isObject := shape.Kind() == schema.Object
		switch {
		case intrinsic.IsName(step), strings.HasPrefix(step, "!"), isObject && shape.IsOpen() && shape.Field("") == nil:
			return nil, nil
		case shape.Kind() == schema.List:
			if step == "" || cfn.ParseNumber(step, cfn.Pos{}) != nil {
				next = append(next, shape.Item())
			}
		case step == "" && (!isObject || in.isGuard()): // it may be looking for a function, or take the value itself
			return nil, nil
		case isObject:
			names := shape.Fields()
			if step != "" {
				names = in.matching(step, names)
			}
			for _, name := range names {
				if i == 1 && shape.Field(name).ReadOnly() && !in.SeesDeployed && step != "" {
					isAttribute = true
				} else {
					next = append(next, shape.Field(name))
				}
			}
			if other := shape.Field(""); other != nil && (step == "" || len(names) == 0) {
				next = append(next, other)
			}
		}
	}
	switch {
	case next != nil:
		return known(next...), nil
	case isAttribute:
		const format = "%s is an attribute of %s that only AWS sets, so no template has it"
		return nil, &Warning{Name: step, Message: fmt.Sprintf(format, step, strings.Join(r.Types, " or "))}
	default:
		return nil, &Warning{Name: step, Message: noSuchField(r, i, from)}
	}
}

func noSuchField(r Reference, i int, from []*schema.Shape) string {
	step, holder := r.Path[i], r.name(i)
	var names []string
	for _, shape := range from {
		names = append(names, shape.Fields()...)
	}
	switch {
	case names == nil && from[0].Kind() == schema.List:
		return fmt.Sprintf("%s is a list, so it has no key %s; look in each of its items", holder, step)
	case names == nil:
		return fmt.Sprintf("%s is %s, so it has no key %s", holder, withArticle(from[0].Kind()), step)
	}
	suggestion := diag.Suggest(step, names)
	if path := pathTo(step, from); path != "" && !diag.IsNearMiss(step, names) {
		suggestion = fmt.Sprintf("; did you mean %q?", path)
	}
	if suggestion == "" && len(names) <= mostListed {
		suggestion = "; it has " + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
	}
	if !r.IsOfResource {
		return holder + " has no key " + step + suggestion
	}
	return fmt.Sprintf("%s has no property %s%s", strings.Join(r.Types, " or "), r.name(i+1), suggestion)
}

// mostListed is how many names or values a message lists.
const mostListed = 10

func withArticle(kind schema.Kind) string {
	if kind == schema.Integer || kind == schema.Object {
		return "an " + kind.String()
	}
	return "a " + kind.String()
}

// pathTo returns the shortest path of up to three keys that ends in a name, or "".
func pathTo(name string, from []*schema.Shape) string {
	type place struct {
		path  string
		shape *schema.Shape
	}
	var level []place
	for _, shape := range from {
		level = append(level, place{"", shape})
	}
	for range 3 {
		var next []place
		for _, each := range level {
			shape := cmp.Or(each.shape.Item(), each.shape)
			if shape.Lists(name) {
				return each.path + name
			}
			for _, field := range shape.Fields() {
				next = append(next, place{each.path + field + ".", shape.Field(field)})
			}
		}
		level = next
	}
	return ""
}
