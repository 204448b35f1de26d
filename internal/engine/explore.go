package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/syntax"
)

// Bounds on exploring one Check: runs for a small slice, and values read over all runs for a large one.
const (
	maxRuns       = 256
	minRuns       = 16
	maxValuesRead = 1_000_000
)

// run is the outcome of one Scenario, which differs from its parent's in the answer to one question.
type run struct {
	Scenario
	parent   *run
	question string
	// earlier are the runs that left the parent at an earlier fork.
	earlier []*run
	// pinned are the questions whose other answers are some other run's to try.
	pinned map[string]bool
	inert  bool

	slice    *syntax.Node
	verdicts []Verdict
}

// explore judges one subject in every Scenario that could matter.
func (j Job) explore(ctx context.Context, report *Report, visible []int, subject int) error {
	try := func(r *run) error { return j.runOnce(ctx, r, report, visible, subject) }
	runs, complete, err := tryAll(try, nil)
	if err == nil && !complete {
		var fewer []*run
		if fewer, complete, err = tryAll(try, newVeil()); complete {
			runs = fewer
		} else if err == nil {
			runs, err = probe(try, runs)
		}
	}
	if err == nil {
		report.Verdicts = append(report.Verdicts, j.conclude(runs, complete, subject)...)
	}
	return err
}

// tryAll runs Scenarios, those with the fewest departures from the first one first, and reports
// whether it left none out. It gives up on a veil that covers nothing.
func tryAll(try func(*run) error, v *veil) (runs []*run, complete bool, err error) {
	limit := maxRuns
	runs, complete = []*run{{Scenario: Scenario{veil: v}}}, true
	for i := 0; i < len(runs); i++ {
		current := runs[i]
		// Once some must be left out, only a run that is a deployment of its own can still decide anything.
		if !complete && !slices.ContainsFunc(runs[0].forks, fork.picksDeployment) {
			return runs[:i], false, nil
		}
		switch err := try(current); {
		case err != nil:
			return nil, false, err
		case v != nil && v.lift(current):
			return tryAll(try, v)
		case v != nil && len(v.covered) == 0:
			return nil, false, nil
		case len(current.forks) == 0:
			continue
		case i == 0:
			limit = current.limit()
		}
		if current.inert = current.isInert(); !current.inert {
			departures := current.departures(limit - len(runs) + 1)
			complete = complete && len(runs)+len(departures) <= limit
			runs = append(runs, departures[:min(len(departures), limit-len(runs))]...)
		}
	}
	return runs, complete, nil
}

// limit is how many runs like r may be made.
func (r *run) limit() int { return min(max(maxValuesRead/size(r.slice), minRuns), maxRuns) }

func (r *run) departure(question string, branch int) *run {
	script := map[string]int{question: branch}
	maps.Copy(script, r.script)
	return &run{Scenario: Scenario{script: script, veil: r.veil}, parent: r, question: question}
}

// departures returns up to most runs, one for each other branch of each fork that is r's to try.
func (r *run) departures(most int) []*run {
	if r.parent != nil {
		r.pinned = map[string]bool{r.question: true}
		maps.Copy(r.pinned, r.parent.pinned)
		for _, other := range r.earlier {
			// An answer that changed nothing there may yet change something here.
			r.pinned[other.question] = r.pinned[other.question] || !other.inert
		}
	}
	var runs []*run
	mattered := r.mattered()
	for _, f := range r.forks {
		earlier := slices.Clip(runs)
		for branch := 1; branch < f.branches && len(runs) < most && mattered[f.question] && !r.pinned[f.question]; branch++ {
			other := r.departure(f.question, branch)
			other.earlier, runs = earlier, append(runs, other)
		}
	}
	return runs
}

// isInert reports whether the other answer led only to dead ends, so that combining it with
// further departures can show nothing that they do not show alone.
func (r *run) isInert() bool {
	return r.parent != nil && r.agreesWith(r.parent) && len(r.abandoned) == len(r.parent.abandoned) && r.onlyDeadEnds(&r.parent.footprint, r.question)
}

func (r *run) agreesWith(other *run) bool {
	return slices.EqualFunc(r.verdicts, other.verdicts, func(a, b Verdict) bool { return a.key() == b.key() })
}

func size(node *syntax.Node) int {
	count := 0
	node.Walk(func(*syntax.Node) bool { count++; return true })
	return count
}
