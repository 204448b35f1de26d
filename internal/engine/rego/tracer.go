package rego

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cfngate/cfngate/internal/engine"
)

// tracer follows one run, and keeps for each body the ways in which it held, or got furthest before it failed.
type tracer struct {
	engine  *Engine
	tracker *tracker
	bodies  map[uint64]*tracedBody
	root    *tracedBody
	// ruleValues holds, by its path, the value of each rule that has given one.
	ruleValues map[string]*ast.Term
	// written caches writtenAt.
	written map[*ast.Location]*ast.Expr
}

// tracedBody is one evaluation of a lowered body.
type tracedBody struct {
	// trail has a visit for each expression up to the one being evaluated.
	trail               []*visitedExpression
	solutions, failures [][]tracedStep
	furthest            int
}

type visitedExpression struct {
	at *ast.Location
	// inner are the bodies that it has led to: those of rules, functions, negations and comprehensions.
	inner []*tracedBody
}

// tracedStep is an expression as it is written, which may have been lowered to several.
type tracedStep struct {
	engine.Step
	// written is nil for one that the compiler has made of a rule's head.
	written *ast.Expr
	inner   []*tracedBody
}

// mostAttempts is how many ways through one body are kept, where it has a loop.
const mostAttempts = 3

func newTracer(e *Engine, t *tracker) *tracer {
	return &tracer{
		engine: e, tracker: t, bodies: map[uint64]*tracedBody{},
		ruleValues: map[string]*ast.Term{}, written: map[*ast.Location]*ast.Expr{},
	}
}

func (*tracer) Enabled() bool { return true }

func (*tracer) Config() topdown.TraceConfig { return topdown.TraceConfig{} }

func (t *tracer) TraceEvent(event topdown.Event) {
	body := t.bodyOf(&event)
	expression, isExpression := event.Node.(*ast.Expr)
	switch {
	case event.Op == topdown.EvalOp && isExpression:
		body.trail = append(body.trail[:min(expression.Index, len(body.trail))],
			&visitedExpression{at: expression.Location})
	case event.Op == topdown.FailOp && isExpression && expression.Index < len(body.trail):
		if expression.Index > body.furthest {
			body.furthest, body.failures = expression.Index, nil
		}
		if expression.Index == body.furthest && len(body.failures) < mostAttempts {
			steps := t.stepsOf(&event, body.trail[:expression.Index+1])
			steps[len(steps)-1].Outcome = engine.Fails
			body.failures = append(body.failures, steps[len(steps)-1:])
		}
	case event.Op == topdown.ExitOp:
		if rule, isRule := event.Node.(*ast.Rule); isRule && len(rule.Head.Args) == 0 && rule.Head.Ref().IsGround() {
			t.noteValue(&event, rule)
		}
		if len(body.solutions) < mostAttempts {
			body.solutions = append(body.solutions, t.stepsOf(&event, body.trail))
		}
	}
}

func (t *tracer) bodyOf(event *topdown.Event) *tracedBody {
	body := t.bodies[event.QueryID]
	if body != nil {
		return body
	}
	body = &tracedBody{}
	if outer := t.bodies[event.ParentID]; outer != nil && len(outer.trail) > 0 {
		caller := outer.trail[len(outer.trail)-1]
		caller.inner = append(caller.inner, body)
	}
	t.bodies[event.QueryID] = body
	t.root = cmp.Or(t.root, body)
	return body
}

func (t *tracer) noteValue(event *topdown.Event, rule *ast.Rule) {
	path := rule.Ref().String()
	if rule.Head.RuleKind() == ast.SingleValue {
		t.ruleValues[path] = event.Plug(rule.Head.Value)
		return
	}
	if t.ruleValues[path] == nil {
		t.ruleValues[path] = ast.SetTerm()
	}
	t.ruleValues[path].Value.(ast.Set).Add(event.Plug(rule.Head.Key))
}

// stepsOf joins the visits that come of one written expression, and gives each step the values that it has now.
func (t *tracer) stepsOf(event *topdown.Event, trail []*visitedExpression) (steps []tracedStep) {
	for i, visit := range trail {
		written := t.writtenAt(visit.at)
		step := tracedStep{written: written, Step: engine.Step{Outcome: engine.Holds}}
		if at := slices.IndexFunc(steps, func(each tracedStep) bool { return each.written == written }); at >= 0 {
			// The compiler may put the parts of one expression on both sides of another.
			step = steps[at]
			steps = slices.Delete(steps, at, at+1)
		} else if written != nil {
			step.Values = t.valuesOf(event, written)
		}
		if at := visit.at; written != nil || at != nil && i == len(trail)-1 {
			if written != nil {
				at = written.Location
			}
			step.File, step.Line, step.Text = at.File, at.Row, strings.Join(strings.Fields(string(at.Text)), " ")
		}
		step.inner = append(step.inner, visit.inner...)
		steps = append(steps, step)
	}
	return steps
}

// writtenAt returns the innermost expression of the source that holds a place, or nil.
func (t *tracer) writtenAt(at *ast.Location) *ast.Expr {
	found, isKnown := t.written[at]
	if isKnown || at == nil || t.engine.sources[at.File] == nil {
		return found
	}
	ast.WalkExprs(t.engine.sources[at.File], func(expression *ast.Expr) bool {
		own := expression.Location
		if own != nil && own.Offset <= at.Offset && at.Offset+len(at.Text) <= own.Offset+len(own.Text) {
			found = expression
		}
		return false
	})
	t.written[at] = found
	return found
}

// deepestStep is how many helpers deep an explanation goes.
const deepestStep = 3

// steps returns what decided some bodies: the solutions if there are any, and else where each got furthest.
// within is the expression that led to them.
func steps(bodies []*tracedBody, within *ast.Expr, depth int) (all []engine.Step) {
	var ways [][]tracedStep
	for _, body := range bodies {
		ways = append(ways, body.solutions...)
	}
	if ways == nil {
		for _, body := range bodies {
			ways = append(ways, body.failures...)
		}
	}
	for _, way := range ways[:min(len(ways), 2*mostAttempts)] {
		for _, step := range way {
			switch {
			case step.written == nil && step.Outcome == engine.Fails && step.inner == nil:
				step.Depth = depth
				all = append(all, step.Step)
			case step.written == nil || step.written == within:
				all = append(all, steps(step.inner, within, depth)...)
			case depth <= deepestStep && step.Text != "true":
				step.Depth = depth
				all = append(append(all, step.Step), steps(step.inner, step.written, depth+1)...)
			}
		}
	}
	return all
}
