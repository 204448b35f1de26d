package baseline

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/violation"
	"github.com/cfngate/cfngate/internal/eval"
)

// Baseline counts the accepted violations. Its files are named from its own folder.
type Baseline struct {
	file     string
	name     func(file string) string
	accepted map[violation.ID]int
}

func newBaseline(file string) *Baseline {
	return &Baseline{file: file, name: source.NamesFrom(filepath.Dir(file)), accepted: map[violation.ID]int{}}
}

// Record replaces what the Baseline holds of the checked files, and drops the files that are gone.
// An exempt finding is left out, so that it comes back when its exemption expires.
func (b *Baseline) Record(findings []eval.Finding, checked []string) {
	isCovered := b.covers(checked)
	maps.DeleteFunc(b.accepted, func(id violation.ID, _ int) bool { return isCovered(id.File) })
	found := map[violation.ID]int{}
	for i := range findings {
		f := &findings[i]
		if isAcceptable(f) {
			for _, id := range violation.IDs(f, b.name) {
				found[id]++
			}
		}
	}
	maps.Copy(b.accepted, found)
}

func isAcceptable(f *eval.Finding) bool {
	return f.Fingerprint != "" && f.Status != eval.StatusError && f.Status != eval.StatusExempt
}

// covers returns a test of whether a file in the Baseline was checked in this run, or no longer exists.
func (b *Baseline) covers(checked []string) func(name string) bool {
	known := map[string]bool{}
	for _, file := range checked {
		known[b.name(file)] = true
	}
	return func(name string) bool {
		if _, isKnown := known[name]; !isKnown {
			_, err := os.Stat(filepath.Join(filepath.Dir(b.file), name))
			known[name] = errors.Is(err, fs.ErrNotExist)
		}
		return known[name]
	}
}

// Result counts what Apply did.
type Result struct {
	// Accepted counts findings, and Gone the violations in the Baseline that were looked for and not found.
	Accepted, Gone int
}

// Apply makes the accepted findings exempt, or for an unknown advisory, and settles the outcome
// anew. One violation in the Baseline answers for only one in the Decision.
func (b *Baseline) Apply(d *eval.Decision, checked []string) (result Result) {
	accepted := b.withoutPaths()
	free := withChildrenAlone(accepted)
	met := map[violation.ID]int{}
	for i := range d.Findings {
		f := &d.Findings[i]
		ids := b.storedIDs(f, free)
		for _, id := range ids {
			met[id]++
		}
		if !isAcceptable(f) || !take(free, ids) {
			continue
		}
		result.Accepted++
		f.Baselined = true
		f.Exemption = "accepted in the baseline " + filepath.ToSlash(b.file)
		eval.SetStatus(f, eval.Basis{Baselined: true, Undecided: f.Status == eval.StatusUnknown, Deferred: f.Deferred})
	}
	if d.Outcome == eval.OutcomeError {
		return result
	}
	eval.Settle(d)
	isCovered := b.covers(checked)
	for id, count := range accepted {
		alone := id
		alone.Stack = ""
		if isCovered(id.File) {
			result.Gone += max(count-max(met[id], met[alone]), 0)
		}
	}
	return result
}

// withoutPaths leaves out what the digests cover anyway, since releases differ in what they mask of a path.
func (b *Baseline) withoutPaths() map[violation.ID]int {
	accepted := map[violation.ID]int{}
	for id, count := range b.accepted {
		id.Path = ""
		accepted[id] += count
	}
	return accepted
}

// storedIDs returns a finding's violations, without paths, as the release that wrote the Baseline identified them.
func (b *Baseline) storedIDs(f *eval.Finding, stored map[violation.ID]int) []violation.ID {
	var best []violation.ID
	most := -1
	for _, ids := range violation.Aliases(f, b.name) {
		count := 0
		for i := range ids {
			ids[i].Path = ""
			if _, ok := stored[ids[i]]; ok {
				count++
			}
		}
		if count > most {
			best = ids
			most = count
		}
	}
	return best
}

// withChildrenAlone also accepts a nested template's violations when it is checked without its parent.
func withChildrenAlone(accepted map[violation.ID]int) map[violation.ID]int {
	free := maps.Clone(accepted)
	for id, count := range accepted {
		id.Stack = ""
		free[id] = max(free[id], count)
	}
	return free
}

// take uses up one entry of the baseline for each violation of a finding, and reports whether there were enough.
func take(free map[violation.ID]int, ids []violation.ID) bool {
	isFree := true
	for _, id := range ids {
		free[id]--
		isFree = isFree && free[id] >= 0
	}
	return isFree
}
