package access

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// The questions here are about the Allow statements that a resource holds or attaches. Each is weighed with the Deny
// statements and the boundary of each identity that has it.

// Unscoped returns the statements that allow some of the actions on every resource of a type.
func (s *Stack) Unscoped(pc *symbolic.PathCondition, id string, actions []string) []Grant {
	return s.decide(pc, id, fmt.Sprint("unscoped", actions), reading{}, func(v *view) []Grant {
		var grants []Grant
		v.eachHeld(id, func(who *identity, s *statement) {
			if found, allowed := v.canByAny(who, s, actions, anyResource); found != nil {
				grant := v.grantOnResource(found, strings.Join(allowed, ", ")+" is allowed on every resource")
				grant.Actions = allowed
				grants = append(grants, grant)
			}
		})
		return distinct(grants)
	})
}

// canByAny returns those of some actions that a statement allows on a target, sorted, with the proof of one.
func (v *view) canByAny(who *identity, s *statement, actions []string, on target) (first *proof, allowed []string) {
	for _, action := range actions {
		if found := v.canBy(who, s, action, on); found != nil {
			first = cmp.Or(first, found)
			allowed = append(allowed, action)
		}
	}
	slices.Sort(allowed)
	return first, allowed
}

// grantOnResource points at the entry of Resource that the proof rests on.
func (v *view) grantOnResource(p *proof, message string) Grant {
	path, _ := p.by.resourceFor(p.request.Resource)
	return v.grant(p, path, message)
}

// selfGrants are the actions with which their holder can take whatever it lacks, the plainest first.
var selfGrants = slices.Concat(
	[]string{"iam:AttachRolePolicy", "iam:AttachUserPolicy", "iam:PutRolePolicy", "iam:PutUserPolicy"}, identityActions,
)

// Administrators returns the statements that allow every action on every resource, or leave out only what their
// holder can grant itself.
func (s *Stack) Administrators(pc *symbolic.PathCondition, id string) []Grant {
	return s.decide(pc, id, "administrators", reading{}, func(v *view) []Grant {
		var grants []Grant
		v.eachHeld(id, func(who *identity, s *statement) {
			if !v.isAboutEverything(s) {
				return
			}
			for _, action := range selfGrants {
				if found := v.canBy(who, s, action, withBroadestPolicy(anyResource)); found != nil {
					grants = append(grants, v.administrator(found))
					return
				}
			}
		})
		return distinct(grants)
	})
}

// unlistedAction is one that no service has, so that only a wildcard names it.
const unlistedAction = "ZzUnlisted"

// isAboutEverything reports whether a statement takes in services and resources that it cannot have had in mind.
func (v *view) isAboutEverything(s *statement) bool {
	if !s.names("zz:" + unlistedAction) {
		return false
	}
	_, isAnywhere := s.resourceFor("arn:aws:zz:us-east-1:" + v.ownerIn(s) + ":" + anyName)
	return isAnywhere
}

// ownerIn returns the account that a statement's resources name, or else the stack's.
func (v *view) ownerIn(s *statement) string {
	for _, resource := range s.resources.entries {
		if account := accountIn.FindStringSubmatch(resource.text); account != nil && !s.resources.negated {
			return account[1]
		}
	}
	return v.names.account
}

func (v *view) administrator(p *proof) Grant {
	actions := p.by.actions
	if actions.negated {
		return v.grant(p, actions.path, "the statement allows every action it does not list, "+
			"the granting of permissions included, on every resource")
	}
	at := slices.IndexFunc(actions.entries, func(action entry) bool { return strings.Trim(action.text, "*:") == "" })
	return v.grant(p, actions.entries[max(at, 0)].path, "the statement allows every action on every resource")
}

// Allows returns the statements that allow some request for one of the actions on one of the resources. Both are
// patterns. A resource's own policy counts too, apart from what it leaves to the policies of its account.
func (s *Stack) Allows(pc *symbolic.PathCondition, id string, actions, resources []string) ([]Grant, error) {
	if len(actions) == 0 || len(resources) == 0 {
		return nil, errors.New("it needs at least one action and one resource")
	}
	wanted := allow(actions, resources).rewritten(inMainPartition)
	return s.decide(pc, id, fmt.Sprint("allows", actions, resources), reading{}, func(v *view) []Grant {
		var grants []Grant
		add := func(found *proof) {
			if found != nil {
				grants = append(grants, v.grantOnResource(found, cmp.Or(found.request.Action, "it")+" is allowed"))
			}
		}
		v.eachHeld(id, func(who *identity, s *statement) {
			add(v.underAnyNames(s, func(s *statement) *proof {
				return v.prove(s, who.limits, append(effective(who, s), policyOf(wanted)), nil)
			}))
		})
		for _, p := range v.resourcePolicies(id) {
			for _, s := range p.allows {
				add(v.underAnyNames(s, func(s *statement) *proof {
					return v.prove(s, p.limits, p.allowed(s, wanted, v.ownARNs(id, p)), v.delegated())
				}))
			}
		}
		return distinct(grants)
	}), nil
}

// underAnyNames tries a statement as it stands and, failing that, with all that its unknown names could turn out to be.
func (v *view) underAnyNames(s *statement, try func(*statement) *proof) *proof {
	if found := try(s); found != nil || !v.isWidest || s.resources.negated {
		return found
	}
	var symbols []*cfn.Symbol
	loose := s.edited()
	loose.resources.entries = nil
	for _, resource := range s.resources.entries {
		patterns, open := v.names.possibilities(resource.text)
		symbols = cfn.AddSymbols(symbols, open...)
		for _, resource.text = range patterns {
			loose.resources.entries = append(loose.resources.entries, resource)
		}
	}
	if symbols == nil {
		return nil
	}
	loose.unknowns.add(unknowns{symbols: symbols})
	return try(loose)
}

// effective returns what some Allow statements come to under the Deny statements and the boundary of an identity.
func effective(who *identity, allows ...*statement) iam.Permissions {
	allowed := iam.Permissions{policyOf(slices.Concat(allows, who.denies)...)}
	if who.boundary != nil {
		allowed = append(allowed, policyOf(who.boundary.statements()...))
	}
	return allowed
}

// delegated allows what a policy gives to the stack's account as a whole, which only lets that account's own
// policies decide.
func (v *view) delegated() iam.Permissions {
	return iam.Permissions{policyOf(allowTo(awsKind, v.names.account))}
}

// ownARNs allows the requests that name the resource itself, as far as that can be told.
func (v *view) ownARNs(id string, p *resourcePolicy) *statement {
	if _, isKnown := arnForms[p.kind]; isKnown {
		arn := v.names.arn(id)
		return allow(everything, []string{arn, arn + "/*"})
	}
	return allowWhen()
}

// Exceeds returns the statements that give an identity some request which a policy does not allow.
func (s *Stack) Exceeds(pc *symbolic.PathCondition, id string, maximum *cfn.Node) ([]Grant, error) {
	maximum = withPartition(maximum)
	limit, err := iam.Parse(maximum)
	if err != nil {
		return nil, err
	}
	return s.decide(pc, id, "exceeds"+maximum.JSON(), reading{}, func(v *view) []Grant {
		var grants []Grant
		v.eachHeld(id, func(who *identity, s *statement) {
			found := v.underAnyNames(s, func(s *statement) *proof {
				return v.prove(s, who.limits, effective(who, s), iam.Permissions{limit})
			})
			if found != nil && v.mayBeAllowed(found, iam.Permissions{limit}, nil) && !v.isWidest {
				return
			}
			if found != nil {
				grants = append(grants, v.grantOnResource(found, "the statement allows more than the maximum"))
			}
		})
		return distinct(grants)
	}), nil
}

func withPartition(node *cfn.Node) *cfn.Node {
	if node.Is(cfn.String) {
		return cfn.NewString(inMainPartition(node.Text), node.Pos)
	}
	return node.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return withPartition(child) })
}

// mayBeAllowed reports whether some permissions would allow a proof's request for some values of the unknown names
// in its resource, apart from those that are shared. If so it makes the proof depend on them.
func (v *view) mayBeAllowed(p *proof, permissions iam.Permissions, isShared func(standIn string) bool) bool {
	resource := p.request.Resource
	var symbols []*cfn.Symbol
	for _, digits := range v.names.standInsOf(resource) {
		symbol := v.names.shown[digits].symbol
		if symbol.Class != cfn.Generated && (isShared == nil || !isShared(digits)) {
			symbols = append(symbols, symbol)
			resource = strings.ReplaceAll(resource, digits, "*")
		}
	}
	if symbols == nil {
		return false
	}
	like := policyOf(allow([]string{p.request.Action}, []string{resource}))
	if answer, _ := iam.GrantsMore(nil, append(slices.Clip(permissions), like)); answer == iam.No {
		return false
	}
	p.own.add(unknowns{symbols: symbols})
	return true
}
