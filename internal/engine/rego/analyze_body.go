package rego

import (
	"maps"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

func (a *analysis) body(body ast.Body, f *frame) {
	for i, expression := range body {
		a.work++
		if a.work > maxWork {
			return
		}
		if len(expression.With) > 0 {
			a.seesAll = true
			a.reads.References = true
			a.replacesInput = true
		}
		if expression.Negated {
			a.nested(f, func(inner *frame) { a.expression(expression, inner) })
		} else {
			a.expression(expression, f)
		}
		visitor := ast.NewVarVisitor().WithParams(ast.VarVisitorParams{SkipClosures: true, SkipRefCallHead: true})
		visitor.Walk(expression)
		for name := range visitor.Vars() {
			if _, isBound := f.variables[name]; !isBound {
				f.variables[name] = abstractValue{}
			}
		}
		if f == a.entry {
			a.extendPrecondition(i + 1)
		}
	}
}

// nested reads a body whose variables and requirements do not reach the one around it.
func (a *analysis) nested(outer *frame, read func(*frame)) {
	inner := &frame{variables: maps.Clone(outer.variables), selected: maps.Clone(outer.selected)}
	read(inner)
	outer.needsStack = outer.needsStack || inner.needsStack
}

func (a *analysis) expression(expression *ast.Expr, f *frame) {
	switch terms := expression.Terms.(type) {
	case *ast.Term:
		a.term(terms, f)
	case []*ast.Term:
		if expression.IsEquality() {
			a.unify(terms[1], terms[2], f)
		} else {
			a.call(expression.Operator(), terms[1:], f)
		}
	case *ast.Every:
		a.nested(f, func(inner *frame) {
			domain := a.term(terms.Domain, inner)
			// A test of Type here is a claim about every resource, and selects none.
			each := a.step(domain, terms.Key, inner)
			if each.of != nil {
				each.of.frame = nil
			}
			a.bind(terms.Value, each, inner)
			a.body(terms.Body, inner)
		})
	default: // not, and, or
		ast.NewGenericVisitor(func(node any) bool {
			body, isBody := node.(ast.Body)
			if isBody {
				a.nested(f, func(inner *frame) { a.body(body, inner) })
			}
			return isBody
		}).Walk(expression)
	}
}

func (a *analysis) unify(left, right *ast.Term, f *frame) {
	if isUnbound(right, f) || ast.IsScalar(left.Value) {
		left, right = right, left
	}
	if isUnbound(left, f) || !ast.IsScalar(right.Value) {
		value := a.term(right, f)
		if literal := value.literal; literal != nil && ast.IsScalar(literal.Value) && !isUnbound(left, f) {
			a.compared(a.bind(left, value, f), literal, f)
			return
		}
		a.bind(left, value, f)
		return
	}
	a.term(right, f)
	value := a.term(left, f)
	a.compared(value, right, f)
	a.requireTypes(value, right, f)
}

func isUnbound(term *ast.Term, f *frame) bool {
	name, isVariable := term.Value.(ast.Var)
	_, isBound := f.variables[name]
	return isVariable && !isBound
}

// bind gives a new variable its value. Matching anything else compares the value as a whole.
// It returns what the pattern is then known to be.
func (a *analysis) bind(pattern *ast.Term, value abstractValue, f *frame) abstractValue {
	if isUnbound(pattern, f) {
		f.variables[pattern.Value.(ast.Var)] = value
		return value
	}
	a.useWhole(value, f)
	matched := a.term(pattern, f)
	a.useWhole(matched, f)
	return matched
}

// requireTypes narrows a selection when its own body requires Type to be one of some strings.
func (a *analysis) requireTypes(value abstractValue, allowed *ast.Term, f *frame) {
	if value.level != atType || value.of == nil || value.of.frame != f || value.of.types != nil {
		return
	}
	var types []string
	other := false
	note := func(term *ast.Term) {
		text, isText := term.Value.(ast.String)
		types = append(types, string(text))
		other = other || !isText
	}
	switch allowed := allowed.Value.(type) {
	case ast.Set:
		allowed.Foreach(note)
	case *ast.Array:
		allowed.Foreach(note)
	default:
		note(ast.NewTerm(allowed))
	}
	if !other {
		value.of.types = types
	}
}

func (a *analysis) call(operator ast.Ref, operands []*ast.Term, f *frame) {
	arity := a.compiler.GetArity(operator)
	if arity < 0 || arity > len(operands) {
		arity = len(operands)
	}
	arguments := make([]abstractValue, arity)
	for i := range arguments {
		arguments[i] = a.term(operands[i], f)
	}
	var result abstractValue
	if readsClock(operator.String()) {
		a.precondition.hasEnded = true
		a.reads.Clock = true
	}
	name := operator.String()
	a.prints = a.prints || name == ast.InternalPrint.Name
	if arity > 0 {
		a.noteAccess(name, operands[0], f)
		a.noteNetwork(name, operands[0], f)
		a.noteSecrets(name, f)
	}
	a.lintCall(name, operands, arguments, len(operands) == arity, f)
	switch {
	case operator.HasPrefix(ast.DefaultRootRef):
		result = a.definitions(a.compiler.GetRulesExact(operator), arguments, f)
	case name == ast.ObjectGet.Name:
		found := a.get(arguments[0], operands[1], f)
		result = a.either(found, arguments[2], f)
		result.path, result.literal = found.path.withFallback(operands[2]), nil
	case name == ast.IsObject.Name || name == ast.IsArray.Name || name == ast.IsString.Name || name == ast.IsNull.Name:
	case name == ast.Count.Name && arguments[0].held == underKeys:
		// Only under keys: in a set, resources cut down to the same thing would count once
	case name == ast.Or.Name:
		result = a.either(arguments[0], arguments[1], f)
	case f.positive && len(operands) == arity && asksForAny(name, operands) && arguments[0].isCount:
		a.drive(arguments[0].from, true)
	default:
		if name == ast.Member.Name && len(operands) == arity && !ast.IsScalar(operands[1].Value) {
			a.requireTypes(arguments[0], operands[1], f)
		}
		f.needsStack = f.needsStack || name == ast.Count.Name && arguments[0].level == atResources
		for _, argument := range arguments {
			a.useWhole(argument, f)
		}
	}
	if len(operands) == arity && asksForAny(name, operands) && arguments[0].isCount {
		a.require(f, &requirement{anyOf: arguments[0].sources})
	}
	if operator.Equal(ast.Count.Ref()) {
		result = abstractValue{isCount: true, from: arguments[0].from, sources: arguments[0].sources}
	}
	if len(operands) > arity {
		a.bind(operands[arity], result, f)
	}
}

// asksForAny recognises the ways of asking whether a count is more than none.
func asksForAny(operator string, operands []*ast.Term) bool {
	bounds := map[string]int{ast.GreaterThan.Name: 0, ast.NotEqual.Name: 0, ast.GreaterThanEq.Name: 1}
	least, isComparison := bounds[operator]
	return isComparison && operands[1].Equal(ast.InternedTerm(least))
}

// get follows the key, or the list of keys, of an object.get.
func (a *analysis) get(object abstractValue, key *ast.Term, f *frame) abstractValue {
	path, isPath := key.Value.(*ast.Array)
	if !isPath {
		path = ast.NewArray(key)
	}
	// The default stands in for what is missing, so a selection here requires nothing.
	a.nested(f, func(inner *frame) {
		if !key.IsGround() && a.term(key, inner).text == nil {
			a.useWhole(object, inner)
		}
		path.Foreach(func(step *ast.Term) { object = a.step(object, step, inner) })
	})
	if object.level == atType {
		object.of = nil
	}
	return object
}

// readsClock also recognises the built-ins that ask whether a certificate or a token has expired.
func readsClock(builtin string) bool {
	return builtin == ast.NowNanos.Name || strings.HasPrefix(builtin, "crypto.x509.") ||
		strings.HasPrefix(builtin, "io.jwt.")
}
