// Package explain runs rules under observation, to tell a policy's author what they did. All that it returns is masked.
package explain

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/classify"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/redact"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Resource is what a rule made of one resource or, if it has no ID, of a whole template.
type Resource struct {
	Stack string `json:"stack,omitempty"`
	ID    string `json:"resource,omitempty"`
	Type  string `json:"type,omitempty"`
	eval.Source
	// IsSelected says that the rule ran on it, and Selection why it did or did not.
	IsSelected bool           `json:"selected"`
	Selection  string         `json:"selection"`
	Steps      []Step         `json:"steps,omitempty"`
	Findings   []eval.Finding `json:"findings,omitempty"`
}

// Step is an expression or a clause that decided, as in engine.Step.
type Step struct {
	Depth   int     `json:"depth"`
	File    string  `json:"file"`
	Line    int     `json:"line"`
	Text    string  `json:"text"`
	Outcome string  `json:"outcome"`
	Values  []Value `json:"values,omitempty"`
}

// Value is one that a Step read.
type Value struct {
	Name string `json:"name"`
	// Text is JSON, perhaps cut short. It is empty if the value is not set.
	Text string `json:"value,omitempty"`
	// Origin says where in the template it stands, and what gave it.
	Origin string `json:"origin,omitempty"`
}

// Rule explains what the rule with an id does on a Request.
func Rule(ctx context.Context, set *ruleset.Set, id string, r eval.Request) (all []Resource, err error) {
	rules, err := set.WithID(id)
	if err == nil {
		err = observe(ctx, set, rules, r, func(o observed) { all = append(all, o.resources()...) })
	}
	return all, err
}

// Printed returns what the rules give to print on a Request. The Set must have been made with ruleset.WithPrints.
func Printed(ctx context.Context, set *ruleset.Set, r eval.Request) (lines []string) {
	rules := set.Printing()
	if len(rules) == 0 {
		return nil
	}
	// The run that decides reports any error.
	_ = observe(ctx, set, rules, r, func(o observed) {
		for _, run := range o.runs {
			lines = append(lines, o.printed(run)...)
		}
	})
	return lines
}

// observed is what some rules did on one Unit.
type observed struct {
	set   *ruleset.Set
	unit  *input.Unit
	masks *redact.Masks
	// runs has one for each rule body and resource: the first that fired, or else the first.
	runs     []ruleset.Observation
	findings []eval.Finding
}

func observe(
	ctx context.Context, set *ruleset.Set, rules []*settings.Rule, r eval.Request, visit func(observed),
) (err error) {
	defer panics.Into(&err)
	var runs collector
	set = set.Observed(rules, runs.add)
	reading := set.Reading(&r)
	in, err := input.Build(r, reading)
	if err != nil {
		return redact.Error(&r, reading.Schemas, err)
	}
	masks := redact.NewMasks(&r, in, reading.Schemas)
	for _, unit := range in.Units {
		drafts, _ := classify.Unit(set, unit, set.Run(ctx, unit, set.Select(unit)))
		visit(observed{set, unit, masks, runs.take(rules), masks.Findings(unit, drafts)})
	}
	return ctx.Err()
}

// collector keeps one of the runs that a rule makes for each way that unknown values could turn out.
type collector struct {
	mutex sync.Mutex
	runs  map[runKey]ruleset.Observation
}

type runKey struct {
	rule                   *settings.Rule
	resource, resourceType string
}

func (c *collector) add(run ruleset.Observation) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.runs == nil {
		c.runs = map[runKey]ruleset.Observation{}
	}
	key := runKey{run.Rule, run.Resource, run.Type}
	if kept, isKept := c.runs[key]; !isKept || run.HasFired && !kept.HasFired {
		c.runs[key] = run
	}
}

// take returns the runs so far, by resource and then in the order of the rules, and forgets them.
func (c *collector) take(rules []*settings.Rule) []ruleset.Observation {
	runs := slices.SortedFunc(maps.Values(c.runs), func(a, b ruleset.Observation) int {
		return cmp.Or(strings.Compare(a.Resource, b.Resource), strings.Compare(a.Type, b.Type),
			slices.Index(rules, a.Rule)-slices.Index(rules, b.Rule))
	})
	c.runs = nil
	return runs
}
