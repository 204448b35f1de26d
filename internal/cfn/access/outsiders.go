package access

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// Outsiders returns the places where a resource's policy lets in an account that is neither the stack's nor among
// the trusted ones, for any of some actions. If an organization is among those, any other is an outsider too.
func (s *Stack) Outsiders(pc *symbolic.PathCondition, id string, trusted, actions []string) []Grant {
	return s.decide(pc, id, fmt.Sprint("outsiders", trusted, actions), reading{}, func(v *view) []Grant {
		var grants []Grant
		for _, p := range v.resourcePolicies(id) {
			for _, s := range p.allows {
				for _, each := range v.granteesOf(p, s, trusted) {
					if grant, isOutside := v.outsider(p, s, each, trusted, actions); isOutside {
						grants = append(grants, grant)
					}
				}
			}
		}
		return distinct(grants)
	})
}

// IsShared reports whether a policy on a resource may let in a stranger or another account.
func (s *Stack) IsShared(id string) bool {
	holders := []string{id}
	s.mutex.Lock()
	if on := s.protected().byName[id]; on != nil {
		holders = append(holders, on.holders...)
	}
	s.mutex.Unlock()
	var pc symbolic.PathCondition
	return slices.ContainsFunc(holders, func(holder string) bool {
		return len(s.Outsiders(&pc, holder, nil, []string{"*"}))+len(s.Public(&pc, holder)) > 0 || !pc.IsTrivial()
	})
}

// grantee is someone that a statement names, as a principal or in a condition.
type grantee struct {
	entry
	// owner is the account, the organization, or a canonical user's id.
	owner string
	// requests allows those that the grantee makes.
	requests *statement
}

var (
	accountIn = regexp.MustCompile(`^(?:arn:[^:]*:[^:]*:[^:]*:)?(\d{12})(?::|$)`)
	// accountInPattern also takes the wildcards around an account that keep a policy from being public.
	accountInPattern = regexp.MustCompile(`^(?:arn:(?:[^:]*:){2,3})?\*?(\d{12})(?:[:*]|$)`)
	// accountKeys hold an account, alone or in an ARN.
	accountKeys = []string{
		"aws:principalaccount", "aws:principalarn", "aws:sourceaccount", "aws:sourceowner", "aws:sourcearn",
		"kms:calleraccount", "s3:dataaccesspointaccount", "s3:dataaccesspointarn", "ec2:sourceinstancearn",
		"lambda:sourcefunctionarn", "aws:userid", "aws:vpceaccount",
	}
	// organizationIn also takes the twelve digits that stand in for an unknown one.
	organizationIn   = regexp.MustCompile(`^(o-[a-z0-9]+|\d{12})(?:/|$)`)
	organizationKeys = []string{"aws:principalorgid", "aws:principalorgpaths", "aws:sourceorgid", "aws:sourceorgpaths"}
)

func isOrganization(owner string) bool { return strings.HasPrefix(owner, "o-") }

// named spells an unknown value, since the wildcard that stands for one names someone all the same.
func (v *view) named(e entry) entry {
	if e.value.Is(cfn.Unknown) {
		e.text = v.names.text(e.value)
	}
	return e
}

// granteesOf lists whom an Allow lets in by name. Where it lets in everyone, those are whom the Deny statements spare.
// Organizations count only if one is trusted, since otherwise it is not known which is the stack's own.
func (v *view) granteesOf(p *resourcePolicy, s *statement, trusted []string) []grantee {
	var principals []entry
	if !s.principals.negated {
		principals = slices.Clip(s.principals.entries)
	}
	conditions := slices.DeleteFunc(slices.Clone(s.conditions), condition.isNegated)
	if p.denies != nil && s.isForEveryone() && v.trustedBy([]*statement{s}, p.ownershipOf) == nil {
		for _, deny := range p.denies {
			if deny.principals.negated {
				principals = append(principals, deny.principals.entries...)
			}
			for _, c := range deny.conditions {
				if c.isNegated() {
					conditions = append(conditions, c)
				}
			}
		}
	}
	grantees := append(v.inPrincipals(principals), v.inConditions(conditions, accountKeys, accountInPattern)...)
	if slices.ContainsFunc(trusted, isOrganization) {
		grantees = append(grantees, v.inConditions(conditions, organizationKeys, organizationIn)...)
	}
	return grantees
}

func (v *view) inPrincipals(principals []entry) (grantees []grantee) {
	for _, principal := range principals {
		principal = v.named(principal)
		account := accountIn.FindStringSubmatch(principal.text)
		switch {
		case principal.kind == canonicalKind:
			grantees = append(grantees, grantee{principal, principal.text, allowTo(principal.kind, principal.text)})
		case account != nil && principal.kind != serviceKind:
			grantees = append(grantees, grantee{principal, account[1], allowTo(principal.kind, principal.text)})
		}
	}
	return grantees
}

func (v *view) inConditions(conditions []condition, keys []string, ownerIn *regexp.Regexp) (grantees []grantee) {
	for _, c := range conditions {
		if !slices.Contains(keys, c.lowerKey()) {
			continue
		}
		for _, value := range c.values {
			value = v.named(value)
			if owner := ownerIn.FindStringSubmatch(v.names.withPlainRegion(value.text)); owner != nil {
				requests := allowWhen(when(positive(c.operator), c.key, value.text))
				grantees = append(grantees, grantee{value, owner[1], requests})
			}
		}
	}
	return grantees
}

func (v *view) outsider(p *resourcePolicy, s *statement, who grantee, trusted, actions []string) (Grant, bool) {
	if who.owner == v.names.account || slices.Contains(trusted, who.owner) {
		return Grant{}, false
	}
	// An account that is not known may be a trusted one, and a known one may be the stack's.
	symbol := v.names.unknownAccount
	if standIn := v.names.shown[who.owner]; standIn != nil {
		symbol = standIn.symbol
	} else if who.kind == canonicalKind || isOrganization(who.owner) {
		symbol = nil
	}
	if symbol != nil && (symbol.Class == cfn.Generated || !v.isWidest) {
		return Grant{}, false
	}
	var first *proof
	var allowed []string
	for _, action := range actions {
		found := v.prove(s, p.limits, p.allowed(s, who.requests, allow([]string{action}, everything)), nil)
		if found != nil {
			allowed = append(allowed, action)
		}
		if first == nil {
			first = found
		}
	}
	if first == nil {
		return Grant{}, false
	}
	first.own.add(unknowns{symbols: []*cfn.Symbol{symbol}})
	name := strings.Replace(v.names.display(who.text), "arn:aws:", arnStart(who.value), 1)
	complaint := " is not in a trusted account"
	if isOrganization(who.owner) {
		complaint = " is not a trusted organization"
	}
	grant := v.grant(first, who.path, name+complaint)
	grant.Principal = name
	grant.Actions = allowed
	return grant, true
}

var partitionOf = regexp.MustCompile(`^arn:aws[a-z-]*:`)

// arnStart returns the partition as it was written.
func arnStart(value *cfn.Node) string {
	if start := partitionOf.FindString(value.Scalar()); start != "" {
		return start
	}
	return "arn:aws:"
}
