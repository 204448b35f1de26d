package rego

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/engine"
)

// No mask recognises a secret that a rule has cut short, encoded or hashed. So a run of a user's rule notes its calls
// of the built-ins that could do that. If it says anything, they are gone through in order, and whatever comes of a
// secret is tainted.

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
	"object", "array", "graph", "numbers", "count", "indexof", "indexof_n", "strings.count", "type_name",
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

// mayTaint is false for a call that only joins texts, until another has rewritten some.
func (t *tracker) mayTaint(w *wrapper, arguments []*ast.Term) bool {
	if t.isBuiltin || w.textEffect == keepsText {
		return false
	}
	return w.textEffect == rewritesText || t.textCalls != nil || w.Builtin == ast.Sprintf && cutsValues(arguments[0])
}

// cutsValues reports whether a format has a verb that may write only a part of a value, or another form of it.
func cutsValues(format *ast.Term) bool {
	text, _ := format.Value.(ast.String)
	rest := string(text)
	for {
		if _, rest, _ = strings.Cut(rest, "%"); rest == "" {
			return false
		} else if !strings.ContainsAny(rest[:1], "vsqd%") {
			return true
		}
		rest = rest[1:]
	}
}

// fewCalls are not worth a search for repeats.
const fewCalls = 100

// callKey tells calls apart. Collections go by their addresses.
type callKey struct {
	*wrapper
	arguments [3]ast.Value
}

// noting keeps a call among the textCalls, and returns a yield that adds its result. A loop within a loop repeats
// its calls, and those are kept once.
func (c invocation) noting(w *wrapper) func(*ast.Term) error {
	if key := (callKey{wrapper: w}); len(c.arguments) <= len(key.arguments) && len(c.textCalls) > fewCalls {
		for i, argument := range c.arguments {
			key.arguments[i] = argument.Value
		}
		if c.isNoted[key] {
			return c.yield
		}
		if c.isNoted == nil {
			c.isNoted = map[callKey]bool{}
		}
		c.isNoted[key] = true
	}
	call := &textCall{wrapper: w, arguments: slices.Clone(c.arguments)}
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

// taint holds what to show in place of each scalar that comes of a secret.
type taint struct {
	*tracker
	covered func(text string) []bool
	shown   map[ast.Value]*ast.Term
	// failures are the errors of calls that were given a secret, any part of which they may quote.
	failures []engine.Replacement
}

var stars = ast.StringTerm(secret.Stars)

// tainter returns a function that goes through the run's calls, once.
func (t *tracker) tainter() func(covered func(string) []bool) *taint {
	x := &taint{tracker: t, shown: map[ast.Value]*ast.Term{}}
	var once sync.Once
	return func(covered func(string) []bool) *taint {
		once.Do(func() {
			x.covered = covered
			for _, call := range t.textCalls {
				x.follow(call)
			}
		})
		return x
	}
}

func (x *taint) follow(call *textCall) {
	given := ast.ArrayTerm(call.arguments...)
	masked := x.masked(given)
	isTainted := masked != given
	var open, hidden []string
	if call.textEffect == rewritesText || call.failure != "" {
		open, hidden = x.split(given)
	}
	switch {
	case call.failure != "" && (isTainted || hidden != nil):
		shown := call.Name + ": " + secret.Stars + " (the cause may quote a secret)"
		x.failures = append(x.failures, engine.Replacement{Text: x.display(call.failure), Shown: shown})
	case call.result == nil:
	case call.textEffect == joinsText:
		x.rejoin(call, members(masked.Value), isTainted)
	case isTainted || hidden != nil:
		x.taintResult(call.result, open, hidden, isTainted)
	}
}

// longestSearch bounds the texts that are searched for each part of a result.
const longestSearch = 64 << 10

// taintResult spares the parts that come of an argument's open text, such as the host of a URL with a password.
func (x *taint) taintResult(result *ast.Term, open, hidden []string, isTainted bool) {
	inOpen, inHidden := strings.ToLower(strings.Join(open, "\x00")), strings.ToLower(strings.Join(hidden, "\x00"))
	isTainted = isTainted || len(inOpen)+len(inHidden) > longestSearch
	x.eachScalar(result, func(scalar *ast.Term, text string) {
		text = strings.ToLower(text)
		if isTainted || !strings.Contains(inOpen, text) || strings.Contains(inHidden, text) {
			x.shown[scalar.Value] = stars
		}
	})
}

// shortestNumber spares counts and sizes, which a short secret may equal by chance.
const shortestNumber = 4

// split returns the scalars in a term with their secrets masked, and those secrets.
func (x *taint) split(term *ast.Term) (open, hidden []string) {
	x.eachScalar(term, func(scalar *ast.Term, text string) {
		var covered []bool
		if isText(scalar) || len(text) >= shortestNumber {
			covered = x.covered(text)
		}
		open = append(open, secret.Blank(text, covered))
		hidden = append(hidden, secret.CoveredTexts(text, covered)...)
	})
	return open, hidden
}

// eachScalar visits the numbers and the texts in a term that are not empty, as a message would show them.
func (x *taint) eachScalar(term *ast.Term, visit func(scalar *ast.Term, text string)) {
	holds(term, func(inner *ast.Term) bool {
		switch value := inner.Value.(type) {
		case ast.Number:
			visit(inner, string(value))
		case ast.String:
			if value != "" {
				visit(inner, x.display(string(value)))
			}
		}
		return false
	})
}

// rejoin repeats a call that joins texts, on what may be shown of them.
func (x *taint) rejoin(call *textCall, arguments []*ast.Term, isTainted bool) {
	if call.Builtin == ast.Sprintf && isArray(arguments[1]) {
		before, values := members(call.arguments[1].Value), members(arguments[1].Value)
		if cutsValues(arguments[0]) {
			for i, value := range values {
				if _, hidden := x.split(value); hidden != nil {
					values[i], isTainted = stars, true
				}
			}
		}
		format := ast.StringTerm(eachVerb(arguments[0], arguments[1], func(verb string, index int) string {
			if values[index] == stars && values[index] != before[index] && verb != "%q" {
				return "%v"
			}
			return verb
		}))
		arguments = []*ast.Term{format, x.numbersForVerbs(format, ast.ArrayTerm(values...))}
	}
	if !isTainted {
		return
	}
	x.shown[call.result.Value] = stars
	_ = call.original(topdown.BuiltinContext{Context: context.Background()}, arguments, func(result *ast.Term) error {
		x.shown[call.result.Value] = result
		return nil
	})
}

// masked returns a term with each tainted scalar replaced, or the same term if it has none.
func (x *taint) masked(term *ast.Term) *ast.Term {
	if !ast.IsScalar(term.Value) {
		return rebuilt(term, x.masked)
	}
	if shown := x.shown[term.Value]; shown != nil {
		return shown
	}
	return term
}

// replacements lists the tainted texts of one result. read gives the words that a result comes to.
func (x *taint) replacements(result *ast.Term, read func(*ast.Term) engine.Words) []engine.Replacement {
	masked := x.masked(result)
	if masked == result {
		return nil
	}
	all := []engine.Replacement{{Text: read(result).Message, Shown: read(masked).Message}}
	x.eachScalar(result, func(scalar *ast.Term, text string) {
		if shown := x.shown[scalar.Value]; shown != nil {
			all = append(all, engine.Replacement{Text: text, Shown: x.readable(shown).Text})
		}
	})
	return all
}
