package rego

import (
	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Primitives are the built-ins that lowered rules call for what OPA would otherwise do unseen.
var (
	// get(root, keys) looks up a path.
	primitiveGet = operator("get")
	// each(root, keys, keepsOrder) gives one or more collections, whose members are those of a loop over the path.
	primitiveEach = operator("each")
	// all(collection) gives the domain of an `every`.
	primitiveAll = operator("all")
	// walk(root, keepsOrder) gives each path and value.
	primitiveWalk = operator("walk")
	// sized(value, isObject, size) tells whether a value has the outline of a pattern.
	primitiveSized = operator("sized")
	// solved(isGuard), member(value, loops) and single(keysAndValue, loops) end the kinds of body.
	primitiveSolved = operator("solved")
	primitiveMember = operator("member")
	primitiveSingle = operator("single")
	// consistent(value) gives up if keys of an object in it may be equal while their values differ.
	primitiveConsistent = operator("consistent")
	// distinct_keys(keys) gives up if two may be equal.
	primitiveDistinctKeys = operator("distinct_keys")
	// known(value) gives the value, and gives up if any of it is unknown. known_keys(value) minds only keys.
	primitiveKnown     = operator("known")
	primitiveKnownKeys = operator("known_keys")
	// unmodelled() gives up on all that is unknown in the input.
	primitiveUnmodelled = operator("unmodelled")
)

func operator(name string) *ast.Term { return ast.RefTerm(ast.VarTerm("cfngate_" + name)) }

// invocation is one call of a primitive or a wrapper.
type invocation struct {
	*tracker
	location  *ast.Location
	arguments []*ast.Term
	// isTest is set when the result is only tested for truth.
	isTest bool
	yield  func(*ast.Term) error
}

func invoke(call *topdown.BuiltinContext, operands []*ast.Term, arity int, yield func(*ast.Term) error) invocation {
	t := call.Context.Value(trackerKey{}).(*tracker)
	isTest := len(operands) == arity
	if t.active {
		t.pc.At(call.Location, isTest)
	}
	return invocation{t, call.Location, operands[:arity], isTest, yield}
}

// give goes on with a result, unless it is nil, which is undefined.
func (c invocation) give(result *ast.Term) error {
	if result == nil {
		return nil
	}
	// The object that stands for a reference to false would count as true.
	if c.isTest && c.references && c.behind(result).Is(cfn.Bool) {
		result = c.valueOf(result)
	}
	return c.yield(result)
}

func (c invocation) proceed() error { return c.yield(ast.InternedTerm(true)) }

func declare(name string, arity int, run topdown.BuiltinFunc) *topdown.Builtin {
	return &topdown.Builtin{Decl: &ast.Builtin{Name: name, Decl: ofAny(arity, types.A)}, Func: run}
}

func primitives() map[string]*topdown.Builtin {
	all := map[string]*topdown.Builtin{}
	add := func(operator *ast.Term, arity int, run func(invocation) error) {
		name := operator.String()
		all[name] = declare(name, arity,
			func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
				return run(invoke(&call, operands, arity, yield))
			})
	}
	// check adds a primitive that has something to do only when there are placeholders.
	check := func(operator *ast.Term, arity int, run func(invocation)) {
		add(operator, arity, func(c invocation) error {
			if c.active {
				run(c)
			}
			return c.proceed()
		})
	}
	add(primitiveGet, 2, func(c invocation) error { return c.give(c.follow(c.arguments[0], c.arguments[1])) })
	add(primitiveEach, 3, invocation.each)
	add(primitiveAll, 1, func(c invocation) error { return c.give(c.domain(c.arguments[0])) })
	add(primitiveWalk, 2, func(c invocation) error { return c.walk(nil, c.arguments[0], nil, isTrue(c.arguments[1])) })
	add(primitiveSized, 3, invocation.sized)
	add(primitiveMember, 2, invocation.addMember)
	add(primitiveKnown, 1, func(c invocation) error {
		c.giveUp(c.arguments[0])
		if c.isTest {
			return c.proceed()
		}
		return c.give(c.valueOf(c.arguments[0]))
	})
	check(primitiveSolved, 1, func(c invocation) { c.pc.Derived(c.location, isTrue(c.arguments[0])) })
	check(primitiveSingle, 2, invocation.setSingle)
	check(primitiveConsistent, 1, func(c invocation) { c.checkConsistent(c.arguments[0]) })
	check(primitiveDistinctKeys, 1, func(c invocation) {
		if names := members(c.arguments[0].Value); len(c.distinct(names)) < len(names) {
			c.giveUp(c.arguments[0])
		}
	})
	check(primitiveKnownKeys, 1, func(c invocation) {
		if c.holdsUnknownKey(c.arguments[0]) {
			c.giveUp(c.arguments[0])
		}
	})
	check(primitiveUnmodelled, 0, func(c invocation) { c.giveUp(c.input) })
	return all
}

func isTrue(term *ast.Term) bool { return term.Value == ast.Boolean(true) }

func (c invocation) sized() error {
	value := c.arguments[0]
	_, fits := value.Value.(*ast.Array)
	if isTrue(c.arguments[1]) {
		fits = isObject(value)
	}
	return c.yield(ast.InternedTerm(fits && c.equal(c.size(value), c.arguments[2])))
}

// checkConsistent gives up where a rule or a comprehension could end in OPA's error for a key with two values.
// Past it, a lookup may take any one of the keys that are equal.
func (t *tracker) checkConsistent(term *ast.Term) {
	object, isObject := term.Value.(ast.Object)
	if !isObject || t.behind(term) != nil {
		return
	}
	object.Foreach(func(key, value *ast.Term) {
		t.checkConsistent(value)
		if !t.holdsPlaceholder(key) {
			return
		}
		object.Foreach(func(otherKey, other *ast.Term) {
			if !value.Equal(other) && t.equal(key, otherKey) {
				t.giveUp(key, otherKey)
			}
		})
	})
}
