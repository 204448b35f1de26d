package rego

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// analysis works out, from the compiled tree alone, what one rule body can read and whether it can
// be run one resource at a time. Whatever it cannot prove, it gives the rule.
type analysis struct {
	compiler *ast.Compiler
	reads    *engine.Reads
	entry    *frame

	selections []*selection
	// loops counts the places where the rule goes through resources to find its results.
	loops   int
	seesAll bool
	// work counts what has been analysed, up to maxWork.
	work int

	changes      changeUse
	precondition preconditionUse

	// forResourceEvents is set by Previous.<logical ID>, which no other event has.
	forResourceEvents bool
	asksForDelete     bool
	readsFileName     bool
	prints            bool
	// readsID is set by the logical ID.
	readsID bool
	// undefined is a reference to data that nothing gives, which would silence the rule.
	undefined ast.Ref
	rules     map[*ast.Rule]bool

	isForOPAHook bool
	// data is the base document, and given names the input parameters.
	data    ast.Object
	given   []string
	schemas schema.Set

	requirements []*requirement
	warnings     []*lint.Warning
	// found holds the keys that the schemas have, and is shared by the analyses of one Engine.
	found map[placedName]bool
	// replacesInput is set by `with`, after which nothing is sure of what a rule reads.
	replacesInput bool
}

const maxWork = 50_000

// selection is one step from input.Resources to a resource.
type selection struct {
	frame *frame
	// types is nil until the same body is seen to require certain types.
	types []string
	// drives is set if each selected resource can bring results of its own.
	drives bool
}

// frame is one body being read.
type frame struct {
	// variables holds every variable that is bound by now.
	variables map[ast.Var]abstractValue
	selected  map[string]*selection
	// positive is set while a solution of this body is a solution of the entry's.
	positive bool
	// needsStack is set when the body depends on something that a resource event lacks.
	needsStack   bool
	requirements []*requirement
}

func newFrame(positive bool) *frame {
	return &frame{variables: map[ast.Var]abstractValue{}, selected: map[string]*selection{}, positive: positive}
}

func analyze(e *entry) *analysis {
	rule := e.rule
	check := e.check
	reads := &e.check.Reads
	a := &analysis{
		compiler: e.engine.compiler, data: e.engine.data, given: e.engine.given, isForOPAHook: e.isForOPAHook,
		reads: reads, entry: newFrame(true), rules: map[*ast.Rule]bool{},
		schemas: e.engine.schemas, found: e.engine.found,
	}
	a.useWhole(a.definition(rule, a.entry), a.entry)
	a.concludeResources()
	a.concludeChanges()
	// OPA gives a rule's definitions in no fixed order, and the index of the built-in rules must not vary.
	for _, names := range [][]string{
		reads.Keys.List, reads.Types.List, reads.Sections.List, reads.Attributes.List,
		reads.Properties.List, reads.ChangeFields.List, reads.Facts,
	} {
		slices.Sort(names)
	}
	reads.Keys.List = slices.Compact(reads.Keys.List)
	reads.StackScoped = reads.StackScoped && !a.forResourceEvents
	if a.seesAll || a.work > maxWork {
		reads.SeeAll()
		reads.Precondition = 0
		reads.WholeTemplate = true
		// The rule may reach its related resources by a way that was not followed.
		if reads.Related != nil && !slices.Contains(reads.Facts, engine.FactRelated) {
			reads.Facts = append(reads.Facts, engine.FactRelated)
			reads.StackScoped = true
		}
	}
	if a.isForOPAHook {
		a.concludeHook()
	}
	if reads.Subjects != nil {
		readsContext := a.readsID || a.readsFileName || a.isForOPAHook || reads.Access || reads.Network ||
			reads.Secrets
		reads.Repeatable = !readsContext && !reads.References && !reads.Sections.All
		reads.Needs = reads.Subjects.List
	}
	if check.Operations == nil {
		check.Operations = []string{"CREATE", "UPDATE"}
		if a.asksForDelete {
			check.Operations = append(check.Operations, "DELETE")
		}
	}
	a.lint(rule, check)
	return a
}

// concludeResources works out which resources the rule sees, and whether it can take them one at a time.
func (a *analysis) concludeResources() {
	reads := a.reads
	isNative := reads.Subjects != nil
	readsOthers := a.loops > 1 || isNative && len(a.selections) > 0 || slices.Contains(reads.Facts, engine.FactRelated)
	reads.StackScoped = reads.StackScoped || a.entry.needsStack || readsOthers || reads.JudgesText()
	for _, selected := range a.selections {
		reads.Types.All = reads.Types.All || selected.types == nil
		reads.Types.Add(selected.types...)
		reads.StackScoped = reads.StackScoped || !selected.drives
		if selected.frame == a.entry && !isNative {
			reads.EachResource = len(a.selections) == 1
			if selected.types != nil {
				reads.Needs = selected.types
			}
		}
	}
}

// definition reads one body of a rule, and returns where its value lies.
func (a *analysis) definition(rule *ast.Rule, f *frame) abstractValue {
	if !a.rules[rule] {
		a.rules[rule] = true
		ast.WalkTerms(rule, func(term *ast.Term) bool {
			a.reads.References = a.reads.References || namesFunction(term)
			if key, isText := term.Value.(ast.String); isText {
				a.reads.Keys.List = append(a.reads.Keys.List, string(key))
				a.reads.NoteLiteral(string(key))
				a.lintType(string(key), term.Location)
			}
			return false
		})
	}
	a.body(rule.Body, f)
	head := rule.Head
	keys := head.Ref()[len(head.Ref().GroundPrefix()):]
	for _, key := range keys {
		a.useWhole(a.term(key, f), f)
	}
	var value abstractValue
	if head.RuleKind() == ast.MultiValue {
		value = a.collect(a.term(head.Key, f), inSet, f)
	} else if head.Value != nil {
		value = a.term(head.Value, f)
	}
	for range keys {
		value = a.collect(value, underKeys, f)
	}
	return value
}

func namesFunction(term *ast.Term) bool {
	text, isText := term.Value.(ast.String)
	return isText && engine.NamesFunction(string(text))
}

// definitions reads every body of a rule or function. It depends on the stack only if all of them do.
func (a *analysis) definitions(rules []*ast.Rule, arguments []abstractValue, caller *frame) abstractValue {
	var values []abstractValue
	var bodies []*frame
	isCollection := false
	known := len(a.selections)
	needsStack := len(rules) > 0
	for _, first := range rules {
		chainNeedsStack := first.Default
		for rule := first; rule != nil && a.work <= maxWork; rule = rule.Else {
			// A collection drives nothing until the caller loops over it.
			f := newFrame(caller.positive && rule.Head.RuleKind() == ast.SingleValue && rule.Head.Ref().IsGround())
			for i, parameter := range rule.Head.Args[:min(len(arguments), len(rule.Head.Args))] {
				a.bind(parameter, arguments[i], f)
			}
			values = append(values, a.definition(rule, f))
			bodies = append(bodies, f)
			isCollection = isCollection || rule.Head.RuleKind() != ast.SingleValue || !rule.Head.Ref().IsGround()
			chainNeedsStack = chainNeedsStack || f.needsStack
		}
		needsStack = needsStack && chainNeedsStack
	}
	caller.needsStack = caller.needsStack || needsStack
	var result abstractValue
	for i, value := range values {
		if i == 0 {
			result = value
		}
		result = a.either(result, value, caller)
	}
	result.from = append(result.from, a.selections[known:]...)
	if isCollection {
		result.sources = bodies
	} else {
		a.require(caller, &requirement{anyOf: bodies})
	}
	return result
}
