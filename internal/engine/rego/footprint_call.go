package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cfngate/cfngate/internal/engine/footprint"
)

var (
	shapeTests = map[string]footprint.Shapes{
		"is_array": footprint.Lists, "is_object": footprint.Maps, "is_string": footprint.Scalars,
		"is_number": footprint.Scalars, "is_boolean": footprint.Scalars, "is_null": footprint.Scalars,
	}
	comparisons = map[string]bool{"equal": true, "neq": true, "lt": true, "lte": true, "gt": true, "gte": true}
	// describers give a text for any value.
	describers = map[string]bool{"sprintf": true, "internal.template_string": true}
)

func (f *flow) call(operator ast.Ref, operands []*ast.Term, q *query) {
	compiler := f.entry.engine.compiler
	builtin := ast.BuiltinMap[operator.String()]
	arity := compiler.GetArity(operator)
	if builtin != nil {
		arity = builtin.Decl.Arity()
	}
	if arity < 0 || arity > len(operands) || builtin != nil && builtin.Decl.FuncArgs().Variadic != nil {
		arity = len(operands)
	}
	arguments := make([]*source, arity)
	for i := range arguments {
		arguments[i] = f.term(operands[i], q)
	}
	isTest := arity == len(operands)
	var result *source
	switch {
	case operator.HasPrefix(ast.DefaultRootRef):
		result = f.rules(compiler.GetRulesExact(operator), arguments, isTest, q)
	case operator.String() == together && !isTest: // more ranges can only add up to more, though none does alone
		ranges := f.gather(arguments[0], q)
		uses := slices.Concat(ranges.gathers, ranges.member.whole())
		uses = uses.With(func(use *footprint.Use) { use.IsLinear = false })
		result = &source{member: &source{}, gathers: uses}
	// These read their arguments whole, and the template by themselves, however that is divided.
	case isOwnBuiltin(operator.String()):
		for _, argument := range arguments {
			q.add(f.whole(argument))
		}
		result = &source{}
	case builtin == nil:
		q.add(footprint.Anything())
		result = &source{}
	case builtin == ast.WalkBuiltin && !isTest:
		f.walk(arguments[0], operands[1], q)
		return
	case isTest && f.test(builtin.Name, operands, arguments, q):
		return
	default:
		result = f.builtin(builtin, operands, arguments, q)
	}
	if isTest {
		q.add(result.surface())
	} else {
		f.bind(operands[arity], result, q)
	}
}

// test follows a call whose truth decides whether the body goes on, and reports whether it knows the built-in.
func (f *flow) test(name string, operands []*ast.Term, arguments []*source, q *query) bool {
	shape, isShapeTest := shapeTests[name]
	switch {
	case isShapeTest:
		q.add(arguments[0].surface())
		if shape == footprint.Maps && !arguments[0].walked { // a reference to a resource is an object
			q.add(footprint.Of(footprint.Surface, footprint.AsWritten(arguments[0].paths, "Ref")))
		}
		if variable, isVariable := operands[0].Value.(ast.Var); isVariable && shape != footprint.Maps {
			q.variables[variable] = arguments[0].only(shape)
		}
	case name == ast.Member.Name:
		search := q.inner()
		_, member := f.loop(arguments[1], search)
		search.add(f.compare(arguments[0], member))
		q.add(search.holds())
	case !comparisons[name] || arguments[0].counts == nil:
		return false
	case asksForAny(name, operands):
		q.add(f.hasMembers(arguments[0].counts))
	case name == ast.Equal.Name && operands[1].Equal(ast.InternedTerm(0)):
		q.add(f.hasMembers(arguments[0].counts).Negated())
	default:
		return false
	}
	return true
}

// hasMembers returns the uses of asking whether a collection has any member.
func (f *flow) hasMembers(collection *source) footprint.Uses {
	if collection.walked {
		return collection.whole()
	}
	direct := footprint.Of(footprint.Emptiness, collection.paths).Unordered()
	return slices.Concat(collection.gathers.ForSome(), collection.derived, direct)
}

func (f *flow) walk(over *source, pattern *ast.Term, q *query) {
	q.iterates = true
	pair, isPair := pattern.Value.(*ast.Array)
	if !isPair || pair.Len() != 2 || over.member != nil || over.fields != nil {
		q.add(f.whole(over))
		f.bind(pattern, &source{}, q)
		return
	}
	q.add(over.derived, walking(over.paths), f.functionsIn(over))
	f.bind(pair.Elem(0), &source{derived: over.whole()}, q)
	f.bind(pair.Elem(1), &source{paths: over.paths, walked: true}, q)
}

// walking returns the uses of going through the members of anything at or inside some paths.
func walking(paths []footprint.Path) footprint.Uses {
	return footprint.Of(footprint.Whole, paths).With(func(use *footprint.Use) { use.IsWalk = true })
}

func (f *flow) builtin(builtin *ast.Builtin, operands []*ast.Term, arguments []*source, q *query) *source {
	name := builtin.Name
	isBuilt := func(value *source) bool { return len(value.paths) == 0 && value.fields == nil }
	switch {
	case comparisons[name]:
		q.add(f.compare(arguments[0], arguments[1]))
		return &source{}
	case name == ast.IsObject.Name:
		inner := q.inner()
		f.test(name, operands, arguments, inner)
		q.add(inner.uses.Unordered())
		return &source{}
	case name == ast.ObjectGet.Name:
		return either(f.get(arguments[0], operands, arguments[1], q), arguments[2])
	case name == ast.Count.Name:
		q.add(arguments[0].surface())
		return &source{counts: arguments[0], derived: f.size(arguments[0])}
	case name == ast.ObjectKeys.Name:
		q.add(arguments[0].surface())
		keys := q.inner()
		key, _ := f.loop(arguments[0].only(footprint.Maps), keys)
		return &source{member: key, gathers: keys.holds()}
	case name == ast.ArrayConcat.Name, name == ast.Or.Name:
		return either(f.gather(arguments[0], q), f.gather(arguments[1], q))
	case name == ast.Sort.Name:
		sorted := f.gather(arguments[0], q)
		order := slices.Concat(sorted.gathers, sorted.member.whole()).Unordered()
		return &source{member: sorted.member, key: &source{derived: order}, gathers: order, isOrdered: true}
	case (name == ast.Minus.Name || name == ast.And.Name) && isBuilt(arguments[0]) && isBuilt(arguments[1]):
		return f.filtered(arguments[0], arguments[1], name == ast.Minus.Name, q)
	case name == ast.JSONMarshal.Name:
		return &source{isText: true, derived: f.whole(arguments[0])}
	case describers[name], name == ast.Concat.Name && arguments[0].isText && holdsOnlyTexts(arguments[1]):
		return &source{isText: true, derived: literalOf(arguments...).whole()}
	}
	for i, argument := range arguments {
		if takesOnlyScalars(builtin, i) {
			q.add(argument.surface())
		} else {
			q.add(f.whole(argument))
		}
	}
	q.iterates = q.iterates || builtin.Relation
	return &source{}
}

func holdsOnlyTexts(collection *source) bool {
	return len(collection.paths) == 0 && collection.member != nil && collection.member.isText
}

func takesOnlyScalars(builtin *ast.Builtin, argument int) bool {
	takes := builtin.Decl.FuncArgs().Arg(argument)
	if named, isNamed := takes.(*types.NamedType); isNamed {
		takes = named.Type
	}
	_, isShapeTest := shapeTests[builtin.Name]
	return isShapeTest || types.Compare(takes, types.S) == 0 || types.Compare(takes, types.N) == 0
}

// size returns the uses of counting. Members of a set that are equal count once.
func (f *flow) size(collection *source) footprint.Uses {
	if collection.walked || collection.member != nil {
		return collection.whole()
	}
	return slices.Concat(f.fetching(collection, &source{}), collection.gathers).Unordered()
}

// gather returns a collection of the same members.
func (f *flow) gather(collection *source, q *query) *source {
	q.add(collection.surface())
	members := q.inner()
	_, member := f.loop(collection, members)
	isOrdered := collection.isOrdered || len(collection.paths) > 0
	return &source{member: member, gathers: members.holds(), isOrdered: isOrdered}
}

// filtered returns the members of a set that are in another or, with isDifference, that are not.
func (f *flow) filtered(set, other *source, isDifference bool, q *query) *source {
	q.add(set.derived, other.derived)
	search := slices.Concat(other.gathers, other.member.whole(), set.member.whole()).ForSome()
	if isDifference {
		search = search.Negated()
	}
	return &source{member: either(set.member, &source{}), gathers: slices.Concat(set.gathers, search).ForSome()}
}

// get follows the key, or the list of keys, of an object.get. Its default can stand for a value that is absent.
func (f *flow) get(object *source, operands []*ast.Term, key *source, q *query) *source {
	q.add(object.surface())
	inner := q.inner()
	if path, isPath := operands[1].Value.(*ast.Array); isPath {
		path.Foreach(func(step *ast.Term) { object = f.lookUp(object, f.term(step, inner), inner) })
	} else if key.isText {
		object = f.lookUp(object, key, inner)
	} else {
		inner.add(f.whole(object), key.whole())
		object = &source{}
	}
	q.add(inner.uses.Unordered())
	// Metadata is a mapping, so with that default only what is then looked for in it can matter.
	if !operands[1].Equal(ast.InternedTerm("Metadata")) || !operands[2].Equal(ast.ObjectTerm()) {
		q.add(footprint.Of(footprint.Surface, object.paths).Unordered())
	}
	return object
}
