package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
)

// validateScript prints how many templates it read and how many diagnostics they gave.
// It spares the peer the cost of a report.
const validateScript = `import pathlib, sys
import cloudformation_validate as peer
root = pathlib.Path(sys.argv[1])
files = [root] if root.is_file() else [f for f in sorted(root.rglob("*")) if f.suffix in (".json", ".yaml", ".yml")]
engine = peer.CompositeEngine()
print(len(files), sum(len(engine.validate_template(f).diagnostics) for f in files))`

func (b *bench) validate(_ ruleSet, in input) command {
	return command{
		name:      "cloudformation-validate, " + in.name,
		argv:      []string{filepath.Join(b.tools, "cloudformation-validate"), "-c", validateScript, in.path},
		exitCodes: []int{0},
		count: func(report []byte) (counts, error) {
			var found counts
			_, err := fmt.Fscan(bytes.NewReader(report), &found.templates, &found.findings)
			return found, err
		},
	}
}

func (b *bench) checkov(_ ruleSet, in input) command {
	flag := "--file"
	info, err := os.Stat(in.path)
	if err == nil && info.IsDir() {
		flag = "--directory"
	}
	return command{
		name: "checkov, " + in.name,
		argv: []string{
			filepath.Join(b.tools, "checkov"), flag, in.path,
			"--framework", "cloudformation", "--skip-download", "--skip-results-upload", "--quiet", "--compact",
			"--output", "json",
		},
		exitCodes: []int{0, 1},
		count: func(report []byte) (counts, error) {
			var parsed struct{ Summary struct{ Failed int } }
			err := json.Unmarshal(report, &parsed)
			return counts{findings: parsed.Summary.Failed}, err
		},
	}
}

// library times all the built-in rules against the peers that bring rules of their own.
func (b *bench) library(ctx context.Context, w workload) (table, error) {
	var comparisons []comparison
	for _, in := range []input{w.typical, w.large, w.corpus} {
		comparisons = append(comparisons, comparison{"cloudformation-validate", builds(b.validate), w.all, in, 2})
	}
	comparisons = append(comparisons, comparison{"cloudformation-validate", builds(b.validate), w.all, w.real, 4})
	for _, in := range []input{w.typical, w.large, w.corpus} {
		comparisons = append(comparisons, comparison{"checkov", builds(b.checkov), w.all, in, 20})
	}
	return b.run(ctx, "The built-in rules against the peers' own", comparisons, b.cfngateCheck)
}
