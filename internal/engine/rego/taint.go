package rego

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/engine"
)

// No mask recognises a secret that a rule has cut short, encoded or hashed. So a run of a user's rule notes its calls
// of the built-ins that could do that. If it says anything, they are gone through in order, and whatever comes of a
// secret is tainted. Taint goes by value, since neither OPA nor the tracker keeps a term's identity.

// taint is what one run has made of secrets.
type taint struct {
	*tracker
	splitter *secret.Splitter
	literals func() map[ast.Value]bool
	values   map[ast.Value]tainted
	// masker masks the tainted values, and the errors of calls that were given one or a secret.
	masker func() *secret.Masker
	texts  []string
}

// tainted is what may be shown of a value, and the parts of it that may not.
type tainted struct {
	shown  *ast.Term
	hidden []string
}

var stars = ast.StringTerm(secret.Stars)

// tainter returns a function that goes through the run's calls, once. It is nil if there are none.
func (t *tracker) tainter(literals func() map[ast.Value]bool) func(*secret.Splitter) *taint {
	if t.textCalls == nil {
		return nil
	}
	x := &taint{tracker: t, literals: literals, values: map[ast.Value]tainted{}}
	x.masker = sync.OnceValue(func() *secret.Masker { return secret.NewMasker(x.texts) })
	var once sync.Once
	return func(splitter *secret.Splitter) *taint {
		once.Do(func() {
			x.splitter = splitter
			for _, call := range t.textCalls {
				x.follow(call)
			}
		})
		return x
	}
}

func (x *taint) follow(call *textCall) {
	switch {
	case call.failure != "":
		if _, hidden := x.split(call.arguments...); hidden != nil { // the cause may quote any part of an operand
			x.texts = append(x.texts, strings.TrimPrefix(x.display(call.failure), call.Name+": "))
		}
	case call.result == nil, call.Builtin == ast.Minus && isSet(call.result):
	case call.textEffect == joinsText:
		x.rejoin(call)
	default:
		if open, hidden := x.split(call.arguments...); hidden != nil {
			x.taintResult(call.result, x.splitter.Rewriting(open, hidden))
		}
	}
}

// taintResult spares what comes of the arguments' open text, such as the host of a URL that has a password. It also
// spares a piece of inline code that the rule's file spells out, such as the name of a banned module.
func (x *taint) taintResult(result *ast.Term, rewriting *secret.Rewriting) {
	x.eachScalar(result, func(scalar *ast.Term, text string) {
		shown, hidden := x.splitter.Split(text)
		isComputedNumber := scalar == result && !isText(scalar)
		isLiteral := x.literals()[scalar.Value] && rewriting.IsOfCodeOrSettings(text)
		switch {
		case isComputedNumber || !isLiteral && !rewriting.IsOpen(shown):
			x.add(scalar, stars, []string{text})
		case hidden != nil:
			x.add(scalar, ast.StringTerm(shown), hidden)
		}
	})
}

// shortestLiteral leaves out the marks and letters that any text may have by chance.
const shortestLiteral = 3

// literalsOf returns the texts that a file spells out.
func literalsOf(module *ast.Module) map[ast.Value]bool {
	literals := map[ast.Value]bool{}
	ast.WalkTerms(module, func(term *ast.Term) bool {
		if text, _ := term.Value.(ast.String); len(text) >= shortestLiteral {
			literals[text] = true
		}
		return false
	})
	return literals
}

func (x *taint) add(scalar, shown *ast.Term, hidden []string) {
	x.values[scalar.Value] = tainted{shown, hidden}
	x.texts = append(x.texts, x.readable(scalar).Text)
}

// of returns the taint of a scalar, or of the value that an unknown is taken to have.
func (x *taint) of(scalar *ast.Term) (tainted, bool) {
	found, isTainted := x.values[scalar.Value]
	if !isTainted && x.behind(scalar) != nil {
		found, isTainted = x.values[x.valueOf(scalar).Value]
	}
	return found, isTainted
}

// shortestNumber spares counts and sizes, which a short secret may equal by chance.
const shortestNumber = 4

// split returns what may be shown of the scalars in some terms, and the parts of them that may not.
func (x *taint) split(terms ...*ast.Term) (open, hidden []string) {
	x.eachScalar(ast.ArrayTerm(terms...), func(scalar *ast.Term, text string) {
		if found, isTainted := x.of(scalar); isTainted {
			text, hidden = x.readable(found.shown).Text, append(hidden, found.hidden...)
		}
		var own []string
		if _, isNumber := scalar.Value.(ast.Number); !isNumber || len(text) >= shortestNumber {
			text, own = x.splitter.Split(text)
		}
		open, hidden = append(open, text), append(hidden, own...)
	})
	return open, hidden
}

// eachScalar visits the numbers, the texts that are not empty and the placeholders in a term, with what a message
// would show of each.
func (x *taint) eachScalar(term *ast.Term, visit func(scalar *ast.Term, text string)) {
	holds(term, func(inner *ast.Term) bool {
		if _, isNumber := inner.Value.(ast.Number); isNumber || isText(inner) || x.behind(inner) != nil {
			if text := x.readable(inner).Text; text != "" {
				visit(inner, text)
			}
		}
		return false
	})
}

// rejoin repeats a call that joins texts, on what may be shown of them.
func (x *taint) rejoin(call *textCall) {
	given := ast.ArrayTerm(call.arguments...)
	_, hidden := x.split(given)
	if hidden == nil {
		return
	}
	// A short secret is masked only as a whole word, which it may no longer be.
	joined, _ := x.splitter.Split(x.readable(call.result).Text)
	x.eachScalar(given, func(scalar *ast.Term, text string) {
		if _, isTainted := x.of(scalar); !isTainted && len(text) < secret.LongText && strings.Contains(joined, text) {
			if open, own := x.split(scalar); own != nil {
				x.add(scalar, ast.StringTerm(open[0]), own)
			}
		}
	})
	arguments := members(x.masked(given).Value)
	if call.Builtin == ast.Sprintf && isArray(arguments[1]) {
		arguments = x.formatWithoutSecrets(arguments[0], arguments[1])
	}
	if given.Equal(ast.ArrayTerm(arguments...)) {
		return
	}
	shown := stars
	again := invocation{tracker: x.tracker, arguments: arguments, yield: func(result *ast.Term) error {
		shown = result
		return nil
	}}
	_ = call.run(&topdown.BuiltinContext{Context: context.Background()}, again) // after an error, nothing is shown
	x.add(call.result, shown, hidden)
}

// formatWithoutSecrets returns sprintf's arguments with no secret in the format, or under a verb that would change it.
func (x *taint) formatWithoutSecrets(format, values *ast.Term) []*ast.Term {
	if open, hidden := x.split(format); format.Location == nil && hidden != nil {
		format = ast.StringTerm(open[0])
	}
	items := members(values.Value)
	hideIfSecret := func(index int) {
		if _, hidden := x.split(items[index]); hidden != nil {
			items[index] = stars
		}
	}
	text := eachVerb(format, values, func(verb string, index int) string {
		if strings.ContainsAny(verb, "[*") { // the verbs no longer take the values in turn
			for at := range items {
				hideIfSecret(at)
			}
		} else if verb != "%v" && verb != "%s" && verb != "%q" {
			if hideIfSecret(index); items[index] == stars {
				return "%v"
			}
		}
		return verb
	})
	return []*ast.Term{ast.StringTerm(text), ast.ArrayTerm(items...)}
}

// masked returns a term with each tainted scalar replaced, or the same term if it has none.
func (x *taint) masked(term *ast.Term) *ast.Term {
	if !ast.IsScalar(term.Value) && x.behind(term) == nil {
		return rebuilt(term, x.masked)
	}
	found, _ := x.of(term)
	return cmp.Or(found.shown, term)
}

// resultKeys are those that entry.violation reads.
var resultKeys = []string{"msg", "message", "fix", "proof", "resource", "path", "position", "edit"}

// about says what may be shown of one result. read gives the Violation that a result comes to.
func (x *taint) about(result *ast.Term, read func(*ast.Term) engine.Violation) *engine.Taint {
	if len(x.texts) == 0 {
		return nil
	}
	masked := x.masked(result)
	if isObject(result) && x.behind(result) == nil {
		masked = rebuilt(result, func(part *ast.Term) *ast.Term {
			if name, _ := part.Value.(ast.String); part.Location != nil && slices.Contains(resultKeys, string(name)) {
				return part
			}
			return x.masked(part)
		})
	}
	written, shown := read(result), read(masked)
	about := &engine.Taint{Masker: x.masker(), Shown: map[string]string{
		written.Proof: shown.Proof, written.Fix: shown.Fix, written.Message: shown.Message,
	}}
	shownSteps := shown.Path.Texts()
	for _, step := range written.Path {
		if !slices.Contains(shownSteps, step.Text()) {
			about.Steps = append(about.Steps, step.Text())
		}
	}
	if proposed := result.Get(ast.InternedTerm("edit")); proposed != nil {
		about.IsInEdit = x.masked(proposed) != proposed || about.Steps != nil
	}
	about.IsInMessage = written.Message != shown.Message
	return about
}
