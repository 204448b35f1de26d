package access

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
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
	// key is that of the condition, in lower case. It is empty for a principal.
	key string
	// requests allows those that the grantee makes, and attributed those of them that count as someone else's.
	requests   *statement
	attributed []*statement
	// sparedBy is the Deny that names the grantee, if one does.
	sparedBy *statement
}

var (
	accountIn = regexp.MustCompile(`^(?:arn:[^:]*:[^:]*:[^:]*:)?(\d{12})(?::|$)`)
	// accountInPattern also takes the wildcards around an account that keep a policy from being public.
	accountInPattern = regexp.MustCompile(`^(?:arn:(?:[^:]*:){2,3})?\*?(\d{12})(?:[:*]|$)`)
	// routeKeys hold the account of the endpoint or access point that a request comes through, not the caller's.
	routeKeys = []string{"aws:vpceaccount", "s3:dataaccesspointaccount", "s3:dataaccesspointarn"}
	// accountKeys hold an account, alone or in an ARN.
	accountKeys = append([]string{
		"aws:principalaccount", "aws:principalarn", "aws:sourceaccount", "aws:sourceowner", "aws:sourcearn",
		"kms:calleraccount", "ec2:sourceinstancearn", "lambda:sourcefunctionarn", "aws:userid",
	}, routeKeys...)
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

// granteesOf lists whom an Allow lets in by name, and whom the Deny statements spare of those that it does not name.
func (v *view) granteesOf(p *resourcePolicy, s *statement, trusted []string) []grantee {
	var principals []entry
	if !s.principals.negated {
		principals = s.principals.entries
	}
	named := v.inConditions(slices.DeleteFunc(slices.Clone(s.conditions), condition.isNegated), trusted)
	return slices.Concat(v.inPrincipals(principals), named, v.spared(p, s, named, trusted))
}

// spared lists those who are excepted from a Deny. Their requests count unless the Allow has said whose they are.
func (v *view) spared(p *resourcePolicy, s *statement, named []grantee, trusted []string) (spared []grantee) {
	isForService := slices.ContainsFunc(s.principals.entries, func(e entry) bool { return e.kind == serviceKind })
	if !s.isForEveryone() && !isForService {
		return nil
	}
	isPositive := func(c condition) bool { return !c.isNegated() }
	for _, deny := range p.denies {
		excepted := v.inConditions(slices.DeleteFunc(slices.Clone(deny.conditions), isPositive), trusted)
		if deny.principals.negated {
			excepted = append(v.inPrincipals(deny.principals.entries), excepted...)
		}
		for _, each := range excepted {
			if isSource := sourceKeys[each.key] != nil; isSource || s.isForEveryone() {
				each.sparedBy, each.attributed = deny, v.attributed(p, s, named, isSource)
				spared = append(spared, each)
			}
		}
	}
	return spared
}

// attributed allows the requests of which an Allow's conditions say whose they are. A request that has a source
// comes from a service, so any source rules out a calling account, though not every source names an account.
func (v *view) attributed(p *resourcePolicy, s *statement, named []grantee, ofSource bool) (all []*statement) {
	for _, each := range named {
		isOwned := p.ownershipOf(each.key)
		if isOwned != nil && !slices.Contains(routeKeys, each.key) && isOwned(v.names.withPlainRegion(each.text)) {
			all = append(all, each.requests)
		}
	}
	if !ofSource {
		return append(all, v.trustedBy([]*statement{s}, func(key string) ownership { return sourceKeys[key] })...)
	}
	for _, c := range s.conditions {
		for _, value := range c.values {
			if c.lowerKey() == "aws:sourcearn" && v.referredTo(value.value) != "" {
				all = append(all, allowWhen(when(positive(c.operator), c.key, value.text)))
			}
		}
	}
	return all
}

func (v *view) inPrincipals(principals []entry) (grantees []grantee) {
	for _, principal := range principals {
		principal = v.named(principal)
		owner := principal.text
		if principal.kind != canonicalKind {
			account := accountIn.FindStringSubmatch(principal.text)
			if account == nil || principal.kind == serviceKind {
				continue
			}
			owner = account[1]
		}
		requests := allowTo(principal.kind, principal.text)
		grantees = append(grantees, grantee{entry: principal, owner: owner, requests: requests})
	}
	return grantees
}

// inConditions counts organizations only if one is trusted, since otherwise it is not known which is the stack's own.
func (v *view) inConditions(conditions []condition, trusted []string) []grantee {
	grantees := v.inKeys(conditions, accountKeys, accountInPattern)
	if slices.ContainsFunc(trusted, isOrganization) {
		grantees = append(grantees, v.inKeys(conditions, organizationKeys, organizationIn)...)
	}
	return grantees
}

func (v *view) inKeys(conditions []condition, keys []string, ownerIn *regexp.Regexp) (grantees []grantee) {
	for _, c := range conditions {
		if !slices.Contains(keys, c.lowerKey()) {
			continue
		}
		for _, value := range c.values {
			value = v.named(value)
			if owner := ownerIn.FindStringSubmatch(v.names.withPlainRegion(value.text)); owner != nil {
				who := grantee{entry: value, owner: owner[1], key: c.lowerKey()}
				who.requests = allowWhen(when(positive(c.operator), c.key, value.text))
				grantees = append(grantees, who)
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
	var except iam.Permissions
	if who.attributed != nil {
		except = iam.Permissions{policyOf(who.attributed...)}
	}
	filters := []*statement{who.requests}
	// A Deny that is about other requests spares no one. One with unknowns may be about any.
	if deny := who.sparedBy; deny != nil && deny.unknowns.isEmpty() {
		scope := deny.edited()
		scope.isDeny, scope.principals, scope.conditions = false, element{}, nil
		filters = append(filters, scope)
	}
	var first *proof
	var allowed []string
	for _, action := range actions {
		wanted := append(slices.Clip(filters), allow([]string{action}, everything))
		found := v.prove(s, p.limits, p.allowed(s, wanted...), except)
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
