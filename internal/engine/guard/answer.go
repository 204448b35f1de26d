package guard

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Why Guard cannot decide anything about an unknown by itself.
//
// Guard does three things with a value: a query steps through it, a check tests it, or it goes to a function or
// becomes a key.
//
//   - A query sees only shapes, and a stand-in has the shape of its value (see encode.go). Where that is not so,
//     at an index of an unknown list or anywhere inside an opaque value, the query yields a marked result. A check
//     on that goes either way, and a block, a filter or a count gives up.
//   - The shim takes over every check, and runs one piece of code on known and unknown values. Only its last step,
//     on one value or on two scalars, differs: for an unknown it is a question to the path condition.
//   - The shim sees every argument of a function and every variable that is used as a key, and gives up on one
//     that is marked. The one exception is a count of the items of a list, which is an unknown number.
//
// A query through a list gives `all` or `some` of its items to a check, a block or a filter, and the status of each
// of those is the status that it has on one of the items. So a list of any length can stand as one item, provided
// that each question may be about another. Only checks on `this` in one block are sure to share their item.

// answer is the reply to the shim's question (see host.rs).
type answer uint32

const (
	no answer = iota
	yes
	// incomparable fails a comparison, negated or not.
	incomparable
)

// withCount adds how many undecided questions have been asked so far.
func (a answer) withCount(asked int) answer { return a | answer(asked)<<2 }

func answerOf(holds bool) answer {
	if holds {
		return yes
	}
	return no
}

// question asks about the operator itself; the shim applies any negation (see unknowns.rs).
type question struct {
	Operator string    `json:"operator"`
	Left     operand   `json:"left"`
	Right    []operand `json:"right"`
	// Binding, unless 0, is the same for questions whose Left is the same item of a list.
	Binding int `json:"binding"`
	// Key is the rest of a query that stopped at Left, or nil if it stopped for want of an index.
	// Written is set if it stopped at the written form.
	Key     *string `json:"key"`
	Written bool    `json:"written"`
}

// oracle answers questions about the unknowns of one encoded document.
type oracle struct {
	*encoding
	// drawn counts, for each unknown, the items and the guesses that owe nothing to any before them.
	drawn map[string]int
	bound map[binding]operand
	// err is set once the rule has done what Guard would stop at, whatever the value.
	err error
}

var errEmptyNumber = errors.New("`empty` cannot test a number")

type binding struct{ list, number int }

func (o *oracle) ask(text []byte) answer {
	var q question
	if err := json.Unmarshal(text, &q); err != nil {
		panic(err) // the shim and this file disagree
	}
	switch q.Operator {
	case "Missing":
		return answerOf(o.mayHold(o.node(q.Left), q))
	case "GiveUp":
		o.pc.RiskError(asUnknown(o.node(q.Left)))
		return no
	case "Guess":
		return answerOf(o.guess(asUnknown(o.node(q.Left))))
	}
	left := o.single(q.Left, q.Binding)
	for i, right := range q.Right {
		q.Right[i] = o.single(right, 0)
	}
	switch q.Operator {
	case "Eq":
		return o.equal(left, q.Right[0])
	case "In":
		return answerOf(o.member(left, q.Right))
	case "Within":
		return o.within(left, q.Right[0])
	case "Lt", "Le", "Gt", "Ge":
		return o.ordered(q.Operator, o.node(left), o.node(q.Right[0]))
	default:
		return answerOf(o.unary(q.Operator, o.node(left)))
	}
}

// draw returns a number that the unknown has not been given yet in this run.
func (o *oracle) draw(unknown *cfn.Node) int {
	key := unknown.Symbolic.Key()
	o.drawn[key]++
	return o.drawn[key]
}

// guess answers a question that no other answer bears on.
func (o *oracle) guess(unknown *cfn.Node) bool {
	return o.pc.Guess(unknown, "check "+strconv.Itoa(o.draw(unknown)))
}

// single turns the stand-in for any item of a list into one item, or a count of them into one number.
func (o *oracle) single(a operand, number int) operand {
	if !o.values[a.Unknown].isItem {
		return a
	}
	list := o.node(a)
	if a.Number != nil {
		return o.counted(a, o.draw(list))
	}
	at := binding{a.Unknown, number}
	if _, isBound := o.bound[at]; !isBound || number == 0 {
		o.bound[at] = o.operandFor(anyItem(list, o.draw(list)))
	}
	return o.bound[at]
}

// anyItem returns an item that may be any of the list's, whatever has been decided about one with another serial.
func anyItem(list *cfn.Node, serial int) *cfn.Node {
	item := list.Item(-serial, list.Symbolic.Written) // Fn::Select has the other indexes
	for _, part := range item.Symbolic.Parts {
		if part.Symbol != nil {
			part.Symbol.Set = "" // it may well be the same item as another
		}
	}
	item.Symbolic.Type = cmp.Or(list.Symbolic.ItemType, cfn.String)
	return item
}

// mayHold reports whether a query that stopped at the stand-in for a list or an opaque value may go on in the value.
// If it asked for the function that the value was written as, that form is revealed for the next attempt.
func (o *oracle) mayHold(node *cfn.Node, q question) bool {
	if q.Key == nil {
		return node.Is(cfn.Unknown)
	}
	key := strings.ToLower(strings.TrimSpace(*q.Key))
	asksForFunction := strings.HasPrefix(key, "fn::") || key == "ref" || strings.HasPrefix(key, "ref.")
	mayAskForFunction := strings.HasPrefix(key, "%") || strings.HasPrefix(key, "(map-key-filter")
	switch {
	case q.Written:
		return !asksForFunction
	case (asksForFunction || mayAskForFunction) && o.reveal(node):
		return false
	default:
		return isOpaque(node)
	}
}

var typeChecks = map[string]cfn.Kind{"IsString": cfn.String, "IsList": cfn.List, "IsMap": cfn.Map, "IsBool": cfn.Bool}

func (o *oracle) unary(operator string, unknown *cfn.Node) bool {
	kind, isTypeCheck := typeChecks[operator]
	switch {
	case operator == "IsMap" && !unknown.WillBe(cfn.List) && staysReference(unknown):
		return true
	case isTypeCheck:
		return o.pc.Is(unknown, kind)
	case operator == "IsNull":
		return isOpaque(unknown) && o.pc.Guess(unknown, operator)
	case operator == "IsInt" || operator == "IsFloat":
		return o.pc.Is(unknown, cfn.Number) && o.pc.Guess(unknown, "fraction") == (operator == "IsFloat")
	case operator == "Empty" && unknown.WillBe(cfn.String):
		return o.pc.Equal(unknown, cfn.NewString("", unknown.Pos))
	case operator == "Empty" && (unknown.WillBe(cfn.List) || unknown.WillBe(cfn.Bool)):
		return false // a list that turns out empty is encoded as that
	case operator == "Empty" && unknown.WillBe(cfn.Number):
		o.err = errEmptyNumber
		return false
	default: // it may turn out a number
		o.pc.RiskError(unknown)
		return false
	}
}

// staysReference reports whether the value names a resource, and no parameter's value would make it known.
func staysReference(unknown *cfn.Node) bool {
	return unknown.IsResourceReference() && (unknown.Origin == nil || unknown.Origin.Resource == "")
}

// asUnknown returns the unknown to blame for a marked value. If it holds none, Guard met a written form in it.
func asUnknown(node *cfn.Node) *cfn.Node {
	symbol := cfn.Derive("inside", node)
	switch {
	case node.Is(cfn.Unknown):
		return node
	case len(node.Symbols()) > 0:
	case node.Origin != nil && node.Origin.Text != "":
		symbol.Name = node.Origin.Text + bothWays
	default:
		symbol.Name = "the result of a function" + bothWays
	}
	return cfn.NewSymbolText(symbol, nil, node.Pos)
}

const bothWays = ", which the rule reads both by its value and as it is written"
