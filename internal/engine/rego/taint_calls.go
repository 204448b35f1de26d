package rego

import (
	"errors"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"
)

// textEffect is what a built-in does to the texts and numbers that it is given.
type textEffect uint8

const (
	// keepsText is for one that passes them on as they are, or gives only a truth, a length or a position.
	keepsText textEffect = iota
	// joinsText is for one that writes them, whole, into a longer text.
	joinsText
	rewritesText
)

var formatters = []*ast.Builtin{ast.Concat, ast.Sprintf, ast.InternalTemplateString, ast.JSONMarshal}

var keepers = []string{
	"object", "array", "graph", "count", "indexof", "indexof_n", "strings.count", "type_name",
	"sort", "min", "max", "and", "or", "union", "intersection", "json.filter", "json.remove", "json.patch",
}

func textEffectOf(builtin *ast.Builtin) textEffect {
	family, _, _ := strings.Cut(builtin.Name, ".")
	result := builtin.Decl.Result()
	switch {
	case slices.Contains(formatters, builtin):
		return joinsText
	case result == nil, types.Compare(result, types.B) == 0,
		slices.Contains(keepers, family), slices.Contains(keepers, builtin.Name):
		return keepsText
	default:
		return rewritesText
	}
}

// textCall is one call that has joined or rewritten texts, or has failed.
type textCall struct {
	*wrapper
	arguments []*ast.Term
	// result is nil if it gave none. failure is its error, if it had one.
	result  *ast.Term
	failure string
}

// fewCalls are not worth a search for repeats.
const fewCalls = 100

// callKey is the same for equal calls.
type callKey struct {
	*wrapper
	hash int
}

func keyOf(w *wrapper, arguments []*ast.Term) callKey {
	const weight = 31
	key := callKey{wrapper: w}
	for _, argument := range arguments {
		key.hash = key.hash*weight + argument.Value.Hash()
	}
	return key
}

func isSameTerm(a, b *ast.Term) bool { return a.Value == b.Value || a.Equal(b) }

// noting keeps a call among the textCalls, and returns a yield that adds its result. A loop within a loop repeats
// its calls, and those are kept once.
func (c invocation) noting(w *wrapper) func(*ast.Term) error {
	var key callKey
	if c.noted != nil {
		key = keyOf(w, c.arguments)
		if earlier := c.noted[key]; earlier != nil && slices.EqualFunc(earlier.arguments, c.arguments, isSameTerm) {
			return c.yield
		}
	}
	call := &textCall{wrapper: w, arguments: slices.Clone(c.arguments)}
	if c.noted != nil {
		c.noted[key] = call
	} else if len(c.textCalls) > fewCalls {
		c.noted = map[callKey]*textCall{}
	}
	c.textCalls = append(c.textCalls, call)
	yield := c.yield
	return func(result *ast.Term) error {
		call.result = result
		return yield(result)
	}
}

// noteFailure keeps a call whose own error will be reported. That of the rest of the body comes as a Halt.
func (c invocation) noteFailure(w *wrapper, err error) {
	_, isOfRest := errors.AsType[topdown.Halt](err)
	cause, ok := errors.AsType[*topdown.Error](err)
	if ok && !isOfRest && !c.isBuiltin && cause.Code != topdown.TypeErr {
		failed := &textCall{wrapper: w, arguments: slices.Clone(c.arguments), failure: cause.Message}
		c.textCalls = append(c.textCalls, failed)
	}
}
