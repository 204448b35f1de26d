package deploy

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Plan is what a command will do. Making one changes nothing in AWS.
type Plan struct {
	Title string `json:"title"`
	Facts []Fact `json:"facts"`
	// PolicyChanges are the differences between the bundle in force and the new one.
	PolicyChanges []string `json:"policyChanges,omitempty"`
	Steps         []string `json:"steps"`
	Notes         []string `json:"notes"`
	// Next says what to do once the steps are done.
	Next string `json:"next,omitempty"`

	session *Session
	actions []func(context.Context) error
}

// Fact is one labelled line at the top of a Plan.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (s *Session) newPlan(format string, args ...any) *Plan {
	return &Plan{Title: fmt.Sprintf(format, args...), Facts: []Fact{}, Steps: []string{}, Notes: []string{}, session: s}
}

func (p *Plan) fact(name, value string) {
	if value != "" {
		p.Facts = append(p.Facts, Fact{name, value})
	}
}

func (p *Plan) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *Plan) step(text string, action func(context.Context) error) {
	p.Steps = append(p.Steps, text)
	p.actions = append(p.actions, action)
}

// Run does the steps in order, and stops at the first that fails. Each can be done again.
func (p *Plan) Run(ctx context.Context) error {
	for i, action := range p.actions {
		p.session.emit(StepStarted, "[%d/%d] %s", i+1, len(p.Steps), p.Steps[i])
		err := action(ctx)
		switch {
		case err != nil && ctx.Err() != nil:
			return errors.New("interrupted. AWS goes on with the operation that it has begun; " +
				"run the same command again to finish")
		case err != nil:
			return fmt.Errorf("%w\nstopped at step %d of %d; put this right, and run the same command again",
				err, i+1, len(p.Steps))
		}
	}
	return nil
}

// listed joins a few items, and counts the rest.
func listed(items []string) string {
	const shown = 8
	if len(items) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}
