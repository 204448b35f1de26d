package rego

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/footprint"
)

// Library is a set of rules whose analysis was done ahead, so that each is compiled only when an
// input needs it. It is safe for concurrent use.
type Library struct {
	Checks []*engine.Check

	files map[string]*libraryFile
	mutex sync.Mutex
}

type libraryFile struct {
	indexed
	parse func() (*ast.Module, error)
	// compile gives the entries of the files that were compiled with this one. The Library's mutex guards it.
	compile   func() (map[string][]*entry, error)
	isClaimed atomic.Bool
}

// indexed is what the index says of one file.
type indexed struct {
	Checks []*engine.Check `json:",omitzero"`
	// With holds each Check's parameters.
	With []jsontext.Value `json:",omitzero"`
	// Uses names the other files that it cannot be compiled without.
	Uses []string `json:",omitzero"`
}

// indexKey starts a file's line in the index.
func indexKey(source engine.Source) string {
	sum := sha256.Sum256(source.Text)
	return fmt.Sprintf("%s %x", source.Name, sum[:12])
}

// Index analyses files that read no data, and returns what OpenLibrary takes: a line for each.
func Index(sources []engine.Source) ([]byte, error) {
	e, err := New(sources)
	if err != nil {
		return nil, err
	}
	var index []byte
	for _, source := range sources {
		file := indexed{Uses: e.filesUsedBy(source.Name)}
		for _, check := range e.Checks {
			if check.File == source.Name {
				check.Warnings = nil // the rules' own tests are stricter
				file.Checks = append(file.Checks, check)
				file.With = append(file.With, cmp.Or(check.With, &cfn.Node{}).AppendJSON(nil))
			}
		}
		line, err := json.Marshal(file)
		if err != nil {
			return nil, err
		}
		index = fmt.Appendf(index, "%s\t%s\n", indexKey(source), line)
	}
	return index, nil
}

func (e *Engine) filesUsedBy(name string) []string {
	used := map[string]bool{}
	for queue := []string{name}; len(queue) > 0; queue = queue[1:] {
		ast.WalkRefs(&ast.Module{Package: e.packages[queue[0]], Rules: e.rules[queue[0]]}, func(ref ast.Ref) bool {
			if !ref.HasPrefix(ast.DefaultRootRef) {
				return false
			}
			for _, rule := range e.compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{}) {
				file := rule.Location.File
				if !used[file] && file != name {
					used[file] = true
					queue = append(queue, file)
				}
			}
			return false
		})
	}
	return slices.Sorted(maps.Keys(used))
}

// OpenLibrary compiles the files at once unless the index describes every one of them as it is,
// which it may not for a bundle that another version built.
func OpenLibrary(sources []engine.Source, index []byte) (*Library, error) {
	if l := readIndex(sources, index); l != nil {
		return l, nil
	}
	e, err := New(sources)
	if err != nil {
		return nil, err
	}
	return &Library{Checks: e.Checks}, nil
}

func readIndex(sources []engine.Source, index []byte) *Library {
	lines := map[string][]byte{}
	for line := range bytes.Lines(index) {
		key, rest, _ := bytes.Cut(line, []byte("\t"))
		lines[string(key)] = rest
	}
	l := &Library{files: make(map[string]*libraryFile, len(sources))}
	files := make([]libraryFile, len(sources))
	failures := make([]error, len(sources))
	parallel.For(len(sources), func(i int) {
		failures[i] = json.Unmarshal(lines[indexKey(sources[i])], &files[i].indexed)
	})
	if cmp.Or(failures...) != nil {
		return nil
	}
	for at, source := range sources {
		file := &files[at]
		file.parse = sync.OnceValues(func() (*ast.Module, error) {
			return ast.ParseModuleWithOpts(source.Name, string(source.Text), ast.ParserOptions{Capabilities: sandbox()})
		})
		for i, check := range file.Checks {
			if with, _ := parse.JSON(file.With[i]); with.Is(cfn.Map) {
				check.With = with
			}
			check.Language = language
			check.File = source.Name
			bind(check, sync.OnceValues(func() (*entry, error) {
				entries, err := l.claim(check)()
				if err != nil {
					return nil, err
				}
				return entries[source.Name][i], nil
			}))
		}
		l.files[source.Name] = file
		l.Checks = append(l.Checks, file.Checks...)
	}
	for _, file := range l.files {
		if slices.ContainsFunc(file.Uses, func(name string) bool { return l.files[name] == nil }) {
			return nil
		}
	}
	return l
}

// bind gives a Check the functions of an entry that is compiled on demand.
func bind(check *engine.Check, compiled func() (*entry, error)) {
	check.Run = func(ctx context.Context, in engine.Input) (engine.Result, error) {
		e, err := compiled()
		if err != nil {
			return engine.Result{}, err
		}
		return e.run(ctx, in)
	}
	check.Footprint = sync.OnceValue(func() footprint.Footprint {
		e, err := compiled()
		if err != nil {
			return footprint.Everything()
		}
		return e.footprint()
	})
	check.MeetsPrecondition = func(ctx context.Context, document *cfn.Node) bool {
		e, err := compiled()
		return err != nil || e.meetsPrecondition(ctx, document)
	}
}

// IsPending reports whether a check is the Library's, and nothing has begun to compile it.
func (l *Library) IsPending(check *engine.Check) bool {
	file := l.files[check.File]
	return file != nil && !file.isClaimed.Load()
}

// Prepare compiles together those of the checks that are the Library's and are not compiled yet,
// which is far quicker than leaving each to its first run. That run reports any error.
func (l *Library) Prepare(checks []*engine.Check) {
	if compile := l.claim(checks...); compile != nil {
		_, _ = compile()
	}
}

// claim makes one batch of the checks' files that are in none, and returns the batch of the last.
func (l *Library) claim(checks ...*engine.Check) (compile func() (map[string][]*entry, error)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	var names []string
	for _, check := range checks {
		file := l.files[check.File]
		if file != nil && file.compile != nil {
			compile = file.compile
		} else if file != nil && !slices.Contains(names, check.File) {
			names = append(names, check.File)
		}
	}
	if names != nil {
		compile = l.newBatch(names)
	}
	return compile
}

func (l *Library) newBatch(names []string) func() (map[string][]*entry, error) {
	compile := sync.OnceValues(func() (map[string][]*entry, error) { return l.compile(names) })
	for _, name := range names {
		l.files[name].compile = compile
		l.files[name].isClaimed.Store(true)
	}
	return compile
}

func (l *Library) compile(names []string) (map[string][]*entry, error) {
	needed := slices.Clone(names)
	for _, name := range names {
		needed = append(needed, l.files[name].Uses...)
	}
	slices.Sort(needed)
	needed = slices.Compact(needed)
	files, err := parseAll(len(needed), func(i int) (string, *ast.Module, error) {
		module, err := l.files[needed[i]].parse()
		return needed[i], module, err
	})
	if err != nil {
		return nil, err
	}
	// These files passed OPA's checks when the index was made.
	e, err := Options{}.compileFiles(files,
		ast.StageCheckTypes, ast.StageCheckRecursion, ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs,
		ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageCheckVoidCalls,
		ast.StageCheckSafetyRuleHeads)
	if err != nil {
		return nil, err
	}
	entries := map[string][]*entry{}
	for _, name := range names {
		for i, rule := range e.entryRules([]string{name}) {
			runnable := newEntry(e, rule, l.files[name].Checks[i])
			runnable.prepare()
			entries[name] = append(entries[name], runnable)
		}
	}
	return entries, nil
}
