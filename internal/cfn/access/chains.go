package access

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// chainFrom returns the shortest route of an identity through others of the template, if it has one.
func (v *view) chainFrom(who *identity) []*route {
	if !v.mayEnterOthers(who) {
		return nil
	}
	if v.escalations == nil {
		v.escalations = v.allRoutes()
	}
	if r := v.escalations[who]; r != nil {
		return []*route{r}
	}
	return nil
}

// entryActions are the actions that can lead from one identity to another.
var entryActions = func() []string {
	all := slices.Concat([]string{assumeRole, passRole}, takeovers[groupType], takeovers[roleType], takeovers[userType])
	for _, way := range hijacks {
		if way.kind != "" {
			all = append(all, way.actions...)
		}
	}
	return all
}()

// mayStartChain reports whether the route of some holder of a resource could lead through another identity.
func (v *view) mayStartChain(id string) bool {
	return slices.ContainsFunc(v.holdings().actingAs(id), v.mayEnterOthers)
}

// mayEnterOthers spares most identities the search.
func (v *view) mayEnterOthers(who *identity) bool {
	return slices.ContainsFunc(entryActions, who.names) || len(v.trustedByName()[who.arn]) > 0
}

// trustedByName lists, by the ARN of an identity, the roles whose trust policy names it.
func (v *view) trustedByName() map[string][]*identity {
	h := v.holdings()
	if h.trusting != nil {
		return h.trusting
	}
	h.trusting = map[string][]*identity{}
	for _, role := range h.identities {
		if role.kind != roleType {
			continue
		}
		for _, p := range v.resourcePolicies(role.id) {
			for _, s := range p.allows {
				for _, principal := range s.principals.entries {
					h.trusting[principal.text] = append(h.trusting[principal.text], role)
				}
			}
		}
	}
	return h.trusting
}

// allRoutes works back from the identities that have a direct route, until no other can reach one that has a route.
func (v *view) allRoutes() map[*identity]*route {
	routes := map[*identity]*route{}
	var reached []*identity
	entrants := entrants{}
	for _, who := range v.holdings().identities {
		direct := v.directRoutes(who)
		switch {
		case direct != nil && who.arn != "":
			routes[who] = direct[0]
			reached = append(reached, who)
		case direct == nil && v.mayEnterOthers(who):
			entrants.add(who, v.trustedByName()[who.arn])
		}
	}
	for ; len(reached) > 0; reached = reached[1:] {
		next := reached[0]
		guards, _ := v.existence(next.id)
		if guards != nil && !v.isWidest {
			continue
		}
		arns := []string{next.arn}
		for _, id := range v.runningAs(next) {
			arns = append(arns, v.names.arn(id))
		}
		for _, who := range entrants.of(arns) {
			if routes[who] != nil {
				continue
			}
			steps := v.stepsInto(who, next)
			if steps == nil {
				continue
			}
			steps[0].others.add(unknowns{choices: guards})
			routes[who] = newRoute("the holder can become "+next.id+", and so an administrator", steps)
			routes[who].leadTo(next, routes[next])
			if who.arn != "" {
				reached = append(reached, who)
			}
		}
	}
	return routes
}

// entrants lists identities by the last part of each ARN that they may enter, so that not every pair need be tried.
type entrants map[string][]*identity

// anyEnding is the key of those that a wildcard may let into anything.
const anyEnding = "*"

func ending(arn string) string {
	last := arn[strings.LastIndexAny(arn, ":/")+1:]
	if strings.ContainsAny(last, "*?${}") {
		return anyEnding
	}
	return last
}

func (e entrants) add(who *identity, trusting []*identity) {
	endings := map[string]bool{}
	for _, role := range trusting {
		endings[ending(role.arn)] = true
	}
	for _, s := range who.allows {
		if !slices.ContainsFunc(entryActions, s.names) {
			continue
		}
		if s.resources.negated || s.resources.entries == nil {
			endings[anyEnding] = true
		}
		for _, resource := range s.resources.entries {
			endings[ending(resource.text)] = true
		}
	}
	for key := range endings {
		e[key] = append(e[key], who)
	}
}

// of returns those that may enter one of some ARNs.
func (e entrants) of(arns []string) []*identity {
	found := slices.Clip(e[anyEnding])
	for _, arn := range arns {
		if ending(arn) == anyEnding {
			for _, key := range slices.Sorted(maps.Keys(e)) {
				found = append(found, e[key]...)
			}
			break
		}
		found = append(found, e[ending(arn)]...)
	}
	return found
}

// stepsInto returns the requests with which one identity gets the permissions of another, or nil.
func (v *view) stepsInto(who, other *identity) []*proof {
	on := target{arns: []string{other.arn}, id: other.id}
	for _, action := range takeovers[other.kind] {
		if found := v.can(who, action, on); found != nil {
			return []*proof{found}
		}
	}
	if other.kind != roleType {
		return nil
	}
	if steps := v.assumption(who, other, on); steps != nil {
		return steps
	}
	if steps := v.passing(who, other, on); steps != nil {
		return steps
	}
	return v.hijacking(who, other)
}

// assumption needs the role's trust. Within an account, a trust policy that names the caller needs no other.
func (v *view) assumption(who, role *identity, on target) []*proof {
	own := v.can(who, assumeRole, on)
	isNamed := who.arn != "" && slices.Contains(v.trustedByName()[who.arn], role)
	if own == nil && !isNamed {
		return nil
	}
	caller := who.arn
	if caller == "" || who.kind == groupType {
		caller = "arn:aws:iam::" + v.names.account + ":user/" + anyName
	}
	trust := v.trusts(role, allowTo(awsKind, caller))
	if trust == nil && own != nil && v.isWidest && v.names.unknownAccount != nil {
		anyAccount := strings.Replace(caller, v.names.account, "*", 1)
		if trust = v.trusts(role, allowWhen(when("ArnLike", "aws:PrincipalArn", anyAccount))); trust != nil {
			trust.own.add(unknowns{symbols: []*cfn.Symbol{v.names.unknownAccount}})
		}
	}
	if trust == nil {
		return nil
	}
	if own == nil {
		implied := allow([]string{assumeRole}, on.arns)
		implied.place = place{resource: who.id, path: cfn.PathOf("Properties")}
		own = v.prove(implied, who.limits, v.heldWith(who, implied), nil)
	}
	if own == nil {
		return nil
	}
	own.others.add(trust.own)
	own.others.add(trust.others)
	return []*proof{own}
}

// trusts returns the proof that a role can be assumed in some of the given requests, or nil.
func (v *view) trusts(role *identity, requests *statement) *proof {
	assuming := allow([]string{assumeRole}, everything)
	for _, p := range v.resourcePolicies(role.id) {
		for _, s := range p.allows {
			if found := v.prove(s, p.limits, p.allowed(s, assuming, requests), nil); found != nil {
				return found
			}
		}
	}
	return nil
}

func (v *view) passing(who, role *identity, on target) []*proof {
	if !who.names(passRole) {
		return nil
	}
	for _, r := range runners {
		if !slices.ContainsFunc(r.actions, who.names) {
			continue
		}
		pass := v.can(who, passRole, passedTo(r, on))
		if pass == nil {
			continue
		}
		trust, run := v.trusts(role, allowTo(serviceKind, r.service)), v.canRun(who, r)
		if trust != nil && run != nil {
			pass.others.add(trust.own)
			return []*proof{pass, run}
		}
	}
	return nil
}

// hijacking looks for a function or the like that runs under a role, and whose code an identity can change.
func (v *view) hijacking(who, role *identity) []*proof {
	for _, way := range hijacks {
		if way.kind == "" || !who.names(way.actions[0]) {
			continue
		}
		for _, id := range v.runningAs(role) {
			if v.typeOf(id) != way.kind {
				continue
			}
			if steps := v.canAll(who, way.actions, target{arns: []string{v.names.arn(id)}, id: id}); steps != nil {
				return steps
			}
		}
	}
	return nil
}

// runningAs lists the resources of the template that have a role, among those that can be hijacked.
func (v *view) runningAs(role *identity) []string {
	h := v.holdings()
	if h.running == nil {
		h.running = map[string][]string{}
		for _, resource := range v.template.Resources.Entries() {
			at := slices.IndexFunc(hijacks, func(way hijack) bool { return way.kind == v.typeOf(resource.Key) })
			if at < 0 {
				continue
			}
			v.eachListed(resource.Key, []string{hijacks[at].role}, func(value *cfn.Node, _ place) {
				name := v.names.text(asText(value))
				id := v.logicalID(roleType, name[strings.LastIndex(name, "/")+1:])
				h.running[id] = append(h.running[id], resource.Key)
			})
		}
	}
	return h.running[role.id]
}
