package ruleset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/guard"
	"github.com/cfngate/cfngate/internal/engine/rego"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/settings"
	"github.com/cfngate/cfngate/policies"
)

// Compile loads a Bundle's rules, and checks its settings against them. A Bundle with no rule is an error.
func Compile(ctx context.Context, bundle *bundles.Bundle, options Options) (*Set, error) {
	reading, err := input.OptionsOf(bundle, options.Names)
	if err != nil {
		return nil, err
	}
	s := &Set{bundle: bundle, options: options, reading: reading, preconditions: new(engine.Cache[bool])}
	found, err := s.compileFiles(ctx)
	if err == nil {
		err = s.load(found)
	}
	if err != nil {
		_ = s.Close(ctx) // the first error is the one that matters
		return nil, diag.Worded(err, options.Names)
	}
	return s, nil
}

// compiled is what the files of both languages came to.
type compiled struct {
	checks []*engine.Check
	// unused names the files that have no rule to run.
	unused []string
	// packages names the Rego packages that have rules, if namespaces are to pick among them.
	packages []string
}

func (s *Set) compileFiles(ctx context.Context) (*compiled, error) {
	data, err := parseData(s.bundle.RegoData())
	if err != nil {
		return nil, err
	}
	if s.inputParameters, err = parseData(s.bundle.InputParameters()); err != nil {
		return nil, err
	}
	builtinFiles, regoFiles, guardFiles := s.sources()

	var group errgroup.Group
	if len(guardFiles) > 0 {
		group.Go(func() (err error) {
			s.guard, err = guard.New(ctx, guardFiles, s.options.CacheDir)
			return err
		})
	}
	found, err := s.compileRego(builtinFiles, regoFiles, data)
	if err := cmp.Or(err, group.Wait()); err != nil {
		return nil, err
	}
	if s.guard != nil {
		found.checks = append(found.checks, s.guard.Checks...)
		found.unused = append(found.unused, s.guard.Empty...)
	}
	return found, nil
}

// parseData drops the positions, which are in no file that a finding names.
func parseData(text []byte, err error) (*cfn.Node, error) {
	if err != nil {
		return nil, err
	}
	node, err := parse.JSON(text)
	if err != nil {
		return nil, err
	}
	return node.At(cfn.Pos{}), nil
}

func (s *Set) sources() (builtinFiles, regoFiles, guardFiles []engine.Source) {
	var given []string
	for _, parameter := range s.inputParameters.Entries() {
		given = append(given, parameter.Key)
	}
	for _, file := range s.bundle.Files {
		source := engine.Source{Name: file.Name, Text: file.Body, Given: given, Schemas: s.reading.Schemas}
		switch {
		case file.Builtin:
			builtinFiles = append(builtinFiles, source)
		case strings.EqualFold(path.Ext(file.Name), ".rego"):
			regoFiles = append(regoFiles, source)
		default:
			guardFiles = append(guardFiles, source)
		}
	}
	return builtinFiles, regoFiles, guardFiles
}

func (s *Set) compileRego(builtinFiles, regoFiles []engine.Source, data *cfn.Node) (*compiled, error) {
	found := &compiled{}
	options := rego.Options{Data: data, Library: builtinFiles}
	if namespaces := s.bundle.Settings.Namespaces; len(namespaces) > 0 {
		options.Runs = func(name string) bool {
			found.packages = append(found.packages, name)
			return settings.GlobAny(namespaces, name) || strings.HasPrefix(name, "cfngate.")
		}
	}
	if len(regoFiles) > 0 {
		own, err := options.Compile(regoFiles)
		if err != nil {
			return nil, err
		}
		found.checks = own.Checks
		found.unused = own.Empty
		if own.IncludesLibrary {
			builtinFiles = nil
		}
		if own.CallsPrint && s.options.Prints {
			s.compilePrinting(options, regoFiles)
		}
	}
	library, err := rego.OpenLibrary(builtinFiles, policies.Index)
	if err != nil {
		return nil, err
	}
	s.library = library
	found.checks = slices.Concat(library.Checks, found.checks)
	return found, nil
}

// compilePrinting only notes an error, since the rules that decide have compiled without their calls of print.
func (s *Set) compilePrinting(options rego.Options, files []engine.Source) {
	options.KeepsPrints = true
	printing, err := options.Compile(files)
	if err != nil {
		s.notes = append(s.notes, "nothing is printed: "+err.Error())
		return
	}
	for _, check := range printing.Checks {
		if check.Prints {
			s.printing = append(s.printing, settings.NewRule(check, false, s.bundle.Settings))
		}
	}
}

func (s *Set) load(found *compiled) error {
	if err := found.check(s.bundle.Settings.Namespaces); err != nil {
		return err
	}
	isBuiltin := map[string]bool{}
	for _, file := range s.bundle.Files {
		isBuiltin[file.Name] = file.Builtin
	}
	for _, name := range found.unused {
		if !isBuiltin[name] {
			s.notes = append(s.notes, name+" has no rule to run, and no rule uses it")
		}
	}
	var rules []*settings.Rule
	for _, check := range found.checks {
		rule := settings.NewRule(check, isBuiltin[check.File], s.bundle.Settings)
		rules = append(rules, rule)
		if !rule.Builtin {
			s.noteWarnings(rule, isBuiltin)
		}
	}
	s.setRules(rules)
	standIn := &engine.Check{ID: eval.UncheckedRule, Mode: string(bundles.Fail)}
	s.unchecked = settings.NewRule(standIn, false, s.bundle.Settings)
	notes, err := settings.Validate(s.bundle, s.rules)
	if err != nil {
		return err
	}
	doubts, err := settings.CheckSelectors(s.bundle, s.reading.Schemas)
	s.notes = slices.Concat(s.notes, notes, doubts)
	return err
}

// check refuses a namespace that picks no rule, since a typo would leave rules out in silence, and an empty set.
func (c *compiled) check(namespaces []string) error {
	for _, pattern := range namespaces {
		if !slices.ContainsFunc(c.packages, func(name string) bool { return settings.Glob(pattern, name) }) {
			const format = "no Rego package with rules matches the namespace %q%s"
			return fmt.Errorf(format, pattern, diag.Suggest(pattern, c.packages))
		}
	}
	switch {
	case len(c.checks) > 0:
		return nil
	case len(c.unused) > 0:
		return fmt.Errorf("no rule was loaded: %s has no Guard rule and no Rego deny, violation or warn", c.unused[0])
	default:
		return errors.New("no rule was loaded")
	}
}
