package fix

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/redact"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// result compares the last version with the first.
func (p *prover) result(last *version, reasons map[identity]string) Result {
	var result Result
	remaining := map[identity][]*eval.Finding{}
	for request, f := range last.all() {
		id := identityOf(request, f)
		remaining[id] = append(remaining[id], f)
	}
	old, now := p.original.counts(), last.counts()
	for request, f := range p.original.all() {
		if f.Status == eval.StatusExempt || f.Status == eval.StatusError || p.Selects != nil && !p.Selects(f) {
			continue
		}
		result.Findings++
		id := identityOf(request, f)
		switch same := remaining[id]; {
		case len(same) > 0:
			remaining[id] = same[1:]
			if reason := reasons[id]; reason != "" {
				after := eval.Source{File: same[0].File, Line: same[0].Line, Column: same[0].Column}
				result.Held = append(result.Held, Held{Finding: *f, After: after, Reason: reason})
			}
		case old[id.kind] > now[id.kind]:
			old[id.kind]--
			result.Cleared = append(result.Cleared, *f)
		}
	}
	if last == p.original {
		return result
	}
	result.Interrupted = slices.DeleteFunc(last.interrupted, func(name string) bool {
		return slices.Contains(p.original.interrupted, name)
	})
	result.Files = p.changedFiles(last)
	return result
}

func (p *prover) changedFiles(last *version) (files []File) {
	roots := slices.Concat(p.original.roots, last.roots)
	secrets := redact.Find((*ruleset.Set)(p.Evaluator).Schemas(), roots...)
	isListed := map[string]bool{}
	for request, root := range p.original.roots {
		for _, before := range root.All() {
			key := source.RealPath(before.File)
			after, _ := stackAt(last.roots[request], strings.Join(before.Path, "/"))
			if last.contents[key] == nil || isListed[key] || after == nil {
				continue
			}
			isListed[key] = true
			old := contentOf(&p.original.requests[request], before.File)
			file := File{Name: before.File, Old: old, New: last.contents[key]}
			unified := diff.Diff("a/"+file.Name, secrets.File(file.Old, before.Written),
				"b/"+file.Name, secrets.File(file.New, after.Written))
			_, file.Diff, _ = strings.Cut(string(unified), "\n") // the first line only repeats the names
			files = append(files, file)
		}
	}
	return files
}
