package rego

import (
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/topdown/print"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
)

// valuesOf looks up each reference and variable of a written expression.
func (t *tracer) valuesOf(event *topdown.Event, written *ast.Expr) (seen []engine.Seen) {
	module := t.engine.sources[written.Location.File]
	var visitor *ast.GenericVisitor
	operands := func(call []*ast.Term) bool {
		// What an assignment gives its variable is on its right side.
		if name := call[0].String(); name == ast.Assign.Name {
			call = call[1:]
		}
		for _, operand := range call[1:] {
			visitor.Walk(operand)
		}
		return true
	}
	visitor = ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case *ast.Expr:
			call, isCall := node.Terms.([]*ast.Term)
			return isCall && operands(call)
		case *ast.SomeDecl:
			for _, symbol := range node.Symbols {
				if call, isLoop := symbol.Value.(ast.Call); isLoop {
					visitor.Walk(call[len(call)-1])
				}
			}
			return true
		case *ast.Every:
			visitor.Walk(node.Domain)
			return true
		case *ast.Term:
			switch value := node.Value.(type) {
			case ast.Call:
				return operands(value)
			case ast.Ref:
				seen = t.addValue(seen, event, module, value)
				return true
			case ast.Var:
				seen = t.addValue(seen, event, module, ast.Ref{node})
			}
			return ast.IsComprehension(node.Value)
		default:
			return false
		}
	})
	visitor.Walk(written)
	return seen
}

// addValue follows a reference as far as its keys are known. A loop ends it at the collection.
func (t *tracer) addValue(seen []engine.Seen, event *topdown.Event, module *ast.Module, ref ast.Ref) []engine.Seen {
	ref = slices.Clone(ref)
	for i := 1; i < len(ref); i++ {
		if name, isVariable := ref[i].Value.(ast.Var); isVariable {
			ref[i] = t.variable(event, name)
		}
		if ref[i] == nil || !ast.IsScalar(ref[i].Value) {
			ref = ref[:i]
		}
	}
	value, rest, isKnown := t.start(event, module, ref)
	name := ref.String()
	if !isKnown || slices.ContainsFunc(seen, func(each engine.Seen) bool { return each.Name == name }) {
		return seen
	}
	for _, key := range rest {
		if value != nil && t.tracker.behind(value).Is(cfn.Unknown) {
			break
		}
		if value != nil {
			value = value.Get(key)
		}
	}
	if value == nil {
		return append(seen, engine.Seen{Name: t.tracker.display(name)})
	}
	node := t.tracker.origins[value]
	if node == nil {
		node = t.tracker.readable(value).At(cfn.Pos{})
	}
	return append(seen, engine.Seen{Name: t.tracker.display(name), Value: node})
}

// start returns the value that a reference starts at, and the keys that are left.
func (t *tracer) start(event *topdown.Event, module *ast.Module, ref ast.Ref) (_ *ast.Term, _ ast.Ref, isKnown bool) {
	name, isVariable := ref[0].Value.(ast.Var)
	if !isVariable {
		return nil, nil, false
	}
	if value := t.variable(event, name); value != nil {
		return value, ref[1:], true
	}
	whole := ref
	if !ast.RootDocumentNames.Contains(ref[0]) {
		whole = module.Package.Path.Append(ast.StringTerm(string(name))).Concat(ref[1:])
		for _, imported := range module.Imports {
			if path, isPath := imported.Path.Value.(ast.Ref); isPath && imported.Name() == name {
				whole = path.Concat(ref[1:])
			}
		}
	}
	if whole.HasPrefix(ast.InputRootRef) {
		return t.tracker.input, whole[1:], len(whole) > 1
	}
	for length := len(whole); length > 1; length-- {
		if value := t.ruleValues[whole[:length].String()]; value != nil {
			// That a helper holds is told by its own step.
			return value, whole[length:], !value.Equal(ast.InternedTerm(true))
		}
	}
	return ast.NewTerm(t.engine.data), whole[1:], len(whole) > 1 && t.engine.data.Get(whole[1]) != nil
}

// variable returns the value of a written variable, which the compiler may have renamed, or nil.
func (t *tracer) variable(event *topdown.Event, name ast.Var) *ast.Term {
	if ast.RootDocumentNames.Contains(ast.NewTerm(name)) || name.IsWildcard() {
		return nil
	}
	for _, compiled := range append(slices.Clip(t.engine.renamed()[name]), name) {
		if value := event.Plug(ast.NewTerm(compiled)); value.IsGround() {
			return value
		}
	}
	return nil
}

// renamedVariables leads from each written name to those that the compiler has put in its place.
func renamedVariables(compiler *ast.Compiler) map[ast.Var][]ast.Var {
	renamed := map[ast.Var][]ast.Var{}
	for compiled, written := range compiler.RewrittenVars {
		renamed[written] = append(renamed[written], compiled)
	}
	return renamed
}

// printer collects what a run prints.
type printer struct {
	tracker *tracker
	trace   *engine.Trace
}

func (p printer) Print(at print.Context, text string) error {
	place := fmt.Sprintf("%s:%d: ", at.Location.File, at.Location.Row)
	p.trace.Printed = append(p.trace.Printed, place+p.tracker.display(text))
	return nil
}

// callsPrint reports whether a file does. The compiler drops those calls unless it is told to keep them.
func callsPrint(file parsedFile) (calls bool) {
	ast.WalkExprs(file.module, func(expression *ast.Expr) bool {
		calls = calls || expression.IsCall() && expression.Operator().Equal(ast.Print.Ref())
		return calls
	})
	return calls
}
