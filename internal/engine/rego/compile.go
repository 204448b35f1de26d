package rego

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/engine"
)

type parsedFile struct {
	name   string
	module *ast.Module
}

func parseFiles(sources []engine.Source) ([]parsedFile, error) {
	return parseAll(len(sources), func(i int) (string, *ast.Module, error) {
		module, err := parseFile(sources[i])
		return sources[i].Name, module, err
	})
}

// parseAll parses some files on all cores. parse gives the name and the module of the file with an index.
func parseAll(count int, parse func(int) (string, *ast.Module, error)) ([]parsedFile, error) {
	files := make([]parsedFile, count)
	failures := make([]error, count)
	parallel.For(count, func(i int) { files[i].name, files[i].module, failures[i] = parse(i) })
	for i, err := range failures {
		if err != nil {
			return nil, diag.InFile(files[i].name, located(err))
		}
	}
	return files, nil
}

// compileFiles compiles the files together, without the skipped stages of OPA's compiler.
func (o Options) compileFiles(files []parsedFile, skipped ...ast.StageID) (*Engine, error) {
	e := &Engine{
		data:     ast.NewObject(),
		store:    inmem.New(),
		packages: map[string]*ast.Package{},
		rules:    map[string][]*ast.Rule{},
		sources:  map[string]*ast.Module{},
	}
	for _, file := range files {
		e.packages[file.name] = file.module.Package
		e.sources[file.name] = file.module
	}
	modules := joinAlike(files)
	addExceptionTests(modules)
	// A comprehension index compares values out of the tracker's sight.
	skipped = append(skipped, ast.StageBuildComprehensionIndices, ast.StageBuildRequiredCapabilities)
	compiler := ast.NewCompiler().WithCapabilities(capabilitiesFor(modules)).WithSkipStages(skipped...).
		WithEnablePrintStatements(o.KeepsPrints)
	compiler.Compile(modules)
	if compiler.Failed() {
		return nil, located(compiler.Errors)
	}
	runLowered(compiler)
	e.compiler = compiler
	e.renamed = sync.OnceValue(func() map[ast.Var][]ast.Var { return renamedVariables(compiler) })
	for _, module := range compiler.Modules {
		for _, rule := range module.Rules {
			e.rules[rule.Location.File] = append(e.rules[rule.Location.File], rule)
		}
	}
	return e, nil
}

// joinAlike makes one module of the files that have the same package and imports, and no METADATA.
// OPA's time to compile a package grows with its files times its rules.
func joinAlike(files []parsedFile) map[string]*ast.Module {
	modules := map[string]*ast.Module{}
	byHeading := map[string]*ast.Module{}
	for _, file := range files {
		module := file.module
		heading := fmt.Sprint(module.RegoVersionSpan(), module.Package, module.Imports)
		if len(module.Annotations) > 0 {
			heading = file.name
		}
		if byHeading[heading] == nil {
			joined := *module
			joined.Rules = nil
			byHeading[heading] = &joined
			modules[file.name] = &joined
		}
		byHeading[heading].Rules = append(byHeading[heading].Rules, module.Rules...)
	}
	return modules
}

// sandbox leaves out every built-in that can reach outside. The clock stays: it shows the request's time.
var sandbox = sync.OnceValue(func() *ast.Capabilities {
	capabilities := ast.CapabilitiesForThisVersion()
	capabilities.Builtins = slices.DeleteFunc(capabilities.Builtins, func(builtin *ast.Builtin) bool {
		fetchesSchemas := builtin == ast.JSONMatchSchema || builtin == ast.JSONSchemaVerify
		return fetchesSchemas || builtin.Nondeterministic && builtin != ast.NowNanos
	})
	capabilities.Builtins = append(capabilities.Builtins, Builtins()...)
	capabilities.AllowNet = []string{}
	return capabilities
})

// Capabilities describes the Rego that policies may use, for OPA's own tools.
func Capabilities() *ast.Capabilities { return sandbox() }

func parseFile(source engine.Source) (*ast.Module, error) {
	options := ast.ParserOptions{Capabilities: sandbox(), ProcessAnnotation: true, RegoVersion: ast.RegoV1}
	module, err := ast.ParseModuleWithOpts(source.Name, string(source.Text), options)
	if err == nil {
		return module, nil
	}
	// Policies written before OPA 1.0 have no `if` and `contains`.
	options = ast.ParserOptions{ProcessAnnotation: true, RegoVersion: ast.RegoV0}
	if older, olderErr := ast.ParseModuleWithOpts(source.Name, string(source.Text), options); olderErr == nil {
		return older, nil
	}
	return nil, err
}

// located turns the first of OPA's errors into one with a file and a position.
func located(err error) error {
	first, _ := errors.AsType[*ast.Error](err)
	if all, ok := errors.AsType[ast.Errors](err); ok && len(all) > 0 {
		// A function with a fault of its own is also undefined to its callers.
		isCause := func(e *ast.Error) bool { return !strings.HasPrefix(e.Message, "undefined function data.") }
		first = all[max(slices.IndexFunc(all, isCause), 0)]
	}
	if first == nil {
		return err
	}
	message := "invalid Rego: " + first.Message
	name, undefined := strings.CutPrefix(first.Message, "undefined function ")
	if undefined && ast.BuiltinMap[name] != nil {
		message = name + " is not available: " +
			"policies cannot reach the network, files, the environment or random numbers"
	}
	if undefined && strings.HasPrefix(name, "cfngate.") {
		message = name + " is not a built-in of this version of cfngate; check its spelling, or upgrade"
	}
	location := cmp.Or(first.Location, &ast.Location{})
	return &diag.Error{File: location.File, Pos: position(location), Message: message}
}

func position(location *ast.Location) cfn.Pos {
	return cfn.Pos{Line: int32(location.Row), Column: int32(location.Col)}
}
