package access

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
)

// admitted returns whom the policies of a subject let in, with no need of a policy of their own in this template.
func (q *inquiry) admitted(d *destination) []Access {
	if !d.dependsOn.isEmpty() && !q.isWidest {
		return nil
	}
	var all []Access
	for _, p := range d.policies {
		for _, s := range p.allows {
			if q.mayName(s) {
				all = append(all, admission{q, d, p, s}.all()...)
			}
		}
	}
	for i := range all {
		all[i].unknowns.add(d.dependsOn)
		all[i].key += " " + d.name
	}
	return all
}

// admission is one Allow of a subject's policy.
type admission struct {
	*inquiry
	to    *destination
	of    *resourcePolicy
	allow *statement
}

func (a admission) all() []Access {
	var all []Access
	principals := a.allow.principals
	for _, principal := range principals.entries {
		if principal.value.Is(cfn.Unknown) { // it may be * in this view
			principal.text = a.names.text(principal.value)
		}
		party := a.partyNamed(principal)
		switch {
		case principals.negated, strings.Contains(principal.text, "*") && principal.kind == awsKind:
		case party.ID != "":
			all = append(all, a.ofIdentity(party.ID)...)
		case party.Kind == OwnAccount && !a.to.isGated():
		default:
			requests := iam.Permissions{policyOf(allowTo(principal.kind, principal.text))}
			if found := a.find(requests, nil); found != nil {
				found.request.Principal = nil
				all = append(all, a.access(party, found))
			}
		}
	}
	if a.allow.isForEveryone() {
		all = append(all, a.ofAnyone()...)
	}
	return all
}

// find looks for a wanted request that the statement allows, and some more permissions do, and others do not.
func (a admission) find(more, except iam.Permissions) *proof {
	allowed := append(a.of.allowed(a.allow), more...)
	if a.to.reach == nil {
		return a.prove(a.allow, a.of.limits, append(allowed, policyOf(allow([]string{a.action}, everything))), except)
	}
	allowed = append(allowed, policyOf(a.wanted))
	found := a.prove(a.allow, a.of.limits, append(slices.Clip(allowed), policyOf(a.to.reach)), except)
	if found == nil && a.on.arns == nil { // the statement may spell the ARN in a way that is not known to be the same
		found = a.prove(a.allow, a.of.limits, allowed, except)
	}
	return found
}

// ofIdentity weighs the statement with an identity's own Deny statements and its boundary.
func (a admission) ofIdentity(id string) []Access {
	who := a.holdings().byID[id]
	if who == nil {
		return nil
	}
	c := a.callerOf(who, a.about(policy{denies: who.denies, limits: who.limits}))
	if c == nil {
		return nil
	}
	more := iam.Permissions{policyOf(allowTo(awsKind, who.arn)), c.held.only(allowWhen())}
	if who.kind == userType && who.boundary != nil { // it caps only what a user's own policies allow
		boundary := a.about(*who.boundary)
		c.bounds = iam.Permissions{boundary.only(allowWhen())}
	}
	found := a.find(append(more, c.bounds...), nil)
	if found == nil {
		return nil
	}
	found.others.add(c.held.limits)
	found.request.Principal = nil
	return []Access{a.access(a.partyOf(who), found)}
}

// ofAnyone names the identities that a condition singles out, and then whoever else the statement lets in.
func (a admission) ofAnyone() []Access {
	var all []Access
	var singled []string
	for _, c := range conditionsOf(append([]*statement{a.allow}, a.of.denies...)) {
		for _, value := range c.values {
			if id := a.identityNamed(value.text); id != "" && c.lowerKey() == "aws:principalarn" {
				all = append(all, a.ofIdentity(id)...)
				singled = append(singled, value.text)
			}
		}
	}
	party, found := a.anyoneBy(a.of, func(trusted ...*statement) *proof {
		if singled != nil {
			trusted = append(trusted, allowTo(awsKind, singled...))
		}
		return a.find(nil, iam.Permissions{policyOf(trusted...)})
	})
	if found != nil {
		all = append(all, a.access(party, found))
	}
	return all
}

// anyoneBy tells whether a statement for everyone lets in a stranger, or only those who meet its conditions.
// find looks for a request that none of some statements allows.
func (v *view) anyoneBy(p *resourcePolicy, find func(except ...*statement) *proof) (Party, *proof) {
	if found := find(v.trustedCallers(p)...); found != nil {
		found.request.Principal = nil
		return Party{Name: "anyone", Kind: Public}, found
	}
	found := find()
	if found != nil && found.request.Context != nil { // or else the condition is on the caller
		found.request.Principal = nil
	}
	return Party{Name: "anyone who meets the conditions", Kind: Conditional}, found
}
