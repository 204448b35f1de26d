package access

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// Takeovers returns the plainest of the Escalations: a statement of the template's own that allows all of IAM in a way
// that makes an administrator, and the trust of a role that is one in the guests of a Cognito identity pool.
func (s *Stack) Takeovers(pc *symbolic.PathCondition, id string) []Grant {
	return s.decide(pc, id, "takeovers", reading{chains: true}, func(v *view) []Grant {
		var grants []Grant
		v.eachHeld(id, func(who *identity, s *statement) {
			if s.managed != "" || !s.names("iam:"+unlistedAction) || v.isSurelyAboutEverything(s) {
				return
			}
			if r := v.byStatement(who, s); r != nil {
				const message = "the statement allows every IAM action, so its holder can make itself an administrator"
				grant := v.grant(r.steps[0], s.actionFor("iam:"+unlistedAction), message)
				grant.Actions = r.actions
				grants = append(grants, grant)
			}
		})
		if role := v.holdings().byID[id]; role != nil && role.kind == roleType {
			grants = append(grants, v.guestAdministrators(role)...)
		}
		return distinct(grants)
	})
}

// isSurelyAboutEverything is true of what Administrators reports, however the unknowns of a statement turn out.
func (v *view) isSurelyAboutEverything(s *statement) bool {
	if !v.isWidest || s.unknowns.isEmpty() {
		return v.isAboutEverything(s)
	}
	sure := s.edited()
	for _, list := range []*element{&sure.actions, &sure.resources} {
		list.entries = slices.DeleteFunc(slices.Clone(list.entries), func(e entry) bool {
			return e.guards != nil || e.value == nil || e.value.Is(cfn.Unknown)
		})
		if list.negated || len(list.entries) == 0 {
			return false
		}
	}
	return v.isAboutEverything(sure)
}

const identityPools = "cognito-identity.amazonaws.com"

func (v *view) guestAdministrators(role *identity) []Grant {
	var grants []Grant
	for _, p := range v.resourcePolicies(role.id) {
		for _, s := range p.allows {
			at := slices.IndexFunc(s.principals.entries, v.mayBeIdentityPools)
			if at < 0 {
				continue
			}
			provider := s.principals.entries[at]
			guests := v.guests(p, s, provider.text)
			found := v.prove(s, p.limits, p.allowed(s, guests), nil)
			routes := v.routesOf(role)
			if found == nil || routes == nil {
				continue
			}
			found.own.add(unknownsIn(provider.value))
			found.others.add(guests.unknowns)
			// One that is certain keeps the grant certain.
			onward := v.escalation(routes[0])
			for _, r := range routes {
				if each := v.escalation(r); !each.isUncertain() {
					onward = each
					break
				}
			}
			const message = "anyone can sign in to the identity pool as a guest, and be an administrator by this role"
			grant := v.grant(found, provider.path, message)
			grant.Proof += ", then as " + role.id + " " + onward.Proof
			grant.own.add(onward.own)
			grant.others.add(onward.others)
			grants = append(grants, grant)
		}
	}
	return grants
}

func (v *view) mayBeIdentityPools(principal entry) bool {
	return principal.text == identityPools || v.isWidest && principal.kind == federatedKind &&
		principal.value.Is(cfn.Unknown) && cfn.CouldEqual(principal.value.TextParts(), identityPools)
}

// guests allows the requests of those who have not signed in, through any pool but the template's that refuse them.
func (v *view) guests(p *resourcePolicy, trust *statement, provider string) *statement {
	guests := issuer(identityPools).tokens(p, provider)
	guests.conditions = append(guests.conditions,
		when("ForAnyValue:StringEquals", identityPools+":amr", "unauthenticated"),
		when("ForAllValues:StringEquals", identityPools+":amr", "unauthenticated"),
	)
	for _, c := range trust.conditions {
		for _, value := range c.values {
			if c.lowerKey() == identityPools+":aud" && !v.admitsGuests(value.value, &guests.unknowns) {
				guests.conditions = append(guests.conditions, when("StringNotEquals", c.key, value.text))
			}
		}
	}
	return guests
}

// admitsGuests is false only for the id of a pool of the template. It adds to filled what it had to fill in.
func (v *view) admitsGuests(pool *cfn.Node, filled *unknowns) bool {
	symbols := pool.Symbols()
	if len(symbols) != 1 {
		return true
	}
	id := strings.TrimPrefix(symbols[0].Resource, v.template.IDPrefix)
	if v.typeOf(id) != "AWS::Cognito::IdentityPool" {
		return true
	}
	switch allows := v.property(id, "AllowUnauthenticatedIdentities").Pick(v.picks.decided); {
	case allows.IsChoice():
		filled.add(unknowns{choices: []*cfn.Node{allows}})
	case allows.Is(cfn.Unknown):
		filled.add(unknownsIn(allows))
	default:
		return allows.Scalar() == "true"
	}
	return v.isWidest
}
