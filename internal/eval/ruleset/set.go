// Package ruleset compiles a bundle's rules, selects those for a Unit, and runs them.
package ruleset

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/guard"
	"github.com/cfngate/cfngate/internal/engine/rego"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// DefaultTimeout is how long one rule may run on one Unit, unless the Options say otherwise.
const DefaultTimeout = 10 * time.Second

// Options adjust how rules are compiled and run.
type Options struct {
	// CacheDir, unless empty, keeps the compiled Guard module and the rule index.
	CacheDir string
	Timeout  time.Duration
	// MemoryLimit, unless zero, stops a rule when the live heap grows past so many bytes.
	MemoryLimit uint64
	// Fingerprints has findings identified for a baseline or SARIF, and NoExcerpts spares masking their source lines.
	Fingerprints, NoExcerpts bool
	// Edits keeps, with each finding, the edit that its rule offers.
	Edits bool
	// Prints has the Rego rules that call print compiled a second time, with those calls kept.
	Prints bool
	// Names are the caller's words for the parts of a Request.
	Names hint.Names
}

// WithFingerprints is the evaluator.Option that sets Fingerprints.
func WithFingerprints(o *Options) { o.Fingerprints = true }

// WithEdits is the evaluator.Option that sets Edits.
func WithEdits(o *Options) { o.Edits = true }

// WithPrints is the evaluator.Option that sets Prints.
func WithPrints(o *Options) { o.Prints = true }

// WithoutExcerpts is the evaluator.Option that sets NoExcerpts.
func WithoutExcerpts(o *Options) { o.NoExcerpts = true }

// Set is a compiled Bundle. It is safe for concurrent use.
type Set struct {
	bundle  *bundles.Bundle
	options Options
	reading input.Options

	rules []*settings.Rule
	index index
	// unchecked stands in for all rules where resources cannot be seen.
	unchecked *settings.Rule
	notes     []string
	dead      []DeadRule
	// printing and observer are those of Printing and Observed.
	printing []*settings.Rule
	observer func(Observation)

	guard   *guard.Engine
	library *rego.Library
	// preconditions caches, for each resource type, whether a rule can apply.
	preconditions *engine.Cache[bool]
	// inputParameters are the root keys that the bundle adds to every document.
	inputParameters *cfn.Node
}

// Bundle returns what the Set was compiled from.
func (s *Set) Bundle() *bundles.Bundle { return s.bundle }

// Options returns those that the Set was compiled with.
func (s *Set) Options() Options { return s.options }

// Schemas returns the bundle's own resource types.
func (s *Set) Schemas() schema.Set { return s.reading.Schemas }

// Rules lists the compiled rules. Several may share an ID.
func (s *Set) Rules() []*settings.Rule { return s.rules }

// Unchecked returns the rule whose ID is eval.UncheckedRule.
func (s *Set) Unchecked() *settings.Rule { return s.unchecked }

// Notes returns what Compile had to say of the policies.
func (s *Set) Notes() []string { return slices.Clone(s.notes) }

// Reading returns how a Request is to be read for these rules.
func (s *Set) Reading(r *eval.Request) input.Options {
	reading := s.reading
	isHookUpdate := r.Hook != nil && r.Previous.Body != nil
	reading.AddNeeds = func(needs *input.Needs, scope settings.Scope) {
		for _, rule := range s.index.ofUpdates {
			previous := readsPrevious(&rule.Reads)
			changes := rule.Reads.SeesChanges()
			deployed := rule.MayBeNewOnly()
			// With no type given, an entry for some types may tighten a rule but cannot turn it off.
			if (previous || changes || deployed) && len(rule.In(scope, "")) > 0 {
				needs.Previous = needs.Previous || previous
				needs.Changes = needs.Changes || changes
				needs.Deployed = needs.Deployed || deployed
			}
			// An update that only drops a Deny brings no event for the policy that it confined.
			needs.Limits = needs.Limits || rule.Reads.Access && isHookUpdate
		}
	}
	return reading
}

// WithID returns the bodies of one rule, or an error if there is none.
func (s *Set) WithID(id string) ([]*settings.Rule, error) {
	if ids := settings.IDs(s.rules); !slices.Contains(ids, id) {
		return nil, fmt.Errorf("there is no rule %q%s", id, diag.Suggest(id, ids))
	}
	return slices.DeleteFunc(slices.Clone(s.rules), func(rule *settings.Rule) bool { return rule.ID != id }), nil
}

// Only returns a Set that runs one rule and no other, even if that rule is switched off. With holds values for
// the rule's parameters, each as JSON, which win over the settings. Nothing is compiled again: the result works
// until s is closed, and must not be closed itself.
func (s *Set) Only(id string, with map[string]string) (*Set, error) {
	rules, err := s.WithID(id)
	if err != nil {
		return nil, err
	}
	entry := &bundles.Entry{With: with}
	withEntry := func(rules []*settings.Rule) (copies []*settings.Rule) {
		for _, rule := range rules {
			alone := *rule
			alone.Entries = append(slices.Clip(rule.Entries), entry)
			copies = append(copies, &alone)
		}
		return copies
	}
	only := *s
	only.setRules(withEntry(rules))
	only.printing = withEntry(s.printing)
	if described := only.Describe(eval.Request{}); len(described) > 0 && described[0].Mode == bundles.Off {
		entry.Mode = bundles.Fail
	}
	undeclared, err := settings.CheckParameters(entry, only.rules)
	if err != nil {
		return nil, err
	}
	if undeclared != "" {
		return nil, fmt.Errorf("rule %s has no parameter %s", id, undeclared)
	}
	return &only, nil
}

// Close releases the engines.
func (s *Set) Close(ctx context.Context) error {
	if s.guard == nil {
		return nil
	}
	return s.guard.Close(ctx)
}
