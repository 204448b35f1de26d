package guard

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// index has an entry for each file.
type index []indexedFile

type indexedFile struct {
	// Checks has one for each of the file's rules, in Guard's order.
	Checks []engine.Check
	// Renamed is the text to run in place of the file's own, if that gives a variable twice (see redefined.go).
	Renamed []byte `json:",omitzero"`
	// refusal is why the file may be tested as cfn-guard would, but not enforced.
	refusal error
}

// An index is stale once any code that makes it changes, so that code is part of its cache key.
//
//go:embed analyze.go analyze_clause.go analyze_query.go analyze_select.go analyze_values.go analyze_dead.go
//go:embed tree.go walk.go index.go failure.go describe.go redefined.go comments.go
var indexer embed.FS

// loadIndex parses and analyses the files, unless the cache has done so already.
// No error in the cache is an error.
func (e *Engine) loadIndex(ctx context.Context, cacheDir string) (index, error) {
	if cacheDir == "" {
		return e.buildIndex(ctx)
	}
	name := filepath.Join(cacheDir, "guard-index", e.indexKey())
	var cached index
	if json.Unmarshal(readCached(name), &cached) == nil && len(cached) == len(e.sources) {
		return cached, nil
	}
	built, err := e.buildIndex(ctx)
	if err != nil {
		return nil, err
	}
	if text, err := json.Marshal(built); err == nil {
		_ = writeCached(name, text)
	}
	return built, nil
}

func (e *Engine) indexKey() string {
	sum := sha256.New()
	sum.Write(wasm)
	_, _ = io.WriteString(sum, schema.Table())
	for _, code := range []embed.FS{indexer, engine.AnalysisCode, lint.Code} {
		names, _ := fs.Glob(code, "*")
		for _, name := range names {
			text, _ := code.ReadFile(name)
			sum.Write(text)
		}
	}
	if len(e.sources) > 0 {
		sum.Write(e.sources[0].Schemas.Key())
	}
	for _, source := range e.sources {
		sum.Write(fmt.Appendf(nil, "%q%q%d\n", path.Base(source.Name), source.Given, len(source.Text)))
		sum.Write(source.Text)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func (e *Engine) buildIndex(ctx context.Context) (index, error) {
	built := make(index, len(e.sources))
	failures := make([]error, len(e.sources))
	parallel.For(len(e.sources), func(i int) {
		source := e.sources[i]
		built[i], failures[i] = e.indexSource(ctx, source)
		if failures[i] == nil && built[i].refusal != nil {
			source.Text = withVariablesApart(source.Text)
			built[i], failures[i] = e.indexSource(ctx, source)
			built[i].Renamed = source.Text
		}
		failures[i] = cmp.Or(failures[i], diag.InFile(source.Name, built[i].refusal))
	})
	return built, cmp.Or(failures...)
}

func (e *Engine) indexSource(ctx context.Context, source engine.Source) (indexedFile, error) {
	var indexed indexedFile
	err := e.machine.use(ctx, anyFile, func(guard *instance) (err error) {
		indexed, err = indexFile(ctx, guard, source, &e.variants)
		return diag.InFile(source.Name, err)
	})
	return indexed, err
}
