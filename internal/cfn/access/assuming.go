package access

import "slices"

// withChains adds those who can assume a role that has access, or that can assume one in turn. An identity gets its
// shortest chain, and an outsider one for each role that trusts it.
func (v *view) withChains(direct []Access, parties []*identity) []Access {
	all := direct
	onward := map[string]Access{}
	var roles []string
	reach := func(a Access) {
		if _, isReached := onward[a.ID]; !isReached && a.Kind == Role && a.ID != "" {
			onward[a.ID] = a
			roles = append(roles, a.ID)
		}
	}
	for _, a := range direct {
		reach(a)
	}
	hasChain := map[Party]bool{}
	byRole := v.byRoleToAssume(parties)
	for ; len(roles) > 0; roles = roles[1:] {
		rest := onward[roles[0]]
		byRole[""] = slices.DeleteFunc(byRole[""], func(who *identity) bool { return hasChain[v.partyOf(who)] })
		chain := append([]string{roles[0]}, rest.Chain...)
		for _, step := range v.assumers(roles[0], slices.Concat(byRole[roles[0]], byRole[""])) {
			// A service assumes a role for the account's own resource, and not for itself.
			if step.Kind == Service || hasChain[step.Party] || slices.Contains(chain, step.ID) {
				continue
			}
			step.Chain, step.Example = chain, rest.Example
			step.Statements = append(step.Statements, onward[chain[len(chain)-1]].Statements...)
			step.unknowns.add(rest.unknowns)
			if step.ID != "" {
				hasChain[step.Party] = true
				step.key = step.ID
			}
			step.key += " chain"
			all = append(all, step)
			reach(step)
		}
	}
	return all
}

// byRoleToAssume lists identities under the roles that their policies name, so that not every pair need be tried.
// One that may assume others too is under "".
func (v *view) byRoleToAssume(parties []*identity) map[string][]*identity {
	byRole := map[string][]*identity{}
	for _, who := range parties {
		roles := map[string]bool{}
		for _, s := range slices.Concat(who.allows, who.elsewhere.allows) {
			if !s.names(assumeRole) {
				continue
			}
			for _, resource := range s.resources.entries {
				roles[v.identityNamed(resource.text)] = true
			}
			if s.resources.negated || roles[""] {
				roles = map[string]bool{"": true}
				break
			}
		}
		for id := range roles {
			byRole[id] = append(byRole[id], who)
		}
	}
	return byRole
}

// assumers returns the ways into a role: of some identities by their own policies, and of those that it trusts.
func (v *view) assumers(id string, parties []*identity) []Access {
	role := v.protected().byName[id]
	q := v.newInquiry(assumeRole, role.location, []*subject{role})
	named := map[string]bool{}
	trustsAccount := false
	for _, p := range q.destinations[0].readings {
		for _, s := range p.allows {
			for _, principal := range s.principals.entries {
				named[principal.text] = true
				trustsAccount = trustsAccount || v.accountNamed(principal) == v.names.account ||
					isEveryone(principal) || s.principals.negated
			}
		}
	}
	var all []Access
	for _, who := range parties {
		if trustsAccount || named[who.arn] {
			all = append(all, q.byOwnPolicies(who)...)
		}
	}
	// Someone with a token from another provider uses another action.
	return append(all, v.newInquiry(assumeRole+"*", role.location, []*subject{role}).answer(nil)...)
}
