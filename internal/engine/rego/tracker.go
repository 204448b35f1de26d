package rego

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/network"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine"
)

// tracker puts placeholders in the input for unknown values, and follows them through one run.
// A placeholder is a string with tokens in it or, for a rule that asks about functions, the object that is the
// written call.
type tracker struct {
	pc *symbolic.PathCondition
	// references is set for a rule that asks about functions, and named holds the keys that it names.
	references  bool
	named       engine.Names
	isAsWritten bool
	isBuiltin   bool
	access      func() *access.Stack
	network     func() *network.Stack
	exposures   func() []secret.Exposure
	batch       *engine.Batch

	input *ast.Term
	// active is set when the input has a placeholder.
	active bool
	tokens cfn.Tokens
	// nodes holds what each placeholder stands for: an unknown, or the known value of a call.
	nodes map[ast.Value]*cfn.Node
	// forms holds the calls that a value was written as, and called the value of each by its text.
	forms  map[ast.Value][]*ast.Term
	called map[string]*cfn.Node
	// marshalled holds the value that a text was made of, when some have forms.
	marshalled map[*ast.Term]*ast.Term
	// shown holds, by a symbol's key, what a message shows in place of its name.
	shown map[string]string
	// hasUnknown caches hasUnknownKey.
	hasUnknown map[ast.Value]bool

	segments map[ast.String]*segment
	// loops holds the loops that a lowered body knows by a variable with this value.
	loops map[*ast.Term][]*loop
	// indexed holds the item of each unknown index.
	indexed map[ast.Value]indexedItem
	serials int
	// singles are the values of rules and functions, in case two of them are found to conflict.
	singles []*ast.Term
	// textCalls are those that could taint what the rule says.
	textCalls []*textCall
	noted     map[callKey]*textCall
	// origins leads from each term of the template to its node, in a run that is traced.
	origins map[*ast.Term]*cfn.Node
}

type trackerKey struct{}

func newTracker(in engine.Input, reads *engine.Reads) *tracker {
	t := &tracker{pc: in.PathCondition, references: reads.References, named: reads.Keys, isAsWritten: in.AsWritten}
	t.isBuiltin = in.IsBuiltin
	t.access = in.Access
	t.network = in.Network
	t.exposures = in.Exposures
	t.batch = in.Batch
	if in.Trace != nil {
		t.origins = map[*ast.Term]*cfn.Node{}
		if with := in.Document.Get("With"); with != nil { // its positions are not the template's
			in.Document = in.Document.With("With", with.At(cfn.Pos{}))
		}
	}
	t.input = t.term(in.Document)
	return t
}

// sharedTerm converts a batch's resources once, for all the rules that see the same of them. OPA only reads terms.
func (t *tracker) sharedTerm() *ast.Term {
	return t.batch.Converted(func() any { return plainTerm(t.batch.Resources) }).(*ast.Term)
}

// plainTerm converts a value that holds no unknown.
func plainTerm(node *cfn.Node) *ast.Term { return convert(node, plainTerm) }

func (t *tracker) term(node *cfn.Node) *ast.Term {
	if t.batch != nil && node == t.batch.Resources && t.batch.IsKnown && !t.references {
		return t.sharedTerm()
	}
	value := t.pc.Assumed(node)
	var term *ast.Term
	if value.Kind == cfn.Unknown {
		term = t.placeholder(value)
	} else {
		term = convert(value, t.term)
	}
	if t.references && !value.WillBe(cfn.Null) {
		term = t.withForms(term, node, value)
	}
	if t.origins != nil {
		term = ast.NewTerm(term.Value) // true, false and small numbers are shared
		t.origins[term] = node
	}
	return term
}

// Nearly every input has these keys, so all runs share their terms.
func init() {
	ast.InternStringTerm(
		"Resources", "Resource", "LogicalId", "With", "Type", "Properties", "PolicyDocument", "Version", "Statement",
		"Effect", "Action", "Principal")
}

func convert(node *cfn.Node, child func(*cfn.Node) *ast.Term) *ast.Term {
	switch node.Kind {
	case cfn.String:
		return ast.StringTerm(node.Text)
	case cfn.Number:
		return ast.NumberTerm(json.Number(node.Text))
	case cfn.Bool:
		return ast.InternedTerm(node.Text == "true")
	case cfn.List:
		items := make([]*ast.Term, 0, len(node.Items))
		for _, item := range node.Items {
			term := child(item)
			if inner, isArray := term.Value.(*ast.Array); isArray && item.IsSpliced() {
				items = append(items, members(inner)...)
			} else {
				items = append(items, term)
			}
		}
		return ast.ArrayTerm(items...)
	case cfn.Map:
		pairs := make([][2]*ast.Term, len(node.Fields))
		for i, field := range node.Fields {
			pairs[i] = ast.Item(ast.InternedTerm(field.Key), child(field.Value))
		}
		return ast.ObjectTerm(pairs...)
	default:
		return ast.NullTerm()
	}
}

func (t *tracker) placeholder(unknown *cfn.Node) *ast.Term {
	described := unknown.Symbolic
	switch {
	case described.Type == cfn.Null, described.Type == cfn.Map && !t.isBuiltin:
		// No placeholder stands for what may be a mapping. A built-in rule only looks up computed keys in one,
		// where get gives up.
		t.pc.GiveUp(unknown)
		return asWritten(described.Written)
	case described.Type == cfn.List && t.pc.HasNoItems(unknown):
		return ast.ArrayTerm()
	case described.Type == cfn.List:
		return ast.ArrayTerm(t.newSegment(&segment{list: unknown}, unknown))
	default:
		return t.text(unknown)
	}
}

func (t *tracker) text(unknown *cfn.Node) *ast.Term {
	parts := unknown.Symbolic.Parts
	if unknown.Symbolic.Type != cfn.String || unknown.Symbolic.Unresolved != nil {
		// One parameter can be a number here and a string there, and each needs its own token.
		parts = []cfn.Part{{Symbol: cfn.Derive(strconv.Itoa(int(unknown.Symbolic.Type)), unknown)}}
	}
	return t.standFor(unknown, ast.StringTerm(t.tokens.Join(parts)))
}

func (t *tracker) standFor(node *cfn.Node, placeholder *ast.Term) *ast.Term {
	if !t.active {
		t.active = true
		t.nodes = map[ast.Value]*cfn.Node{}
		t.shown = map[string]string{}
		t.hasUnknown = map[ast.Value]bool{}
		t.segments = map[ast.String]*segment{}
		t.loops = map[*ast.Term][]*loop{}
		t.indexed = map[ast.Value]indexedItem{}
	}
	t.nodes[placeholder.Value] = node
	return placeholder
}

// behind returns what a placeholder stands for, and nil for an ordinary value.
func (t *tracker) behind(term *ast.Term) *cfn.Node {
	if !t.active {
		return nil
	}
	switch value := term.Value.(type) {
	case ast.String:
		if !cfn.HasToken(string(value)) {
			return nil
		}
		if t.nodes[value] == nil {
			// Built-ins such as concat carry tokens into new strings.
			built := cfn.NewText(t.tokens.Split(string(value)), nil, cfn.Pos{})
			if built.Kind == cfn.Unknown {
				t.nodes[value] = built
			}
		}
		return t.nodes[value]
	case ast.Object:
		if t.references {
			return t.nodes[value]
		}
	}
	return nil
}

// node returns a scalar or a placeholder as a Node, and a collection as an empty one of its kind.
func (t *tracker) node(term *ast.Term) *cfn.Node {
	if node := t.behind(term); node != nil {
		return node
	}
	switch value := term.Value.(type) {
	case ast.String:
		return cfn.NewString(string(value), cfn.Pos{})
	case ast.Number:
		return &cfn.Node{Kind: cfn.Number, Text: string(value)}
	case ast.Boolean:
		return cfn.NewBool(bool(value), cfn.Pos{})
	case ast.Object:
		return cfn.NewMap(cfn.Pos{})
	case *ast.Array, ast.Set:
		return cfn.NewList(cfn.Pos{})
	default:
		return &cfn.Node{}
	}
}

func (t *tracker) holdsPlaceholder(term *ast.Term) bool {
	return t.active && holds(term, func(inner *ast.Term) bool { return t.behind(inner) != nil })
}

// inside lists the unknowns in or at some terms.
func (t *tracker) inside(terms ...*ast.Term) []*cfn.Node {
	var unknowns []*cfn.Node
	for _, term := range terms {
		holds(term, func(inner *ast.Term) bool {
			if node := t.behind(inner); node.Is(cfn.Unknown) {
				unknowns = append(unknowns, node)
			}
			return false
		})
	}
	return unknowns
}

// giveUp makes the verdict depend on the unknowns in some terms, which an operation that has no model was handed.
func (t *tracker) giveUp(terms ...*ast.Term) {
	for _, unknown := range t.inside(terms...) {
		t.pc.RiskError(unknown)
	}
}

// valueOf replaces each written call with the scalar that it stands for, and each unknown with the value that the
// path condition has for it.
func (t *tracker) valueOf(term *ast.Term) *ast.Term {
	if !t.holdsPlaceholder(term) {
		return term
	}
	node := t.behind(term)
	if node == nil {
		return rebuilt(term, t.valueOf)
	}
	value := t.pc.Assumed(node)
	switch {
	case value == node && isText(term):
		return term
	case value.Kind == cfn.Unknown:
		return t.text(value)
	default:
		return convert(value, nil)
	}
}

// escapedTokens undoes what sprintf's %v and %q do to a token's characters.
var escapedTokens = strings.NewReplacer(`\ue000`, "\ue000", `\ue001`, "\ue001")

// display names the tokens in a text for a person.
func (t *tracker) display(text string) string {
	return t.displayParts(t.tokens.Split(escapedTokens.Replace(text)))
}

func (t *tracker) displayParts(parts []cfn.Part) string {
	parts = slices.Clone(parts)
	for i, part := range parts {
		if part.Symbol == nil {
			continue
		}
		if text, isShown := t.shown[part.Symbol.Key]; isShown {
			parts[i] = cfn.Part{Text: text}
		}
	}
	return cfn.Display(parts)
}

// show has messages give a text in place of the name of a placeholder's one symbol.
func (t *tracker) show(placeholder *ast.Term, text string) {
	if node := t.behind(placeholder); node.Is(cfn.Unknown) && len(node.Symbolic.Parts) == 1 {
		t.shown[node.Symbolic.Parts[0].Symbol.Key] = text
	}
}

// asNode converts a value back, with its unknowns.
func (t *tracker) asNode(term *ast.Term) *cfn.Node {
	if t.isSegment(term) {
		term = t.example(term)
	}
	node := t.node(term)
	if t.behind(term) != nil {
		return t.pc.Assumed(node)
	}
	return t.withMembers(node, term, t.asNode)
}

// readable converts a rule's result, with a name in place of each unknown.
func (t *tracker) readable(term *ast.Term) *cfn.Node {
	if t.isSegment(term) {
		return t.readable(t.example(term))
	}
	if node := t.behind(term); node != nil {
		return cfn.NewString(t.displayParts(t.pc.Assumed(node).TextParts()), node.Pos)
	}
	node := t.node(term)
	if t.active && isText(term) {
		node.Text = t.display(node.Text)
	}
	return t.withMembers(node, term, t.readable)
}

// withMembers fills the empty node of a collection with its members, each converted.
func (t *tracker) withMembers(node *cfn.Node, term *ast.Term, convert func(*ast.Term) *cfn.Node) *cfn.Node {
	switch value := term.Value.(type) {
	case ast.Object:
		value.Foreach(func(key, item *ast.Term) {
			node.Fields = append(node.Fields, cfn.Field{Key: t.readable(key).Text, Value: convert(item)})
		})
	case *ast.Array, ast.Set:
		for _, item := range members(value) {
			node.Items = append(node.Items, convert(item))
		}
	}
	return node
}
