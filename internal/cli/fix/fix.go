// Package fix turns the edits that rules offer into changes to templates. It proves each before it offers it:
// the finding goes, no new one comes, and the update replaces nothing, loses nothing and cuts off no one.
package fix

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/eval"
)

// Fixer proves edits. Its Evaluator must have been made with ruleset.WithEdits.
type Fixer struct {
	Evaluator *evaluator.Evaluator
	// Selects, if set, picks the findings to clear. A new one of any rule still counts against an edit.
	Selects func(*eval.Finding) bool
}

// Stack is a template with what the Evaluator decided about it.
type Stack struct {
	*source.Stack
	Decision *eval.Decision
}

// Result is what can be done about some stacks' findings.
type Result struct {
	// Files are those that change, in order of name.
	Files []File
	// Findings counts the selected findings, and Cleared lists those that the changes clear.
	Findings int
	Cleared  []eval.Finding
	// Held are the findings whose edits are not made.
	Held []Held
	// Interrupted names the resources that the update will stop or restart.
	Interrupted []string
	// Notes are the caller's, to be printed with the rest.
	Notes []string
}

// File is a template before and after its edits.
type File struct {
	Name     string
	Old, New []byte
	// Diff has its secrets masked.
	Diff string
}

// Held is a finding whose edit is not made, with the reason. Its position is in the old file, and After in the new.
type Held struct {
	eval.Finding
	After  eval.Source `json:"-"`
	Reason string      `json:"reason"`
}

// Write changes the files, unless one of them has changed since it was read.
func (r Result) Write() error {
	var contents []source.NewContent
	for _, file := range r.Files {
		now, err := source.ReadFile(file.Name)
		if err != nil {
			return err
		}
		if !bytes.Equal(now, file.Old) {
			return fmt.Errorf("%s has changed since it was read, so no file was written", file.Name)
		}
		contents = append(contents, source.NewContent{Name: file.Name, Content: file.New})
	}
	return source.ReplaceFiles(contents...)
}

// Fix makes every edit that can be proved, each on top of the others, until there is none left.
func (f Fixer) Fix(ctx context.Context, stacks []Stack) (Result, error) {
	groups := groupsOf(stacks)
	results := make([]Result, len(groups))
	err := f.each(ctx, groups, func(i int, p *prover) { results[i] = p.fix() })
	var all Result
	for _, each := range results {
		all.Files = append(all.Files, each.Files...)
		all.Findings += each.Findings
		all.Cleared = append(all.Cleared, each.Cleared...)
		all.Held = append(all.Held, each.Held...)
		all.Interrupted = append(all.Interrupted, each.Interrupted...)
	}
	slices.SortFunc(all.Files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return all, err
}

// Suggest proves each finding's edit by itself, and fills in Proved for those that hold.
func (f Fixer) Suggest(ctx context.Context, stacks []Stack) error {
	return f.each(ctx, groupsOf(stacks), func(_ int, p *prover) { p.suggest() })
}

func (f Fixer) each(ctx context.Context, groups [][]Stack, do func(int, *prover)) error {
	failures := make([]error, len(groups))
	parallel.For(len(groups), func(i int) {
		defer panics.Into(&failures[i])
		p, err := newProver(ctx, f, groups[i])
		if err == nil {
			do(i, p)
		}
		failures[i] = err
	})
	return cmp.Or(ctx.Err(), errors.Join(failures...))
}

// groupsOf puts stacks that share a file together, since an edit to that must hold for all of them.
func groupsOf(stacks []Stack) [][]Stack {
	leaders := make([]int, len(stacks))
	leaderOf := func(i int) int {
		for leaders[i] != i {
			i = leaders[i]
		}
		return i
	}
	users := map[string]int{}
	for i, each := range stacks {
		leaders[i] = i
		for _, name := range each.Files() {
			key := source.RealPath(name)
			if user, isUsed := users[key]; isUsed {
				leaders[leaderOf(i)] = leaderOf(user)
			}
			users[key] = i
		}
	}
	groups := map[int][]Stack{}
	for i, each := range stacks {
		groups[leaderOf(i)] = append(groups[leaderOf(i)], each)
	}
	var ordered [][]Stack
	for _, leader := range slices.Sorted(maps.Keys(groups)) {
		ordered = append(ordered, groups[leader])
	}
	return ordered
}

// fix makes edits until none holds. The loop ends, since every edit that is made lowers the number of findings.
func (p *prover) fix() Result {
	current := p.original
	var reasons map[identity]string
	// An edit that is refused may pass once others are made, so the last pass is the one that a second run would be.
	for mayPassNow := true; mayPassNow; {
		mayPassNow = false
		reasons = map[identity]string{}
		for batch := p.nextBatch(current, reasons); batch != nil; batch = p.nextBatch(current, reasons) {
			next := p.proveInTurn(current, batch, reasons)
			mayPassNow = mayPassNow || next != current && len(reasons) > 0
			current = next
		}
	}
	return p.result(current, reasons)
}

func (p *prover) suggest() {
	tried := map[identity]string{}
	for batch := p.nextBatch(p.original, tried); batch != nil; batch = p.nextBatch(p.original, tried) {
		for _, c := range p.proveApart(p.original, batch, tried) {
			tried[c.identity] = ""
			c.finding.Edit = &edit.Proposal{Edits: c.finding.Edit.Edits, Proved: c.file.Replacements(c.edits)}
		}
	}
}
