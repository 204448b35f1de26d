package rego

import (
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Lowering rewrites each compiled rule so that OPA itself never looks at a value. That is why no placeholder can
// be taken for the text that it is made of. A lowered body has only these expressions:
//
//   - one that binds a new variable, builds a collection, or calls a function whose parameters are new variables
//   - a path of known keys through the input or the tree of rules, where no key is a placeholder
//   - a loop over a collection that the primitive `each` or `all` has handed out
//   - `not`, `and`, `or`, `every` and comprehensions, over lowered bodies
//   - a call to a primitive, or to a built-in's wrapper, which gives up on a placeholder unless it has a model
//
// So lookups, unification, patterns and tests of truth all become calls. Any other form is kept as it is, behind a
// primitive that gives up on the input's unknowns. OPA's indices of rules and comprehensions are not used.

// lowering is the work on one rule.
type lowering struct {
	compiler *ast.Compiler
	// isInLibrary is set for a built-in rule or one of their helpers.
	isInLibrary bool
	temporaries int
}

const temporaryPrefix = "__cfngate"

// block is one body being lowered.
type block struct {
	*lowering
	body ast.Body
	// bound gives, for each variable that has a value by now, how many of the loops it may depend on.
	bound map[ast.Var]int
	// loops are the variables by which the tracker knows this body's loops.
	loops []*ast.Term
	// keepsOrder is set when the number and the order of the solutions show, as in an array comprehension.
	keepsOrder bool
	// location and with are those of the expression being lowered.
	location *ast.Location
	with     []*ast.With
}

func newBlock(compiler *ast.Compiler, rule *ast.Rule) *block {
	shared := &lowering{compiler: compiler, isInLibrary: rule.Module.Package.Path.HasPrefix(libraryRoot)}
	return &block{lowering: shared, bound: map[ast.Var]int{}, location: rule.Location}
}

func (b *block) nested() *block {
	inner := &block{lowering: b.lowering, bound: make(map[ast.Var]int, len(b.bound)), location: b.location}
	for name := range b.bound {
		inner.bound[name] = 0
	}
	return inner
}

// program is a lowered body, with the term that each solution gives.
type program struct {
	body   ast.Body
	result *ast.Term
}

// lowerEntry lowers the first expressions of an entry's body.
func lowerEntry(compiler *ast.Compiler, rule *ast.Rule, length int, result *ast.Term) program {
	b := newBlock(compiler, rule)
	b.expressions(rule.Body[:length])
	result = b.value(result, nil)
	return program{body: b.body, result: result}
}

func lowerRule(compiler *ast.Compiler, rule *ast.Rule) *ast.Rule {
	b := newBlock(compiler, rule)
	head := *rule.Head
	head.Args = slices.Clone(head.Args)
	for i, parameter := range head.Args {
		head.Args[i] = b.output(parameter)
	}
	for i, parameter := range rule.Head.Args {
		b.match(parameter, head.Args[i])
	}
	b.expressions(rule.Body)
	ref := head.Ref()
	keys := ref[len(ref.GroundPrefix()):]
	if len(keys) > 0 && len(compiler.RuleTree.Find(rule.Ref().GroundPrefix()).Children) > 0 {
		// Other rules share this path, so OPA may be left to look these keys up.
		b.call(primitiveKnown, ast.ArrayTerm(keys...))
	}
	switch {
	case head.RuleKind() == ast.MultiValue:
		if len(keys) > 0 {
			b.yieldSingle(keys...)
		}
		head.Key = b.yieldMember(head.Key)
	case len(keys) == 0 && head.Value.Equal(ast.InternedTerm(true)):
		b.solved(len(head.Args) > 0 && rule.Else == nil)
	default:
		b.yieldSingle(append(slices.Clip(keys), b.value(head.Value, nil))...)
	}
	lowered := *rule
	lowered.Head = &head
	lowered.Body = b.body
	return &lowered
}

func (b *block) expressions(body ast.Body) {
	for _, expression := range body {
		if expression.Location != nil {
			b.location = expression.Location
		}
		b.with = b.modifiers(expression.With)
		if expression.Negated {
			b.add(&ast.Not{Body: b.test(ast.Body{{Terms: expression.Terms}}, true)})
		} else {
			b.expression(expression)
		}
		b.with = nil
	}
}

func (b *block) expression(expression *ast.Expr) {
	switch terms := expression.Terms.(type) {
	case *ast.Term:
		b.truth(terms)
	case []*ast.Term:
		if expression.IsEquality() {
			b.unify(terms[1], terms[2])
		} else {
			b.function(terms)
		}
	case *ast.Every:
		b.every(terms)
	case *ast.Not:
		b.add(&ast.Not{Body: b.test(terms.Body, true)})
	case *ast.LogicalAnd:
		b.add(&ast.LogicalAnd{Lhs: b.test(terms.Lhs, false), Rhs: b.test(terms.Rhs, false)})
	case *ast.LogicalOr:
		b.add(&ast.LogicalOr{Lhs: b.test(terms.Lhs, false), Rhs: b.test(terms.Rhs, false)})
	default:
		b.unmodelled(terms)
	}
}

// test lowers a body of which all that shows is whether it has a solution.
func (b *block) test(body ast.Body, isGuard bool) ast.Body {
	inner := b.nested()
	inner.expressions(body)
	inner.solved(isGuard)
	return inner.body
}

func (b *block) every(every *ast.Every) {
	domain := b.temporary()
	b.call(primitiveAll, b.value(every.Domain, nil), domain)
	inner := b.nested()
	key := inner.output(every.Key)
	value := inner.output(every.Value)
	inner.expressions(every.Body)
	inner.solved(false)
	b.add(&ast.Every{Key: key, Value: value, Domain: domain, Body: inner.body, Location: every.Location})
}

// modifiers lowers an expression's `with`.
func (b *block) modifiers(modifiers []*ast.With) []*ast.With {
	var lowered []*ast.With
	for _, modifier := range modifiers {
		with := *modifier
		if builtin := ast.BuiltinMap[with.Target.String()]; builtin != nil {
			with.Target = b.wrapper(builtin)
		}
		if _, isFunction := with.Value.Value.(ast.Ref); !isFunction {
			b.call(primitiveKnownKeys, with.Value)
		} else if builtin := ast.BuiltinMap[with.Value.String()]; builtin != nil {
			with.Value = wrapperOf(builtin)
		}
		lowered = append(lowered, &with)
	}
	return lowered
}

// capabilitiesFor adds to the sandbox the wrappers of those of its built-ins that `with` puts in a function's place.
// OPA would take one that is not declared for a value.
func capabilitiesFor(modules map[string]*ast.Module) *ast.Capabilities {
	capabilities := *sandbox()
	for _, module := range modules {
		ast.WalkWiths(module, func(with *ast.With) bool {
			if name := with.Value.String(); ast.BuiltinMap[name] != nil && sandbox().ContainsBuiltin(name) {
				declared := callable()[wrapperOf(ast.BuiltinMap[name]).String()].Decl
				capabilities.Builtins = append(slices.Clip(capabilities.Builtins), declared)
			}
			return false
		})
	}
	return &capabilities
}

// function lowers a call, whose last operand may be a pattern for the result.
func (b *block) function(terms []*ast.Term) {
	operator := terms[0].Value.(ast.Ref)
	arity := b.compiler.GetArity(operator)
	builtin := ast.BuiltinMap[operator.String()]
	if arity < 0 || builtin != nil && builtin.Decl.Result() == nil {
		b.unmodelled(terms)
		return
	}
	call := []*ast.Term{terms[0]}
	for _, operand := range terms[1 : arity+1] {
		call = append(call, b.value(operand, nil))
	}
	hasResult := len(terms) > arity+1
	if builtin == ast.WalkBuiltin {
		if hasResult {
			b.walk(call[1], terms[2])
		}
		return
	}
	if builtin != nil {
		call[0] = b.wrapper(builtin)
	}
	switch {
	case hasResult:
		result := b.output(terms[arity+1])
		b.add(append(call, result))
		b.match(terms[arity+1], result)
	case builtin == nil && slices.ContainsFunc(b.compiler.GetRulesExact(operator), computesValue):
		result := b.temporary()
		b.add(append(call, result))
		b.truth(result)
	default:
		b.add(call)
	}
}

func computesValue(rule *ast.Rule) bool {
	return rule != nil && (!ast.IsScalar(rule.Head.Value.Value) || computesValue(rule.Else))
}

// walk is a loop, which the tracker knows by the path.
func (b *block) walk(root, pattern *ast.Term) {
	parts := make([]*ast.Term, 2)
	pair, isPair := pattern.Value.(*ast.Array)
	isPair = isPair && pair.Len() == 2
	if isPair {
		parts = members(pair)
	}
	b.loops = append(b.loops, nil)
	path := b.output(parts[0])
	b.loops[len(b.loops)-1] = path
	value := b.output(parts[1])
	b.call(primitiveWalk, root, ast.InternedTerm(b.keepsOrder), ast.ArrayTerm(path, value))
	if isPair {
		b.match(parts[0], path)
		b.match(parts[1], value)
	} else {
		b.match(pattern, ast.ArrayTerm(path, value))
	}
}

// unmodelled keeps an expression as it is.
func (b *block) unmodelled(terms any) {
	b.call(primitiveUnmodelled)
	b.add(terms)
	for name := range b.body[len(b.body)-1].Vars(ast.VarVisitorParams{SkipClosures: true, SkipRefCallHead: true}) {
		b.bound[name] = len(b.loops)
	}
}

// solved ends a body that gives no value. That of a guard only lets its caller go on, or stops it.
func (b *block) solved(isGuard bool) { b.ending(primitiveSolved, ast.InternedTerm(isGuard)) }

// yieldMember ends a body that adds to a set or an array, and returns what it is to add.
func (b *block) yieldMember(member *ast.Term) *ast.Term {
	member = b.value(member, nil)
	loops := b.loops
	if !b.keepsOrder {
		loops = b.loopsOf(member)
	}
	if len(loops) == 0 {
		b.solved(false)
		return member
	}
	added := b.temporary()
	b.ending(primitiveMember, member, ast.ArrayTerm(loops...), added)
	return added
}

// yieldSingle ends a body whose solutions must agree on a value, for each key if it has any.
func (b *block) yieldSingle(keysAndValue ...*ast.Term) {
	entry := ast.ArrayTerm(keysAndValue...)
	b.ending(primitiveSingle, entry, ast.ArrayTerm(b.loopsOf(entry)...))
}

// ending adds the last call of a body, with a location of its own by which the trace knows that body.
func (b *block) ending(primitive *ast.Term, operands ...*ast.Term) {
	location := &ast.Location{}
	if b.location != nil {
		*location = *b.location
	}
	b.location = location
	b.call(primitive, operands...)
}

// loopsOf returns the loops that a term's value may depend on. Later ones only decide whether there is a solution.
func (b *block) loopsOf(term *ast.Term) []*ast.Term {
	count := 0
	if len(b.loops) > 0 {
		for name := range term.Vars() {
			count = max(count, b.bound[name])
		}
	}
	return b.loops[:count]
}

func (b *block) add(terms any) {
	b.body = append(b.body, &ast.Expr{Terms: terms, Index: len(b.body), Location: b.location, With: b.with})
}

func (b *block) call(operator *ast.Term, operands ...*ast.Term) {
	b.add(append([]*ast.Term{operator}, operands...))
}

// temporary returns a new variable, for the next expression to bind.
func (b *block) temporary() *ast.Term {
	variable := ast.VarTerm(temporaryPrefix + strconv.Itoa(b.temporaries))
	b.temporaries++
	b.bound[variable.Value.(ast.Var)] = len(b.loops)
	return variable
}

func isTemporary(name ast.Var) bool { return strings.HasPrefix(string(name), temporaryPrefix) }

// output returns a variable for the next expression to bind: the pattern itself, if it is a new variable.
func (b *block) output(pattern *ast.Term) *ast.Term {
	if pattern == nil || !b.isNew(pattern) {
		return b.temporary()
	}
	b.bound[pattern.Value.(ast.Var)] = len(b.loops)
	return pattern
}

func (b *block) isNew(term *ast.Term) bool {
	name, isVariable := term.Value.(ast.Var)
	_, isBound := b.bound[name]
	return isVariable && !isBound && !ast.RootDocumentNames.Contains(term)
}
