package rego

import (
	"cmp"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/engine"
)

// plug fills a rule's head with the values of a solution. OPA's Transform would write to those, and they are shared.
func plug(head *ast.Term, solution topdown.QueryResult) *ast.Term {
	items := members(head.Value)
	for i, item := range items {
		items[i] = plug(item, solution)
	}
	switch value := head.Value.(type) {
	case ast.Var:
		return solution[value]
	case *ast.Array:
		return ast.ArrayTerm(items...)
	case ast.Set:
		return ast.SetTerm(items...)
	case ast.Object:
		plugged := ast.NewObject()
		for i, key := range value.Keys() {
			plugged.Insert(plug(key, solution), items[i])
		}
		return ast.NewTerm(plugged)
	default:
		return head
	}
}

func (e *entry) results(t *tracker, value *ast.Term) []*ast.Term {
	if e.isHookDecision {
		return refusals(t.valueOf(value))
	}
	if !e.isWhole {
		return []*ast.Term{value}
	}
	if t.behind(value).WillBe(cfn.Number) {
		return nil
	}
	if t.behind(value) != nil {
		value = t.valueOf(value)
	}
	var results []*ast.Term
	switch whole := value.Value.(type) {
	case ast.Set, *ast.Array:
		results = members(whole)
	case ast.Object:
		results = whole.Keys()
		if whole.Get(ast.StringTerm("msg")) != nil {
			results = []*ast.Term{value}
		}
	case ast.Number, ast.Null: // a constant such as violation_limit
	default:
		if !value.Equal(ast.BooleanTerm(false)) {
			results = []*ast.Term{value}
		}
	}
	return results
}

// violation reads a result: a message, or an object with msg and perhaps resource, path, fix and edit.
func (e *entry) violation(result *cfn.Node, subject string, b blame) engine.Violation {
	violation := engine.Violation{Resource: cmp.Or(subject, result.Get("resource").Scalar())}
	violation.Fix = result.Get("fix").Scalar()
	violation.Proof = result.Get("proof").Scalar()
	violation.Message = cmp.Or(result.Get("msg").Scalar(), result.Get("message").Scalar(), result.Text)
	if violation.Message == "" {
		violation.Message = result.JSON()
	}
	if result.Is(cfn.Bool) {
		violation.Message = cmp.Or(e.check.Title, "the rule does not hold")
	}
	violation.Path = cfn.ReadPath(result.Get("path"))
	if written := result.Get("edit"); written != nil {
		violation.Edit = edit.Read(written, result.Get("path"))
	}
	violation.Pos = positionOf(result.Get("position"))
	// A rule that is told of secrets has never had their resources in its variables.
	isVouchedFor := e.check.Reads.Secrets && violation.Path.HasPrefix(cfn.PathOf("Resources", violation.Resource))
	if subject == "" && !isVouchedFor {
		named := violation.Resource
		violation.Resource = b.resource(named, violation.Message)
		if index := b.change(named); index >= 0 {
			violation.Path = append(cfn.Path{cfn.Key("Changes"), cfn.Index(index)}, violation.Path...)
			return violation
		}
	}
	if len(violation.Path) > 0 && violation.Path.KeyAt(0) != "Resources" && violation.Resource != "" {
		violation.Path = append(cfn.PathOf("Resources", violation.Resource), violation.Path...)
	}
	return violation
}

// positionOf reads a line and a column. Anything else gives no position.
func positionOf(pair *cfn.Node) cfn.Pos {
	number := func(index int) int32 {
		parsed, _ := strconv.ParseInt(pair.Child(cfn.Index(index)).Scalar(), 10, 32)
		return int32(parsed)
	}
	if len(pair.Elements()) != 2 || number(0) < 1 || number(1) < 1 {
		return cfn.Pos{}
	}
	return cfn.Pos{Line: number(0), Column: number(1)}
}
