package rego

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/engine"
)

// Policies for the OPA CloudFormation Hook see one resource in a document of that Hook's own. Its
// decision is data.system.main, which by custom routes AWS::S3::Bucket to data.aws.s3.bucket.deny.

func isHookDecision(rule *ast.Rule) bool {
	return rule.Module.Package.Path.String() == "data.system" && ruleName(rule) == "main"
}

// isHookSupport recognises the packages of such a project that hold no policy.
func isHookSupport(path string) bool {
	support := []string{"data.system.authz", "data.assertions", "data.test_helpers"}
	return slices.Contains(support, path) || strings.HasSuffix(path, "_test")
}

// route makes the Check one for the OPA Hook, if the rule is its decision or one that the decision would route to.
func (e *Engine) route(rule *ast.Rule, check *engine.Check) (isRouted bool, err error) {
	if isHookDecision(rule) {
		check.Reads.Subjects = &engine.Names{All: true}
		check.Operations = []string{"CREATE", "UPDATE", "DELETE"}
		return true, nil
	}
	steps := strings.Split(rule.Module.Package.Path.String(), ".")
	isForDelete := len(steps) == 5 && steps[4] == "delete"
	if check.Reads.Subjects != nil || len(steps) != 4 && !isForDelete || steps[1] != "aws" {
		return false, nil
	}
	name := strings.Join(steps[1:4], "::")
	types := schema.Types()
	at := slices.IndexFunc(types, func(kind string) bool { return strings.EqualFold(kind, name) })
	// conftest's packages have such names too, so what the rule reads tells the two apart.
	readsHook, readsTemplate := e.documentsRead(rule.Location.File)
	switch {
	case at < 0 && readsHook && !readsTemplate:
		pos := position(e.packages[rule.Location.File].Location)
		return false, diag.Errorf(pos, "no resource type leads to this package%s", diag.Suggest(name, types))
	case at < 0 || readsTemplate && !readsHook:
		return false, nil
	}
	check.Reads.Subjects = &engine.Names{List: types[at : at+1]}
	if isForDelete {
		check.Operations = []string{"DELETE"}
	}
	return true, nil
}

var hookKeys = []ast.Ref{ast.MustParseRef("input.resource"), ast.MustParseRef("input.action")}

// documentsRead tells whether a file, or a helper that it uses, names a key of the Hook's document, and one of a
// template's.
func (e *Engine) documentsRead(file string) (hook, template bool) {
	seen := map[*ast.Rule]bool{}
	var visit func(*ast.Rule)
	visit = func(rule *ast.Rule) {
		if seen[rule] {
			return
		}
		seen[rule] = true
		ast.WalkTerms(rule, func(term *ast.Term) bool {
			ref, _ := term.Value.(ast.Ref)
			hook = hook || slices.ContainsFunc(hookKeys, ref.HasPrefix)
			template = template || term.Equal(ast.InternedTerm("Resources")) || term.Equal(ast.InternedTerm("Changes"))
			return false
		})
		for used := range e.compiler.Graph.Dependencies(rule) {
			visit(used.(*ast.Rule))
		}
	}
	for _, rule := range e.rules[file] {
		visit(rule)
	}
	return hook, template
}

// hookStep goes one step into the Hook's document, as far as that differs from ours.
func (a *analysis) hookStep(from abstractValue, name string) (to abstractValue, isOwn bool) {
	switch {
	case !a.isForOPAHook:
		return abstractValue{}, false
	case from.level == atRoot && name == "resource":
		return abstractValue{level: atResource}, true
	case from.level == atResource && name == "properties":
		a.reads.Attributes.Add("Properties")
		return abstractValue{level: atProperties}, true
	default:
		return abstractValue{}, from.level == atRoot || from.level == atResource
	}
}

// concludeHook leaves the rule no more than the Hook's document holds.
func (a *analysis) concludeHook() {
	a.reads.Types = engine.Names{}
	a.reads.Sections = engine.Names{}
	a.reads.Attributes = engine.Names{List: []string{"Properties"}}
	a.reads.StackScoped = false
	a.reads.References = false
}

func hookDocument(in engine.Input) *cfn.Node {
	text := func(key, value string) cfn.Field {
		return cfn.Field{Key: key, Value: cfn.NewString(value, cfn.Pos{})}
	}
	subject := in.Document.Get("Resource")
	kind := subject.Get("Type").Scalar()
	properties := cmp.Or(subject.Get("Properties"), cfn.NewMap(cfn.Pos{}))
	resource := cfn.NewMap(cfn.Pos{}, text("id", in.Subject), text("name", kind), text("type", kind)).
		With("properties", booleansAsText("", properties))
	return cfn.NewMap(cfn.Pos{}, text("action", cmp.Or(in.Operation, "CREATE")), text("hook", "Styra::OPA::Hook")).
		With("resource", resource)
}

func booleansAsText(_ string, node *cfn.Node) *cfn.Node {
	if node.Is(cfn.Bool) {
		return cfn.NewString(node.Text, node.Pos)
	}
	return node.Rebuild(booleansAsText)
}

// refusals reads the Hook's decision, which admits only with an allow that is exactly true.
func refusals(decision *ast.Term) []*ast.Term {
	if ast.InternedTerm(true).Equal(decision.Get(ast.InternedTerm("allow"))) {
		return nil
	}
	violations := decision.Get(ast.InternedTerm("violations"))
	if violations != nil && len(members(violations.Value)) > 0 {
		return members(violations.Value)
	}
	return []*ast.Term{ast.StringTerm("system.main does not allow this resource")}
}
