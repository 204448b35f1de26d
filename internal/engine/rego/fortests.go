package rego

import (
	"context"
	"errors"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine"
)

// Parse reads one file as New does, in Rego v1 or else v0.
func Parse(source engine.Source) (*ast.Module, error) {
	module, err := parseFile(source)
	return module, diag.InFile(source.Name, located(err))
}

// CompileForTests compiles in the sandbox, with print working and with further built-ins.
func CompileForTests(modules map[string]*ast.Module, builtins ...*ast.Builtin) (*ast.Compiler, error) {
	capabilities := *sandbox()
	capabilities.Builtins = slices.Concat(capabilities.Builtins, builtins)
	compiler := ast.NewCompiler().WithCapabilities(&capabilities).WithEnablePrintStatements(true)
	compiler.Compile(modules)
	if compiler.Failed() {
		return nil, located(compiler.Errors)
	}
	return compiler, nil
}

// BuiltinsForTests implements Builtins where there is no template, so that they can be asked only about values.
// Their errors end the test, which could otherwise pass for want of a finding.
func BuiltinsForTests() map[string]*topdown.Builtin {
	all := map[string]*topdown.Builtin{}
	for _, declared := range Builtins() {
		name := declared.Name
		builtin := callable()[name]
		all[name] = declare(name, declared.Decl.Arity(),
			func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
				readsTemplate := networkQuestions[name].readsTemplate || name == exposedSecrets
				if readsTemplate || accessQuestions[name].ask != nil && isText(operands[0]) {
					const advice = " needs a template: test this rule with a YAML case, or replace the call by `with`"
					return topdown.Halt{Err: errors.New(name + advice)}
				}
				t := &tracker{pc: &symbolic.PathCondition{}, access: engine.NewDocument(nil).Access}
				call.Context = context.WithValue(call.Context, trackerKey{}, t)
				return builtin.Func(call, operands, yield)
			})
	}
	return all
}

// RuleID returns the id that a deny, violation or warn rule has in findings, and "" for any other rule.
func RuleID(rule *ast.Rule, annotations *ast.AnnotationSet) string {
	if !entryName.MatchString(ruleName(rule)) || len(rule.Head.Args) > 0 || rule.Default {
		return ""
	}
	check, _ := describe(rule, annotations) // an error in its METADATA is reported when the rule is loaded
	return check.ID
}
