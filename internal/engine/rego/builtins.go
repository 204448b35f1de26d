package rego

import (
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cfngate/cfngate/internal/cfn"
)

// wrapper stands between a rule and a built-in. A placeholder gets past it in three ways alone: to one of the
// models, to a built-in that carries it without looking, or as the cause of a derived unknown.
type wrapper struct {
	*ast.Builtin
	original       topdown.BuiltinFunc
	model          model
	numberOperands []int
	// isTotal and mustBeKnown are what total says of the built-in.
	isTotal     bool
	mustBeKnown []int
	textEffect  textEffect
}

// wrapper returns the operator that lowered rules call in a built-in's place.
func (l *lowering) wrapper(builtin *ast.Builtin) *ast.Term {
	if builtin == ast.RegexMatch && l.isInLibrary {
		return quotedMatch
	}
	return wrapperOf(builtin)
}

func wrapperOf(builtin *ast.Builtin) *ast.Term {
	return operator("opa_" + strings.ReplaceAll(builtin.Name, ".", "_"))
}

// quotedMatch is regex.match for the built-in rules. They quote what they put in a pattern, so no value makes it fail.
var quotedMatch = operator("quoted_match")

// callable holds all that lowered rules call.
var callable = sync.OnceValue(func() map[string]*topdown.Builtin {
	all := primitives()
	add := func(operator *ast.Term, w *wrapper) {
		all[operator.String()] = declare(operator.String(), w.Decl.Arity(), w.call)
	}
	for _, builtin := range ast.Builtins {
		add(wrapperOf(builtin), newWrapper(builtin))
	}
	for name, builtin := range ownBuiltins() {
		all[name] = builtin.implement(name)
	}
	match := newWrapper(ast.RegexMatch)
	match.mustBeKnown = nil
	add(quotedMatch, match)
	return all
})

func newWrapper(builtin *ast.Builtin) *wrapper {
	w := &wrapper{
		Builtin: builtin, original: topdown.GetBuiltin(builtin.Name),
		model: models[builtin.Name], numberOperands: numberOperands(builtin), textEffect: textEffectOf(builtin),
	}
	w.mustBeKnown, w.isTotal = total[builtin.Name]
	if builtin == ast.NumbersRange || builtin == ast.NumbersRangeStep {
		w.original = withShortRange(w.original, builtin.Decl.Arity())
	}
	return w
}

func (w *wrapper) call(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
	c := invoke(&call, operands, w.Decl.Arity(), yield)
	if !c.isBuiltin && w.textEffect != keepsText {
		c.yield = c.noting(w)
	}
	err := w.run(&call, c)
	if err != nil {
		c.noteFailure(w, err)
	}
	return err
}

func (w *wrapper) run(call *topdown.BuiltinContext, c invocation) error {
	if c.forms != nil && (w.Builtin == ast.JSONMarshal || w.Builtin == ast.YAMLMarshal) {
		c.yield = c.remembering(c.arguments[0], c.yield)
	}
	if w.model != nil {
		if result, isModelled := w.model(c.tracker, c.arguments); isModelled {
			return c.give(result)
		}
	}
	arguments := c.withNumbers(w, c.arguments)
	if !c.active || c.isCarried(w.Name, arguments) {
		return w.original(*call, arguments, c.yield)
	}
	arguments = slices.Clone(arguments)
	for i, argument := range arguments {
		arguments[i] = c.valueOf(argument)
	}
	if !slices.ContainsFunc(arguments, c.holdsPlaceholder) {
		return w.original(*call, arguments, c.yield)
	}
	result, err := c.derive(w, arguments, func(arguments []*ast.Term) (result *ast.Term, err error) {
		err = w.original(*call, arguments, func(term *ast.Term) error {
			result = term
			return nil
		})
		return result, err
	})
	if err != nil {
		return err
	}
	return c.give(result)
}

// isCarried reports whether a built-in would only move these arguments' placeholders about.
func (t *tracker) isCarried(name string, arguments []*ast.Term) bool {
	switch name {
	case "object.keys", "array.concat", "or", "trace":
		return true
	case "array.reverse", "array.flatten", "union":
		return !t.isOpen(arguments[0])
	case "array.slice":
		return !t.isOpen(arguments[0]) && !slices.ContainsFunc(arguments[1:], t.holdsPlaceholder)
	case "object.remove", "object.filter":
		return !t.hasUnknownKey(arguments[0].Value) && !t.holdsPlaceholder(arguments[1])
	case "json.filter", "json.remove":
		return !t.holdsUnknownKey(arguments[0]) && !holds(arguments[0], t.isSegment) &&
			!t.holdsPlaceholder(arguments[1])
	case "object.union", "object.union_n":
		// Two calls that stand for scalars would be merged, as objects are.
		isCall := func(term *ast.Term) bool { return isObject(term) && t.behind(term) != nil }
		areSeveral := len(arguments) == 1 || holds(arguments[1], isCall)
		mergesCalls := areSeveral && holds(arguments[0], isCall)
		return !slices.ContainsFunc(arguments, t.holdsUnknownKey) && !t.isOpen(arguments[0]) && !mergesCalls
	default:
		return false
	}
}

// model computes a built-in on any values, known or not. A nil result is undefined. It leaves to the built-in
// itself the arguments that it does not model.
type model func(t *tracker, arguments []*ast.Term) (result *ast.Term, isModelled bool)

var models = map[string]model{
	"equal": relation((*tracker).equal),
	"neq":   relation(func(t *tracker, x, y *ast.Term) bool { return !t.equal(x, y) }),
	"lt":    relation((*tracker).less),
	"gt":    relation(func(t *tracker, x, y *ast.Term) bool { return t.less(y, x) }),
	"lte":   relation(func(t *tracker, x, y *ast.Term) bool { return !t.less(y, x) }),
	"gte":   relation(func(t *tracker, x, y *ast.Term) bool { return !t.less(x, y) }),
	"internal.member_2": relation(func(t *tracker, member, collection *ast.Term) bool {
		return !t.isScalar(collection) && t.contains(collection, member)
	}),
	"internal.member_3": func(t *tracker, arguments []*ast.Term) (*ast.Term, bool) {
		value := t.get(arguments[2], arguments[0])
		return ast.InternedTerm(value != nil && t.equal(value, arguments[1])), true
	},

	"object.get":    objectGet,
	"object.subset": objectSubset,
	"contains":      containsCall,
	"count":         count,
	"and":           filter(true),
	"minus":         filter(false),
	"intersection":  intersection,
	"max":           extreme(func(t *tracker, x, best *ast.Term) bool { return t.less(best, x) }),
	"min":           extreme((*tracker).less),
	"sort":          sorted,

	"is_string":  isOfKind(cfn.String),
	"is_number":  isOfKind(cfn.Number),
	"is_boolean": isOfKind(cfn.Bool),
	"is_array":   isOfKind(cfn.List),
	"is_null":    isOfKind(cfn.Null),
	"is_set": func(_ *tracker, arguments []*ast.Term) (*ast.Term, bool) {
		return ast.InternedTerm(isSet(arguments[0])), true
	},
	"is_object": func(t *tracker, arguments []*ast.Term) (*ast.Term, bool) {
		return ast.InternedTerm(isObject(arguments[0]) || t.behind(arguments[0]).IsResourceReference()), true
	},
	"type_name": func(t *tracker, arguments []*ast.Term) (*ast.Term, bool) {
		if node := t.behind(arguments[0]); node != nil {
			return ast.StringTerm(typeNames[node.EventualKind()]), true
		}
		return ast.StringTerm(ast.ValueName(arguments[0].Value)), true
	},
}

var typeNames = map[cfn.Kind]string{cfn.Number: "number", cfn.Bool: "boolean", cfn.String: "string"}

func relation(holds func(t *tracker, x, y *ast.Term) bool) model {
	return func(t *tracker, arguments []*ast.Term) (*ast.Term, bool) {
		return ast.InternedTerm(holds(t, arguments[0], arguments[1])), true
	}
}

func isOfKind(kind cfn.Kind) model {
	return func(t *tracker, arguments []*ast.Term) (*ast.Term, bool) {
		return ast.InternedTerm(!isSet(arguments[0]) && t.node(arguments[0]).EventualKind() == kind), true
	}
}
