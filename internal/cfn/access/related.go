package access

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

// The questions here are for a caller that will see one resource at a time. Each is true if it may be so for some
// values of the unknowns.

// IsWeighedWithOthers reports whether another resource bears on what a resource's statements allow, or did before the
// update: by a Deny, by a boundary, by letting their holder set the tags that they ask for, by naming the holder that
// they may rewrite, or by deciding what a guest can do with a role.
func (s *Stack) IsWeighedWithOthers(id string) bool {
	return s.inWidest(id, (*view).isWeighedWithOthers) ||
		s.previous != nil && s.previous.inWidest(id, (*view).isWeighedWithOthers)
}

// EscalatesWithOthers reports whether a route to more permissions could have a step in another resource.
func (s *Stack) EscalatesWithOthers(id string) bool {
	return s.inWidest(id, (*view).escalatesWithOthers)
}

// HasBoundary reports whether a resource is an identity with a permissions boundary.
func (s *Stack) HasBoundary(id string) bool {
	return s.inWidest(id, func(v *view, id string) bool {
		who := v.holdings().byID[id]
		return who != nil && !v.property(id, "PermissionsBoundary").IsAbsent()
	})
}

func (s *Stack) inWidest(id string, ask func(*view, string) bool) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.Has(id) && ask(s.sharedView(reading{isWidest: true}), id)
}

func (v *view) isWeighedWithOthers(id string) bool {
	isOthers := func(s *statement) bool { return s.resource != id }
	asksForTags := func(s *statement) bool {
		isTag := func(c condition) bool { return isTagKey(c.lowerKey()) }
		return s.resource == id && slices.ContainsFunc(s.conditions, isTag)
	}
	for _, who := range v.holdings().actingAs(id) {
		// Only the narrowest reading is sure to keep a Deny that may be absent.
		strictest := v.opposite().holdings().byID[who.id]
		if strictest != nil && slices.ContainsFunc(strictest.denies, isOthers) || v.isBoundedFromOutside(who, id) ||
			slices.ContainsFunc(who.allows, asksForTags) && slices.ContainsFunc(who.allows, isOthers) ||
			v.rewritesHolderByName(who, id) || who.id == id && v.guestsRestOnOthers(who) {
			return true
		}
	}
	return v.typeOf(id) == managedPolicyType && slices.ContainsFunc(v.holdings().identities, func(who *identity) bool {
		return slices.Contains(who.sources, id) && v.anyBoundary(who, func(arn *cfn.Node) bool {
			boundary, _ := v.policyID(v.names.text(asText(arn)))
			return boundary == id
		})
	})
}

// rewritesHolderByName reports whether a resource may let its holder raise its own permissions and no one else's,
// where what the holder or its policies are called is written elsewhere.
func (v *view) rewritesHolderByName(who *identity, id string) bool {
	isAny := func(resource entry) bool { return resource.guards == nil && resource.value.Scalar() == "*" }
	return (who.id != id || len(who.sources) > 0) && slices.ContainsFunc(who.allows, func(s *statement) bool {
		isOnAny := !s.resources.negated && s.conditions == nil && slices.ContainsFunc(s.resources.entries, isAny)
		return s.resource == id && !isOnAny && v.overItself(who, s) != nil
	})
}

// guestsRestOnOthers reports whether a role trusts an identity pool, and only other resources tell whether that makes
// administrators of guests.
func (v *view) guestsRestOnOthers(role *identity) bool {
	mayRefuse := func(value entry) bool { return !v.opposite().admitsGuests(value.value, &unknowns{}) }
	namesPool := func(c condition) bool { return slices.ContainsFunc(c.values, mayRefuse) }
	return slices.ContainsFunc(v.resourcePolicies(role.id), func(p *resourcePolicy) bool {
		return slices.ContainsFunc(p.allows, func(s *statement) bool {
			return slices.ContainsFunc(s.principals.entries, v.mayBeIdentityPools) && v.routesOf(role) != nil &&
				(slices.ContainsFunc(s.conditions, namesPool) || v.escalatesWithOthers(role.id))
		})
	})
}

// isBoundedFromOutside reports whether an identity may have a boundary that can be read, but not from one resource.
func (v *view) isBoundedFromOutside(who *identity, id string) bool {
	return v.anyBoundary(who, func(value *cfn.Node) bool {
		arn := v.names.text(asText(value))
		_, isHere := v.policyID(arn)
		return isHere || who.id != id && (v.awsPolicy(arn) != nil || value.Is(cfn.Unknown))
	})
}

// anyBoundary reports whether some value that an identity's boundary can take passes a test.
func (v *view) anyBoundary(who *identity, test func(arn *cfn.Node) bool) (passes bool) {
	keys := []string{"PermissionsBoundary"}
	if who.kind == permissionSetType {
		keys = append(keys, "ManagedPolicyArn")
	}
	v.eachProperty(who.id, keys, func(arn *cfn.Node, _ place) { passes = passes || test(arn) })
	return passes
}

// routeActions are all those that a route can take.
var routeActions = func() []string {
	all := slices.Concat(entryActions, rewrites, []string{"iam:CreatePolicy", "iam:CreateRole"})
	for _, r := range runners {
		all = append(all, r.actions...)
	}
	for _, way := range hijacks {
		all = append(all, way.actions...)
	}
	return all
}()

func (v *view) escalatesWithOthers(id string) bool {
	addsStep := func(s *statement) bool { return s.resource != id && slices.ContainsFunc(routeActions, s.names) }
	return slices.ContainsFunc(v.holdings().actingAs(id), func(who *identity) bool {
		return slices.ContainsFunc(who.allows, addsStep) || v.mayEnterRoute(who)
	})
}

// maxEntriesTried keeps a template of many identities from costing the square of their number.
const maxEntriesTried = 32

// mayEnterRoute reports whether an identity can enter another that has a route, whatever routes it has itself.
func (v *view) mayEnterRoute(who *identity) bool {
	if !v.mayEnterOthers(who) {
		return false
	}
	var routed []*identity
	for _, other := range v.holdings().identities {
		if other == who || other.arn == "" || v.directRoutes(other) == nil && v.chainFrom(other) == nil {
			continue
		}
		if routed = append(routed, other); len(routed) > maxEntriesTried {
			return true
		}
	}
	return slices.ContainsFunc(routed, func(other *identity) bool { return v.stepsInto(who, other) != nil })
}
