package source

import (
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// Connect resolves each side's imports, and tells each stack what the updates of the others mean for it.
// It comes last, and once. Errors are left for whatever then judges or plans the stack.
func (d *Deployment) Connect(schemas schema.Set) {
	d.settle()
	if len(d.deployed) == 0 || len(d.Stacks) == 0 || d.Stacks[0].request.AsWritten {
		return
	}
	now, before := importersAmong(d.Stacks), importersAmong(d.deployed)
	if len(now.stacks)+len(before.stacks) == 0 {
		return
	}
	gives := func(s *Stack) bool { return s.previous != nil && s.previous.hasOutputs }
	exports := map[*Stack][]change.Export{}
	sameName := groupBy(d.Stacks, (*Stack).ownName)
	// A change only ever gets surer, so this ends. Each round asks only the stacks whose imports have changed.
	for due := filter(d.Stacks, gives); len(due) > 0; {
		changed := make([][]change.Export, len(due))
		given := make([]map[change.ImportName]change.Handover, len(due))
		Each(due, func(i int, s *Stack) { changed[i], given[i] = s.gives(schemas) })
		var next []*Stack
		isNext := map[*Stack]bool{}
		for i, giver := range due {
			exports[giver] = changed[i]
			for name, handover := range given[i] {
				// An output can be read from another account or Region.
				isAnywhere := name.Kind == stack.ToStackOutput && len(sameName[giver.ownName()]) == 1
				for _, reader := range now.byName[name] {
					canRead := isAnywhere || reader.environment().mayBe(giver.environment())
					if canRead && reader.noteImportChange(name, handover) && gives(reader) && !isNext[reader] {
						next, isNext[reader] = append(next, reader), true
					}
				}
			}
		}
		due = next
	}
	d.addFailures(exports, now, before)
}

// noteImportChange records a change in an import, and reports whether it is surer than the one known before.
func (s *Stack) noteImportChange(name change.ImportName, handover change.Handover) bool {
	neighbours := &s.request.Neighbours
	if handover.Chance <= neighbours.Imports[name].Chance {
		return false
	}
	if neighbours.Imports == nil {
		neighbours.Imports = map[change.ImportName]change.Handover{}
	}
	neighbours.Imports[name] = handover
	return true
}

// named returns the Request of a stack that goes by its file's name if it has no other, as in the exchange of values.
func (s *Stack) named() eval.Request {
	r, _ := s.Request()
	if r.StackName == "" {
		r.StackName = s.nameByFile()
	}
	r.AllScenarios = false
	return r
}

func (s *Stack) gives(schemas schema.Set) ([]change.Export, map[change.ImportName]change.Handover) {
	r := s.named()
	before, err := input.Resolve(&r, r.Previous, schemas)
	var after *stack.Stack
	if err == nil && !s.Empty {
		after, err = input.Resolve(&r, r.Template, schemas)
	}
	if err != nil {
		return nil, nil
	}
	if after != nil {
		input.AlignLocations(&r, before, after)
	}
	return r.Neighbours.Gives(r.StackName, before, after, schemas)
}

// importers indexes the stacks of one side by what they import.
type importers struct {
	stacks map[*Stack]map[change.ImportName]bool
	byName map[change.ImportName][]*Stack
	// open are those with an import whose name is not all known.
	open []*Stack
}

func importersAmong(stacks []*Stack) importers {
	stacks = filter(stacks, func(s *Stack) bool { return s.imports })
	found := make([]map[change.ImportName]bool, len(stacks))
	Each(stacks, func(i int, s *Stack) {
		r := s.named()
		if root, err := input.Resolve(&r, r.Template, nil); err == nil {
			found[i] = change.ImportsOf(root)
		}
	})
	all := importers{stacks: map[*Stack]map[change.ImportName]bool{}, byName: map[change.ImportName][]*Stack{}}
	for i, s := range stacks {
		all.stacks[s] = found[i]
		for name := range found[i] {
			all.byName[name] = append(all.byName[name], s)
		}
		if slices.ContainsFunc(slices.Collect(maps.Keys(found[i])), func(name change.ImportName) bool {
			return change.IsOpenName(name.Name)
		}) {
			all.open = append(all.open, s)
		}
	}
	return all
}

// of returns how sure it is that each stack imports an export of the giver's.
func (all importers) of(export *change.Export, giver *Stack) map[*Stack]change.Likelihood {
	candidates := slices.Concat(all.byName[change.ImportName{Kind: stack.ToExport, Name: export.Name}], all.open)
	if change.IsOpenName(export.Name) {
		candidates = slices.Collect(maps.Keys(all.stacks))
	}
	found := map[*Stack]change.Likelihood{}
	for _, s := range candidates {
		isOther := s != giver && s != giver.previous && s.environment().mayBe(giver.environment())
		if chance := export.ImportedBy(all.stacks[s]); isOther && chance != change.Never {
			found[s] = chance
		}
	}
	return found
}

// addFailures finds the exports that cannot change or go, since another stack needs them when their turn comes.
func (d *Deployment) addFailures(exports map[*Stack][]change.Export, now, before importers) {
	updatedBy, turn := map[*Stack]*Stack{}, map[*Stack]int{}
	for i, s := range d.InOrder() {
		updatedBy[s.previous], turn[s] = s, i
	}
	for giver, changed := range exports {
		failures := map[string][]change.Failure{}
		for i := range changed {
			export := &changed[i]
			var found []change.Failure
			still := now.of(export, giver)
			for old, chance := range before.of(export, giver) {
				s := updatedBy[old]
				switch {
				case s == nil || still[s] != change.Never:
					found = append(found, export.InUse("stack "+old.Label, chance))
					delete(still, s)
				case s.cdk == nil || giver.cdk == nil:
					found = append(found, export.InUseUntil("stack "+s.Label, min(chance, change.Undecided)))
				case turn[giver] < turn[s]:
					found = append(found, export.InUseUntil("stack "+s.Label, chance))
				}
			}
			for s, chance := range still {
				if _, isOffered := s.request.Values.Exports[export.Name]; export.Action == change.Remove && !isOffered {
					found = append(found, export.Missed("stack "+s.Label, chance))
				}
			}
			slices.SortFunc(found, change.CompareFailures)
			if len(found) > 0 {
				failures[export.Key()] = found
			}
		}
		giver.request.Neighbours.Failures = failures
	}
}

// InOrder returns the stacks as cdk deploy takes them: as they were found, but each after those that it depends on.
func (d *Deployment) InOrder() []*Stack {
	byArtifact := map[string]*Stack{}
	for _, s := range d.Stacks {
		if s.cdk != nil {
			byArtifact[s.cdk.artifact] = s
		}
	}
	var ordered []*Stack
	isMet := map[*Stack]bool{nil: true}
	var add func(*Stack)
	add = func(s *Stack) {
		if isMet[s] {
			return
		}
		isMet[s] = true
		if s.cdk != nil {
			for _, artifact := range s.cdk.dependencies {
				add(byArtifact[artifact])
			}
		}
		ordered = append(ordered, s)
	}
	for _, s := range d.Stacks {
		add(s)
	}
	return ordered
}
