package timing

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

// Estimate is a rough forecast of one creation or update.
type Estimate struct {
	Schedule
	Advice []Advice
	// Notes say what the forecast leaves out.
	Notes []string
}

// Schedule is the timing of one stack.
type Schedule struct {
	Total time.Duration
	// Steps has each resource after all that it needs.
	Steps []*Step
	// CriticalPath is the chain that sets Total. In an update it may lead through unchanged resources.
	CriticalPath []*Step
	// Removed are deleted during clean-up, once the new resources are in service. They are not timed.
	Removed []*Step
}

// Step is one resource's part in a Schedule.
type Step struct {
	Resource, Type string
	Work           Work
	// Finish counts from the start of the step's own stack.
	Takes, Finish time.Duration
	// Needs lists the resources that it waits for, and Nearest those that no other of them waits for.
	Needs, Nearest []string
	// Nested is set for a nested stack whose template could be read.
	Nested *Schedule
}

// Work is what a deployment does to a resource.
type Work string

// The kinds of Work. Replace takes as long as Create, and MayReplace as long as Update.
const (
	None       Work = "none"
	Create     Work = "create"
	Update     Work = "update"
	MayReplace Work = "may-replace"
	Replace    Work = "replace"
	Remove     Work = "remove"
)

func workOf(c *change.Change) Work {
	switch {
	case c == nil:
		return None
	case c.Action == change.Add:
		return Create
	case c.Action == change.Remove && len(c.Otherwise) == 0:
		return Remove
	case c.Replaced >= change.Likely:
		return Replace
	case c.Replaced != change.Never:
		return MayReplace
	default:
		return Update
	}
}

// estimator holds what the stacks of one tree share.
type estimator struct {
	durations Durations
	mask      func(string) string
	// changes holds each stack's changes, under its path.
	changes map[string][]*change.Change
	figures map[string]figures
	// guessed is a set of resource types. The other sets hold logical IDs.
	guessed, signalled, unread, seen map[string]bool
	result                           Estimate
}

// New times a deployment. The error tells of a dependency cycle.
func New(p *plan.Plan, durations Durations) (*Estimate, error) {
	root := p.Root
	changes := p.Model.Changes
	mask := p.Secrets.Text
	e := &estimator{
		durations: durations, mask: mask, changes: map[string][]*change.Change{}, figures: map[string]figures{},
		guessed: map[string]bool{}, signalled: map[string]bool{}, unread: map[string]bool{}, seen: map[string]bool{},
	}
	for i := range changes {
		path := strings.Join(changes[i].Stack, "/")
		e.changes[path] = append(e.changes[path], &changes[i])
	}
	schedule, err := e.schedule(root)
	if err != nil {
		return nil, err
	}
	e.result.Schedule = *schedule
	e.addNotes(root)
	return &e.result, nil
}

func (e *estimator) schedule(s *stack.Stack) (*Schedule, error) {
	r := readResources(s)
	g, possibleCycle, err := r.order()
	if err != nil {
		return nil, err
	}
	if possibleCycle != "" {
		note := "conditions that could not be decided may make a dependency cycle in " + s.File + ": " + possibleCycle
		e.result.Notes = append(e.result.Notes, note)
	}
	result := &Schedule{}
	changed := map[string]*change.Change{}
	for _, c := range e.changes[strings.Join(s.Path, "/")] {
		changed[c.Resource] = c
		if r.byID[c.Resource] == nil {
			result.Removed = append(result.Removed, &Step{Resource: c.Resource, Type: c.Type, Work: Remove})
		}
	}
	children := map[string]*stack.Stack{}
	for _, child := range s.Children {
		children[child.Path[len(child.Path)-1]] = child
	}
	a := &adviser{resources: r, mask: e.mask, closure: g.Closure(), steps: make(map[string]*Step, len(r.ids))}
	for _, id := range g.Order() {
		step := &Step{
			Resource: id,
			Type:     r.typeOf(id),
			Work:     workOf(changed[id]),
			Needs:    g.Needs(id),
			Nearest:  a.closure.Reduced(id),
		}
		child := children[id]
		if child != nil {
			if step.Nested, err = e.schedule(child); err != nil {
				return nil, err
			}
		}
		step.Takes = e.takes(step, r.byID[id].Get("CreationPolicy").Get("ResourceSignal") != nil)
		a.steps[id] = step
		result.Steps = append(result.Steps, step)
	}
	a.schedule = g.Schedule(a.takes)
	for _, step := range result.Steps {
		step.Finish = a.schedule.Finish(step.Resource)
	}
	for _, id := range a.schedule.CriticalPath() {
		result.CriticalPath = append(result.CriticalPath, a.steps[id])
	}
	result.Total = a.schedule.Total
	e.result.Advice = append(e.result.Advice, a.advise()...)
	return result, nil
}

func (e *estimator) takes(step *Step, awaitsSignal bool) time.Duration {
	e.seen[step.Resource] = true
	own := e.durations.own(step)
	switch {
	case step.Work == None:
		return 0
	case own != 0:
		return own
	case step.Nested != nil:
		return max(step.Nested.Total, time.Second)
	case awaitsSignal && step.Work.creates():
		e.signalled[step.Resource] = true
	case step.Type == "AWS::CloudFormation::Stack" || step.Type == "AWS::CloudFormation::StackSet":
		e.unread[step.Resource] = true
	}
	_, cached := e.figures[step.Type]
	if !cached {
		e.figures[step.Type] = published(step.Type)
	}
	figure := e.figures[step.Type].of(step.Work)
	if figure == 0 {
		e.guessed[step.Type] = true
	}
	return cmp.Or(figure, guess)
}

func (w Work) creates() bool { return w == Create || w == Replace }

func (e *estimator) addNotes(root *stack.Stack) {
	unused := map[string]bool{}
	unseen := map[string]bool{}
	for name := range e.durations {
		if !strings.Contains(name, "::") && !e.seen[name] {
			unused[name] = true
		}
	}
	for _, each := range root.All() {
		for _, gap := range each.Gaps {
			if !e.seen[gap.Resource] && e.result.Total > 0 {
				unseen[e.mask(gap.Symbol.Name)] = true
			}
		}
	}
	for _, note := range []struct {
		text  string
		names map[string]bool
	}{
		{"the wait for a signal is not counted: ", e.signalled},
		{"an average stands in for a nested template that could not be read: ", e.unread},
		{"not counted: ", unseen},
		{Rough(guess) + " stands in for a type with no figure: ", e.guessed},
		{"a duration was given for a resource that is not deployed: ", unused},
	} {
		if len(note.names) > 0 {
			e.result.Notes = append(e.result.Notes, note.text+strings.Join(slices.Sorted(maps.Keys(note.names)), ", "))
		}
	}
}
