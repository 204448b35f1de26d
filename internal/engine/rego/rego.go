package rego

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/engine"
)

// Engine holds a set of compiled Rego files. It is safe for concurrent use.
type Engine struct {
	// Checks has one entry for each body of a deny, violation or warn rule.
	Checks []*engine.Check
	// Empty names the files of packages that have no such rule and that none uses.
	Empty []string
	// IncludesLibrary is set when Options.Library was compiled too. Its Checks then come first.
	IncludesLibrary bool
	// CallsPrint is set when some file does.
	CallsPrint bool

	compiler *ast.Compiler
	data     ast.Object
	store    storage.Store
	verdicts engine.Cache[[]engine.Violation]
	// packages and rules hold what each file has.
	packages map[string]*ast.Package
	rules    map[string][]*ast.Rule
	// sources holds each file as it was parsed, and renamed the compiler's names for its variables.
	sources map[string]*ast.Module
	renamed func() map[ast.Var][]ast.Var
	// given and schemas are as in engine.Source, and found as in analysis.
	given   []string
	schemas schema.Set
	found   map[placedName]bool
}

var entryName = regexp.MustCompile(`^(deny|violation|warn)(_\w+)?$`)

const language = "rego"

// Options say how a set of files is compiled.
type Options struct {
	// Data is what rules find below `data`.
	Data *cfn.Node
	// Runs, if set, picks the packages whose rules run, by names such as "main".
	Runs func(name string) bool
	// Library holds the files of the built-in rules. They are compiled with the others only if one of those refers
	// to a package of theirs.
	Library []engine.Source
	// KeepsPrints keeps the calls of print, which are otherwise dropped.
	KeepsPrints bool
}

// New compiles the files together, with no Options.
func New(sources []engine.Source) (*Engine, error) { return Options{}.Compile(sources) }

// Compile compiles the files together.
func (o Options) Compile(sources []engine.Source) (*Engine, error) {
	// OPA compiles on one core, so another reads the schemas that lint will need.
	go prefetchSchemas(sources)
	files, err := parseFiles(sources)
	if err != nil {
		return nil, err
	}
	includesLibrary := slices.ContainsFunc(files, refersToLibrary)
	if includesLibrary {
		library, err := parseFiles(o.Library)
		if err != nil {
			return nil, err
		}
		files = append(library, files...)
	}
	e, err := o.compileFiles(files)
	if err != nil {
		return nil, err
	}
	e.IncludesLibrary = includesLibrary
	e.CallsPrint = slices.ContainsFunc(files, callsPrint)
	e.found = map[placedName]bool{}
	if len(sources) > 0 {
		e.given, e.schemas = sources[0].Given, sources[0].Schemas
	}
	if err := e.setData(o.Data); err != nil {
		return nil, err
	}
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.name
	}
	// used holds the packages that need no note, and routed those that the OPA Hook's decision runs.
	used := map[string]bool{}
	routed := map[string]bool{}
	rules := e.entryRules(names)
	if at := slices.IndexFunc(rules, isHookDecision); at > 0 {
		rules = slices.Concat(rules[at:at+1], rules[:at], rules[at+1:])
	}
	for _, rule := range rules {
		path := rule.Module.Package.Path.String()
		if routed[path] || o.Runs != nil && !o.Runs(strings.TrimPrefix(path, "data.")) {
			used[path] = true
			continue
		}
		reached := used
		if isHookDecision(rule) {
			reached = routed
		}
		if err := e.add(rule, reached); err != nil {
			return nil, diag.InFile(rule.Location.File, err)
		}
	}
	for _, name := range names {
		path := e.packages[name].Path.String()
		if !used[path] && !routed[path] && !isHookSupport(path) {
			e.Empty = append(e.Empty, name)
		}
	}
	e.noteUnrun(names, rules, routed)
	e.dropSharedWarnings()
	return e, nil
}

// libraryRoot is the package under which all the built-in rules and their helpers lie.
var libraryRoot = ast.MustParseRef("data.cfngate")

// refersToLibrary reports whether a file's imports or rules name libraryRoot, or anything below it.
func refersToLibrary(file parsedFile) bool {
	refers := false
	visit := func(term *ast.Term) bool {
		ref, _ := term.Value.(ast.Ref)
		refers = refers || ref.HasPrefix(libraryRoot)
		return refers
	}
	for _, imported := range file.module.Imports {
		visit(imported.Path)
	}
	for _, rule := range file.module.Rules {
		ast.WalkTerms(rule, visit)
	}
	return refers
}

// prefetchSchemas loads the schemas of the types that the files seem to name. It decides nothing.
func prefetchSchemas(sources []engine.Source) {
	for _, source := range sources {
		for text := range bytes.SplitSeq(source.Text, []byte(`"`)) {
			if bytes.HasPrefix(text, []byte("AWS::")) {
				schema.Lookup(string(text))
			}
		}
	}
}

// setData refuses a value where a rule has its own, since either would hide the other.
func (e *Engine) setData(data *cfn.Node) error {
	if len(data.Entries()) == 0 {
		return nil
	}
	e.data = plainTerm(data).Value.(ast.Object)
	e.store = inmem.NewFromASTObject(e.data)
	conflicts := ast.CheckPathConflicts(e.compiler, func(path []string) (bool, error) {
		node := data
		for _, step := range path {
			node = node.Get(step)
		}
		return node != nil, nil
	})
	if len(conflicts) > 0 {
		return located(conflicts)
	}
	return nil
}

func ruleName(rule *ast.Rule) string { return rule.Head.Ref()[0].String() }

// entryRules returns each body of the files' deny, violation and warn sets, and any other such rule once.
func (e *Engine) entryRules(names []string) (rules []*ast.Rule) {
	added := map[string]bool{}
	for _, file := range names {
		for _, rule := range e.rules[file] {
			name := ruleName(rule)
			pkg := rule.Module.Package.Path.String()
			path := pkg + "." + name
			isEntry := entryName.MatchString(name) && !isHookSupport(pkg) || isHookDecision(rule)
			if isEntry && len(rule.Head.Args) == 0 && (!added[path] || isSetOfResults(rule)) {
				added[path] = true
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func (e *Engine) add(rule *ast.Rule, usedPackages map[string]bool) error {
	check, err := describe(rule, e.compiler.GetAnnotationSet())
	if err != nil {
		return err
	}
	runnable := newEntry(e, rule, check)
	runnable.isForOPAHook, err = e.route(rule, check)
	if err != nil {
		return err
	}
	test := e.exceptionTest(rule)
	if test == nil || runnable.isForOPAHook {
		return e.addEntry(runnable, usedPackages)
	}
	// Two checks, so that an exception which hangs on an unknown leaves the rule undecided.
	excepted := *runnable
	excepted.rule = provided(runnable.rule, test)
	excepted.check = new(*check)
	excepted.check.Excepted = true
	runnable.rule = provided(runnable.rule, test.Complement())
	return cmp.Or(e.addEntry(runnable, usedPackages), e.addEntry(&excepted, usedPackages))
}

func (e *Engine) addEntry(runnable *entry, usedPackages map[string]bool) error {
	rule := runnable.rule
	check := runnable.check
	found := analyze(runnable)
	runnable.readsFileName = found.readsFileName
	check.Prints = found.prints
	if ref := found.undefined; ref != nil {
		pos := position(cmp.Or(ref[len(ref)-1].Location, rule.Location))
		undefined := diag.Errorf(pos, "no policy or data file defines %v", ref)
		undefined.Fix = hint.Give("name the file with %s, or under data in cfngate.yaml", hint.Data)
		return undefined
	}
	if key := found.changes.misread; key != nil {
		pos := position(cmp.Or(key.Location, rule.Location))
		return diag.Errorf(pos, "a rule whose subject is a change has no input[%v]; read input.Change", key)
	}
	if slices.Contains(check.Reads.Facts, engine.FactRelated) && check.Reads.Related == nil {
		return diag.Errorf(position(rule.Location),
			"this rule reads input.Related, so its METADATA must list their types under custom.related")
	}
	for reached := range found.rules {
		usedPackages[reached.Module.Package.Path.String()] = true
	}
	check.Run = runnable.run
	check.Footprint = sync.OnceValue(runnable.footprint)
	check.MeetsPrecondition = runnable.meetsPrecondition
	e.Checks = append(e.Checks, check)
	runnable.prepare()
	return nil
}
