package fix

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// checkOtherDeployments returns a reason against an edit that may suit only the parameter values or the Region with
// which it would be proved. The edited template deploys with all the others too.
func (p *prover) checkOtherDeployments(v *version, s *stack.Stack, c *candidate) error {
	f := c.finding
	rules, _ := (*ruleset.Set)(p.Evaluator).WithID(f.Rule) // the rule has given a finding
	mayDiffer := readsInputs(rules, s, f.Resource)
	if mayDiffer {
		s, _ = stackAt(p.anyDeployment(v, c.identity.request), f.Stack)
	}
	for _, property := range judged(s, f).Get("Properties").Entries() {
		if readsProperty(rules, property.Key) && hasVariants(property.Value) {
			const format = "%s differs with the template's parameters, and the edit may not suit them all"
			return fmt.Errorf(format, property.Key)
		}
	}
	if mayDiffer && !p.violationsOfAnyDeployment(v, c.identity.request, f.Rule)[siteOf(f)] {
		return errors.New("the finding may not hold with other parameter values or in other Regions, " +
			"where the edit could do harm")
	}
	return nil
}

func readsProperty(rules []*settings.Rule, name string) bool {
	return slices.ContainsFunc(rules, func(rule *settings.Rule) bool { return rule.Reads.Properties.Has(name) })
}

// judged returns the resource that a finding is about, or nil.
func judged(s *stack.Stack, f *eval.Finding) *cfn.Node {
	switch {
	case s == nil:
		return nil
	case input.IsServerless(f.Type):
		return s.Authored.Get(f.Resource).WhereItExists()
	default:
		return s.Root.Get("Resources").Get(f.Resource).WhereItExists()
	}
}

// hasVariants reports whether a property, or one of its items, is chosen by a condition or from a list of allowed
// values. Even if each variant breaks the rule, each may need another edit.
func hasVariants(value *cfn.Node) bool {
	return value.IsChoice() || slices.ContainsFunc(value.Elements(), (*cfn.Node).IsChoice)
}

// readsInputs reports whether a property that the rules read may take its value from a parameter, a condition, a
// mapping or another stack. Only then is it worth running them again.
func readsInputs(rules []*settings.Rule, s *stack.Stack, resource string) bool {
	readsRelated := slices.ContainsFunc(rules, func(rule *settings.Rule) bool { return len(rule.Reads.Related) > 0 })
	isInput := func(reference stack.Reference) bool {
		isUnknown := reference.Kind == stack.ToParameter && s.Parameters[reference.Name].Is(cfn.Unknown)
		return reference.Kind != stack.ToResource && !isUnknown
	}
	// An attribute of another resource may hand on any input, and an output those of a nested stack.
	hasInputs := s.Children != nil || slices.ContainsFunc(s.References, isInput)
	return hasInputs && slices.ContainsFunc(s.References, func(reference stack.Reference) bool {
		at := reference.Path
		return (reference.Kind == stack.ToResource || isInput(reference)) &&
			(readsRelated || at.KeyAt(1) == resource) &&
			at.KeyAt(2) == "Properties" && readsProperty(rules, at.KeyAt(3))
	})
}

// withInputsUnknown returns a request with no parameter values, account, Region or values from outside.
func (v *version) withInputsUnknown(request int) eval.Request {
	r := v.requests[request]
	r.Account, r.Region, r.StackName, r.Values = "", "", "", eval.Values{}
	r.Template.Parameters, r.Template.Values = nil, nil
	r.Template.Hidden = slices.Sorted(maps.Keys(v.roots[request].Parameters))
	return r
}

// anyDeployment resolves a request with every input unknown. It returns nil after an error, which stops the edit.
func (p *prover) anyDeployment(v *version, request int) *stack.Stack {
	root, isCached := v.openRoots[request]
	if !isCached {
		r := v.withInputsUnknown(request)
		root, _ = input.Resolve(&r, r.Template, (*ruleset.Set)(p.Evaluator).Schemas())
		v.openRoots[request] = root
	}
	return root
}

// site is where in a tree of stacks a finding lies.
type site struct{ stack, resource, path string }

func siteOf(f *eval.Finding) site { return site{f.Stack, cmp.Or(f.StableID, f.Resource), f.Path} }

// ruleRun is one rule on the stack of one request.
type ruleRun struct {
	request int
	rule    string
}

// violationsOfAnyDeployment runs one rule with every input of the stack unknown, and returns where it is still broken.
func (p *prover) violationsOfAnyDeployment(v *version, request int, id string) map[site]bool {
	run := ruleRun{request, id}
	if v.alwaysBroken[run] != nil {
		return v.alwaysBroken[run]
	}
	r := v.withInputsUnknown(request)
	only, _ := (*ruleset.Set)(p.Evaluator).Only(id, nil)           // the rule has given a finding
	decision, _ := (*evaluator.Evaluator)(only).Evaluate(p.ctx, r) // an error leaves no finding, and so no edit
	sites := map[site]bool{}
	for i := range decision.Findings {
		if f := &decision.Findings[i]; f.IsViolation() {
			sites[siteOf(f)] = true
		}
	}
	v.alwaysBroken[run] = sites
	return sites
}
