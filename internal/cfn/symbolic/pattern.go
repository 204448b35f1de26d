package symbolic

import (
	"fmt"
	regex "regexp/syntax"
	"slices"
	"strconv"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/cfngate/cfngate/internal/cfn"
)

type matchAnswer struct{ may, must bool }

// A rule asks the same few patterns about the same few shapes of text, again and again.
var matchAnswers, _ = lru.New[string, matchAnswer](4096)

// MayMatch reports whether some value of a text with symbols matches a regular expression.
func MayMatch(text *cfn.Node, pattern string) bool {
	may, _ := matches(text, pattern)
	return may
}

// MustMatch reports whether every value of such a text does.
func MustMatch(text *cfn.Node, pattern string) bool {
	_, must := matches(text, pattern)
	return must
}

// matches tells whether a text with symbols may, and whether it must, match a regular expression.
func matches(node *cfn.Node, pattern string) (may, must bool) {
	parts := []cfn.Part{{Text: node.Text}}
	switch {
	case node.Is(cfn.String):
	case !isUnknown(node) || node.Symbolic.Type == cfn.Number:
		return false, false
	case node.Symbolic.Unresolved != nil && strings.Contains(pattern, "resolve"):
		parts = node.Symbolic.Unresolved // the rule asks whether this is a dynamic reference
	default:
		parts = node.Symbolic.Parts
	}
	var shape strings.Builder
	for _, part := range parts {
		shape.WriteString(part.Text)
		if part.Symbol != nil {
			fmt.Fprint(&shape, "\x00", part.Symbol.Class, part.Symbol.MayBeEmpty(), part.Symbol.Pattern, "\x00")
		}
	}
	key := pattern + "\x01" + shape.String()
	answer, known := matchAnswers.Get(key)
	if !known {
		answer = matchAll(parts, pattern)
		if len(key) < 1024 {
			matchAnswers.Add(key, answer)
		}
	}
	return answer.may, answer.must
}

// matchAll runs the pattern's automaton over every text that parts could spell, all at once.
func matchAll(parts []cfn.Part, pattern string) matchAnswer {
	maybe := matchAnswer{may: true}
	machine := compile(pattern)
	if machine == nil {
		return maybe
	}
	states := map[state]bool{{previous: -1}: true}
	for _, part := range parts {
		for _, r := range part.Text {
			states = machine.after(states, r)
		}
		if part.Symbol != nil {
			states = machine.afterSymbol(states, part.Symbol)
			if states == nil {
				return maybe
			}
		}
	}
	states = machine.after(states, -1)
	may := states[state{matched: true}]
	return matchAnswer{may: may, must: may && len(states) == 1}
}

// state is where a search stands after some text. threads holds one rune per live instruction.
type state struct {
	threads  string
	previous rune
	matched  bool
}

type automaton struct {
	program *regex.Prog
	// classes has one of each instruction that reads a rune. A repeat such as x{1,255} makes many that are alike.
	classes []*regex.Inst
	// visited has, for each instruction, the last of the steps that came to it.
	visited []int
	steps   int
}

// compile returns nil for a pattern that is too large, or that needs look-around as Go's cannot.
func compile(pattern string) *automaton {
	parsed, err := regex.Parse(pattern, regex.Perl)
	if err != nil {
		return nil
	}
	program, err := regex.Compile(parsed.Simplify())
	if err != nil || len(program.Inst) > maxInstructions {
		return nil
	}
	a := &automaton{program: program, visited: make([]int, len(program.Inst))}
	for i := range program.Inst {
		instruction := &program.Inst[i]
		isAlike := func(other *regex.Inst) bool {
			return other.Arg == instruction.Arg && slices.Equal(other.Rune, instruction.Rune)
		}
		if len(instruction.Rune) > 0 && !slices.ContainsFunc(a.classes, isAlike) {
			a.classes = append(a.classes, instruction)
		}
	}
	return a
}

func (a *automaton) after(states map[state]bool, r rune) map[state]bool {
	next := map[state]bool{}
	for from := range states {
		next[a.step(from, r)] = true
	}
	return next
}

// afterSymbol returns the states that any value of the symbol can lead to, or nil if there are too many.
// The symbol's own pattern runs alongside, so that values which it refuses are left out.
func (a *automaton) afterSymbol(states map[state]bool, symbol *cfn.Symbol) map[state]bool {
	type pair struct{ searched, allowed state }
	allowed := compile(`^(?:` + symbol.Pattern + `)$`)
	if symbol.Pattern == "" || allowed == nil {
		allowed = compile("")
	}
	runes := slices.Concat(alphabet, a.otherRunes(), allowed.otherRunes())
	runes = representatives(slices.DeleteFunc(runes, func(r rune) bool { return !symbol.Class.Admits(r) }), a, allowed)
	var pending []pair
	for from := range states {
		pending = append(pending, pair{from, state{previous: -1}})
	}
	reached := map[state]bool{}
	seen := map[pair]bool{}
	for ; len(pending) > 0 && len(seen) <= maxStates; pending = pending[1:] {
		from := pending[0]
		if allowed.step(from.allowed, -1).matched && (from.allowed.previous != -1 || symbol.MayBeEmpty()) {
			reached[from.searched] = true
		}
		for _, r := range runes {
			next := pair{allowed: allowed.step(from.allowed, r)}
			if !next.allowed.matched && next.allowed.threads == "" {
				continue
			}
			next.searched = a.step(from.searched, r)
			if !seen[next] {
				seen[next] = true
				pending = append(pending, next)
			}
		}
	}
	if len(pending) > 0 || len(reached) == 0 {
		return nil
	}
	return reached
}

// alphabet is printable ASCII, and one letter to stand for the rest.
var alphabet = func() []rune {
	runes := []rune{'é'}
	for r := ' '; r <= '~'; r++ {
		runes = append(runes, r)
	}
	return runes
}()

// otherRunes gives a rune for each part of the pattern that nothing in the alphabet matches, such as a line break.
func (a *automaton) otherRunes() (runes []rune) {
	for _, instruction := range a.classes {
		isOutside := !slices.ContainsFunc(alphabet, instruction.MatchRune)
		if isOutside && !slices.Contains(runes, instruction.Rune[0]) {
			runes = append(runes, instruction.Rune[0])
		}
	}
	return runes
}

// representatives keeps one of each group of runes that none of the automata can tell apart.
func representatives(runes []rune, automata ...*automaton) []rune {
	seen := map[string]bool{}
	return slices.DeleteFunc(runes, func(r rune) bool {
		signs := []byte{byte(boundaryClass(r))}
		for _, a := range automata {
			for _, instruction := range a.classes {
				signs = strconv.AppendBool(signs, instruction.MatchRune(r))
			}
		}
		isSeen := seen[string(signs)]
		seen[string(signs)] = true
		return isSeen
	})
}

// step reads one rune, or -1 for the end of the text.
func (a *automaton) step(from state, r rune) state {
	if from.matched {
		return from
	}
	context := regex.EmptyOpContext(from.previous, r)
	a.steps++
	var threads []rune
	for pending := append([]rune(from.threads), rune(a.program.Start)); len(pending) > 0; {
		at := pending[0]
		pending = pending[1:]
		if a.visited[at] == a.steps {
			continue
		}
		a.visited[at] = a.steps
		instruction := &a.program.Inst[at]
		switch instruction.Op {
		case regex.InstMatch:
			return state{matched: true}
		case regex.InstAlt, regex.InstAltMatch:
			pending = append(pending, rune(instruction.Out), rune(instruction.Arg))
		case regex.InstCapture, regex.InstNop:
			pending = append(pending, rune(instruction.Out))
		case regex.InstEmptyWidth:
			if regex.EmptyOp(instruction.Arg)&^context == 0 {
				pending = append(pending, rune(instruction.Out))
			}
		case regex.InstFail:
		default:
			if r >= 0 && instruction.MatchRune(r) {
				threads = append(threads, rune(instruction.Out))
			}
		}
	}
	slices.Sort(threads)
	return state{threads: string(slices.Compact(threads)), previous: boundaryClass(r)}
}

// boundaryClass keeps of a rune only what \b and ^ can tell apart.
func boundaryClass(r rune) rune {
	switch {
	case regex.IsWordChar(r):
		return 'a'
	case r == '\n':
		return r
	default:
		return ' '
	}
}
