package access

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// Escalations returns the statements of a resource with which their holder can become an administrator: by
// rewriting its own permissions or any identity's, by making an identity and entering it, by running code under any
// role, or by a chain of the template's identities that ends in one of these.
func (s *Stack) Escalations(pc *symbolic.PathCondition, id string) []Grant {
	return s.decide(pc, id, "escalations", reading{chains: true}, func(v *view) []Grant {
		var grants []Grant
		for _, who := range v.holdings().actingAs(id) {
			for _, r := range v.routesOf(who) {
				if r.steps[0].by.resource == id {
					grants = append(grants, v.escalation(r))
				}
			}
		}
		return distinct(grants)
	})
}

func (v *view) routesOf(who *identity) []*route {
	if routes := v.directRoutes(who); routes != nil {
		return routes
	}
	return v.chainFrom(who)
}

// route is a way to become an administrator.
type route struct {
	message string
	actions []string
	// steps are the requests of the identity itself. The first is the one to blame.
	steps []*proof
	// through is the identity that they lead to, if they do not end the route, and onward its own route.
	through *identity
	onward  *route
	// own and others gather the unknowns of the onward route.
	own, others unknowns
}

// leadTo has the steps end at another identity, which has a route of its own.
func (r *route) leadTo(next *identity, onward *route) {
	r.through, r.onward = next, onward
	r.own, r.others = onward.own, onward.others
	for _, step := range onward.steps {
		r.own.add(step.own)
		r.others.add(step.others)
	}
}

// maxHopsShown keeps the proof of a long chain readable.
const maxHopsShown = 5

func (v *view) escalation(r *route) Grant {
	grant := v.grantOnResource(r.steps[0], r.message)
	grant.Actions = r.actions
	for _, step := range r.steps[1:] {
		grant.own.add(step.own)
		grant.others.add(step.others)
	}
	grant.own.add(r.own)
	grant.others.add(r.others)
	var proof []string
	for as, shown := "", 0; r != nil; r, shown = r.onward, shown+1 {
		if shown == maxHopsShown {
			proof = append(proof, "onward "+strings.TrimSpace(as))
			break
		}
		for _, step := range r.steps {
			proof = append(proof, as+v.describe(step))
			as = ""
		}
		if r.through != nil {
			as = "as " + r.through.id + " "
		}
	}
	grant.Proof = strings.Join(proof, ", then ")
	return grant
}

// directRoutes returns those that need no other identity of the template.
func (v *view) directRoutes(who *identity) []*route {
	if who.hasDirectRoutes {
		return who.directRoutes
	}
	var routes []*route
	for _, s := range who.allows {
		if r := v.byStatement(who, s); r != nil {
			routes = append(routes, r)
		}
	}
	for _, find := range []func(*identity) *route{v.byGrooming, v.byRunning, v.byHijacking} {
		if routes != nil {
			break
		}
		if r := find(who); r != nil {
			routes = append(routes, r)
		}
	}
	who.directRoutes, who.hasDirectRoutes = routes, true
	return routes
}

// identityActions are all the rewrites and the takeovers.
var identityActions = slices.Concat(rewrites, takeovers[groupType], takeovers[roleType], takeovers[userType])

// withBroadestPolicy has a request attach one of the policies that make an administrator, or one of some others.
func withBroadestPolicy(on target, others ...string) target {
	broadest := []string{administratorAccess, administratorAccess + "-Amplify", "arn:aws:iam::aws:policy/IAMFullAccess"}
	return on.with("iam:policyarn", append(broadest, others...)...)
}

// with gives a key of the context its values. With none, the key may have any.
func (t target) with(key string, values ...string) target {
	t.context = maps.Collect(maps.All(t.context))
	t.context[key] = values
	return t
}

// attaching adds to the broadest policies one that the identity can write itself.
func (v *view) attaching(who *identity, on target) target {
	if created := v.can(who, "iam:CreatePolicy", target{arns: everything}); created != nil {
		return withBroadestPolicy(on, created.request.Resource)
	}
	return withBroadestPolicy(on)
}

// byStatement returns the route that one statement opens by itself, or nil.
func (v *view) byStatement(who *identity, s *statement) *route {
	if r := v.overAnyIdentity(who, s); r != nil {
		return r
	}
	return v.overItself(who, s)
}

func (v *view) overAnyIdentity(who *identity, s *statement) *route {
	if !slices.ContainsFunc(identityActions, s.names) {
		return nil
	}
	found, allowed := v.canByAny(who, s, identityActions, v.attaching(who, anyResource))
	if found == nil {
		return nil
	}
	message := "any identity's permissions can be taken or raised with " + strings.Join(allowed, ", ")
	return &route{message: message, actions: allowed, steps: []*proof{found}}
}

func (v *view) overItself(who *identity, s *statement) *route {
	if !slices.ContainsFunc(rewrites, s.names) {
		return nil
	}
	self := target{arns: slices.Clone(who.parts), id: who.id}
	if who.arn != "" {
		self.arns = append(self.arns, who.arn)
	}
	if who.kind != roleType && who.kind != permissionSetType {
		user := "arn:aws:iam::" + v.names.account + ":user/" + v.variable("aws:username")
		self.arns = append(self.arns, user)
	}
	actions := slices.DeleteFunc(slices.Clone(rewrites), isAboutBoundary)
	if who.boundaryARN != "" {
		// More policies take it no further than its boundary.
		self = target{arns: []string{who.arn, who.boundaryARN}, id: who.id}
		actions = slices.DeleteFunc(slices.Clone(rewrites), func(action string) bool {
			return !isAboutBoundary(action) && !strings.HasSuffix(action, "PolicyVersion")
		})
	}
	if self.arns == nil {
		return nil
	}
	found, allowed := v.canByAny(who, s, actions, v.attaching(who, self))
	if found == nil {
		return nil
	}
	message := "the holder can raise its own permissions with " + strings.Join(allowed, ", ")
	return &route{message: message, actions: allowed, steps: []*proof{found}}
}

func isAboutBoundary(action string) bool { return strings.HasSuffix(action, "PermissionsBoundary") }

// byGrooming looks for an identity that the holder can both give any permissions to, and enter.
func (v *view) byGrooming(who *identity) *route {
	for _, way := range groomings {
		for _, grant := range way.grants {
			if !who.names(grant) {
				continue
			}
			on := v.attaching(who, target{arns: []string{"arn:aws:iam::*:" + way.kind + "/*"}})
			for _, enter := range way.enters {
				if steps := v.canBoth(who, grant, enter, on); steps != nil {
					return groomed(way.kind, steps)
				}
			}
			if way.kind != "role" {
				continue
			}
			for _, r := range runners {
				run := v.canRun(who, r)
				if run == nil {
					continue
				}
				if steps := v.canBoth(who, grant, passRole, passedTo(r, on)); steps != nil {
					return groomed(way.kind, append(steps, run))
				}
			}
		}
	}
	return nil
}

func groomed(kind string, steps []*proof) *route {
	return newRoute("the holder can give a "+kind+" any permissions and then use them", steps)
}

func newRoute(message string, steps []*proof) *route {
	r := &route{message: message, steps: steps}
	for _, step := range steps {
		r.actions = append(r.actions, step.request.Action)
	}
	return r
}

func (who *identity) names(action string) bool {
	return slices.ContainsFunc(who.allows, func(s *statement) bool { return s.names(action) })
}

// canBoth returns the proofs that an identity can call two actions on the same resource, or nil.
func (v *view) canBoth(who *identity, first, second string, on target) []*proof {
	for _, s := range who.allows {
		if !s.names(second) {
			continue
		}
		// The resources of the second action narrow the search for the first, and that one's example is then tried.
		within := on
		if held := v.asHeld(s); !held.resources.negated {
			within.arns = textsOf(held.resources.entries)
		}
		one := v.can(who, first, within)
		if one == nil {
			continue
		}
		within.arns = []string{cmp.Or(one.request.Resource, "*")}
		if other := v.canBy(who, s, second, within); other != nil {
			return []*proof{one, other}
		}
	}
	return nil
}

const passRole = "iam:PassRole"

func passedTo(r runner, role target) target {
	return role.with("iam:passedtoservice", r.service).with("iam:associatedresourcearn")
}

// canRun returns the proof that an identity can have a service run something, or nil.
func (v *view) canRun(who *identity, r runner) *proof {
	for _, action := range r.actions {
		for _, on := range []target{anyResource, {arns: everything}} {
			if found := v.can(who, action, on); found != nil {
				return found
			}
		}
	}
	return nil
}

// byRunning looks for a service that runs the holder's code under any role.
func (v *view) byRunning(who *identity) *route {
	if !who.names(passRole) {
		return nil
	}
	for _, r := range runners {
		if run := v.canRun(who, r); run != nil {
			if pass := v.can(who, passRole, passedTo(r, anyResource)); pass != nil {
				return newRoute("the holder can run its own code under any role of "+r.service, []*proof{pass, run})
			}
		}
	}
	return nil
}

// byHijacking looks for a way into every function, stack, instance or the like, whatever role it has.
func (v *view) byHijacking(who *identity) *route {
	for _, way := range hijacks {
		on := anyResource
		if slices.Contains(onInstance, way.actions[0]) || strings.HasPrefix(way.actions[0], "ec2:") {
			on.arns = []string{"arn:aws:ec2:*:" + v.names.account + ":instance/" + anyName}
		}
		if steps := v.canAll(who, way.actions, on); steps != nil {
			actions := strings.Join(way.actions, " and ")
			return newRoute("the holder can use the role of any resource with "+actions, steps)
		}
	}
	return nil
}

func (v *view) canAll(who *identity, actions []string, on target) []*proof {
	var steps []*proof
	for _, action := range actions {
		found := v.can(who, action, on)
		if found == nil {
			return nil
		}
		steps = append(steps, found)
	}
	return steps
}
