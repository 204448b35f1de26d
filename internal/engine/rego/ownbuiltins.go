package rego

import (
	"maps"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cfngate/cfngate/internal/engine"
)

// ownBuiltin is one that cfngate adds to Rego. They are in access.go, network.go and secrets.go.
type ownBuiltin struct {
	signature *types.Function
	call      func(invocation) (*ast.Term, error)
}

var listOfObjects = types.NewArray(nil, types.NewObject(nil, types.NewDynamicProperty(types.S, types.A)))

// ofAny returns the signature of a function whose arguments may have any type.
func ofAny(arity int, result types.Type) *types.Function {
	return types.NewFunction(slices.Repeat([]types.Type{types.A}, arity), result)
}

var ownBuiltins = sync.OnceValue(func() map[string]ownBuiltin {
	all := maps.Clone(secretBuiltins)
	for name, question := range accessQuestions {
		all[name] = ownBuiltin{ofAny(1+question.more, listOfObjects), question.call}
	}
	for name, question := range networkQuestions {
		all[name] = ownBuiltin{ofAny(question.arity, question.result), question.ask}
	}
	return all
})

func isOwnBuiltin(name string) bool { return ownBuiltins()[name].call != nil }

// Builtins declares the built-ins that cfngate adds to Rego, in order of name.
func Builtins() []*ast.Builtin {
	var all []*ast.Builtin
	for _, name := range slices.Sorted(maps.Keys(ownBuiltins())) {
		all = append(all, &ast.Builtin{Name: name, Decl: ownBuiltins()[name].signature})
	}
	return all
}

// BuiltinsUsed names, in order, those of Builtins that some files call.
func BuiltinsUsed(sources []engine.Source) ([]string, error) {
	files, err := parseFiles(sources)
	used := map[string]bool{}
	for _, file := range files {
		ast.WalkRefs(file.module, func(ref ast.Ref) bool {
			if name := ref.String(); isOwnBuiltin(name) {
				used[name] = true
			}
			return false
		})
	}
	return slices.Sorted(maps.Keys(used)), err
}

func (b ownBuiltin) implement(name string) *topdown.Builtin {
	arity, givesList := b.signature.Arity(), b.signature.Result() != types.B
	return declare(name, arity,
		func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
			c := invoke(&call, operands, arity, yield)
			if givesList { // then its questions decide more than whether the body goes on
				c.pc.At(call.Location, false)
			}
			result, err := b.call(c)
			if err != nil {
				message := name + ": " + err.Error()
				return &topdown.Error{Code: topdown.BuiltinErr, Message: message, Location: call.Location}
			}
			return yield(result)
		})
}
