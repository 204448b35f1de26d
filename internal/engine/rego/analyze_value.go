package rego

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/engine"
)

// level is where in the document a value lies.
type level int

const (
	// elsewhere is outside the document, or in a part of it from which nothing is cut away.
	elsewhere level = iota
	atRoot
	atResources
	atResource
	atType
	atProperties
	atMetadata
	atPrevious
	// atID is the logical ID of a selected resource.
	atID
	atChanges
	atChange
	// atChangeIndex is the position of a selected change in the list.
	atChangeIndex
	atTemplate
)

// holding says whether a value stands alone, or is a collection of values at its level.
type holding int

const (
	alone holding = iota
	inSet
	underKeys
)

// abstractValue is what the analysis knows about a value.
type abstractValue struct {
	level level
	// held is set for a collection whose members lie at level.
	held holding
	// of is the selection of the resource that the value is, or is the Type of.
	of *selection
	// from lists the selections that a computed value came from.
	from []*selection
	// text is set for a string constant, and isCount for the size of a collection.
	text    *ast.Term
	isCount bool
	// path and literal are for lint, which looks the one up and compares it with the other.
	path    *readPath
	literal *ast.Term
	// sources, if set, are the bodies of which one must have a solution for a collection to have a member.
	sources []*frame
}

func (a *analysis) term(term *ast.Term, f *frame) abstractValue {
	switch value := term.Value.(type) {
	case ast.Var:
		if term.Equal(ast.InputRootDocument) {
			return abstractValue{level: atRoot, path: &readPath{}}
		}
		return f.variables[value]
	case ast.Ref:
		return a.ref(value, f)
	case ast.String:
		isPolicy := value == "DeletionPolicy" || value == "UpdateReplacePolicy"
		f.needsStack = f.needsStack || isPolicy || engine.NamesFunction(string(value))
		a.asksForDelete = a.asksForDelete || strings.Contains(string(value), "DELETE_PRE_PROVISION")
		return abstractValue{text: term, literal: term}
	case *ast.ArrayComprehension:
		return a.comprehension(nil, value.Term, value.Body, underKeys, f)
	case *ast.SetComprehension:
		return a.comprehension(nil, value.Term, value.Body, inSet, f)
	case *ast.ObjectComprehension:
		return a.comprehension(value.Key, value.Value, value.Body, underKeys, f)
	case *ast.Array:
		value.Foreach(func(item *ast.Term) { a.useWhole(a.term(item, f), f) })
	case ast.Set:
		value.Foreach(func(item *ast.Term) { a.useWhole(a.term(item, f), f) })
	case ast.Object:
		value.Foreach(func(key, item *ast.Term) {
			a.useWhole(a.term(key, f), f)
			a.useWhole(a.term(item, f), f)
		})
	case ast.Null, ast.Boolean, ast.Number:
	default:
		a.seesAll = true
	}
	if ast.IsConstant(term.Value) {
		return abstractValue{literal: term}
	}
	return abstractValue{}
}

func (a *analysis) comprehension(key, value *ast.Term, body ast.Body, held holding, f *frame) abstractValue {
	var result abstractValue
	known := len(a.selections)
	a.nested(f, func(inner *frame) {
		a.body(body, inner)
		if key != nil {
			a.useWhole(a.term(key, inner), inner)
		}
		result = a.collect(a.term(value, inner), held, inner)
		result.sources = []*frame{inner}
	})
	result.from = append(result.from, a.selections[known:]...)
	return result
}

func (a *analysis) collect(member abstractValue, held holding, f *frame) abstractValue {
	if member.held != alone || !slices.Contains([]level{atResource, atProperties, atID, atChange}, member.level) {
		a.useWhole(member, f)
		member.level = elsewhere
	}
	return abstractValue{level: member.level, held: held, from: member.from, path: member.path}
}

// either describes a value that is one or the other.
func (a *analysis) either(x, y abstractValue, f *frame) abstractValue {
	if x.level != y.level || x.held != y.held {
		// An ID that may be any other text says nothing about which resources are reached.
		for _, side := range []*abstractValue{&x, &y} {
			if side.level == atID {
				side.level = elsewhere
			}
		}
	}
	p, q := x.path, y.path
	if p != q || x.held != y.held {
		x.path = nil
		y.path = nil
	}
	if x.literal != y.literal {
		x.literal, y.literal = nil, nil
	}
	if !slices.Equal(x.sources, y.sources) {
		x.sources, y.sources = nil, nil
	}
	if x.text != y.text {
		x.text = nil
		y.text = nil
	}
	if x.level == elsewhere && (y.level != elsewhere || x.held == alone) {
		x, y = y, x
	}
	if y.level != elsewhere && (x.level != y.level || x.held != y.held) {
		a.useWhole(y, f)
	}
	// The Type may be a default or another definition's, so it must not narrow a selection.
	x.of = nil
	x.from = append(slices.Clip(x.from), y.from...)
	return x
}

var conftestFile = ast.MustParseRef("data.conftest.file")

func (a *analysis) ref(ref ast.Ref, f *frame) abstractValue {
	current := a.term(ref[0], f)
	steps := ref[1:]
	if ref.HasPrefix(ast.DefaultRootRef) {
		rules := a.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{})
		isFileName := ref.HasPrefix(conftestFile)
		if isFileName {
			a.readsFileName = true
		} else if len(rules) == 0 && len(ref.GroundPrefix()) > 1 {
			a.lintData(ref)
		}
		required := len(f.requirements)
		current = a.definitions(rules, nil, f)
		depth := len(ref)
		if len(rules) > 0 {
			depth = len(rules[0].Ref().GroundPrefix())
		}
		isElsewhere := func(rule *ast.Rule) bool { return !rule.Ref().GroundPrefix().Equal(ref[:depth]) }
		if depth > len(ref) || slices.ContainsFunc(rules, isElsewhere) {
			a.useWhole(current, f)
			current = abstractValue{held: underKeys, from: current.from}
			depth = 1
			f.requirements = f.requirements[:required] // a package is there even if its rules are undefined
		}
		steps = ref[depth:]
	}
	for _, key := range steps {
		current = a.step(current, key, f)
	}
	return current
}

// useWhole notes that a value is looked at as a whole, so that nothing in it can be cut away.
func (a *analysis) useWhole(value abstractValue, f *frame) {
	switch value.level {
	case atRoot, atResources:
		a.seesAll = true
	case atResource:
		a.reads.Attributes.All = true
		a.reads.Properties.All = true
		a.precondition.hasEnded = true
	case atProperties:
		a.reads.Properties.All = true
	case atMetadata:
		f.needsStack = true
	case atChanges:
		a.reads.ChangeFields.All = true
		a.changes.isJoint = true
	case atChange:
		a.reads.ChangeFields.All = true
	case atChangeIndex:
		a.changes.isJoint = true
	case atTemplate:
		a.reads.WholeTemplate = true
	case elsewhere, atType, atPrevious, atID:
	}
}
