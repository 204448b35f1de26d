package access

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
)

// inquiry asks a view who can do one thing without assuming a role.
type inquiry struct {
	*view
	action       string
	on           location
	wanted       *statement
	destinations []*destination
}

// destination is a subject that the requests of an inquiry may reach, with its policies.
type destination struct {
	*subject
	policies []*resourcePolicy
	// readings each hold the statements of all of them.
	readings []policy
	// reach allows the requests that name it. It is nil if they cannot be told from others.
	reach *statement
	// dependsOn holds the unknowns that decide whether it is the resource that is asked about.
	dependsOn unknowns
}

func (v *view) newInquiry(action string, on location, subjects []*subject) *inquiry {
	q := &inquiry{view: v, action: action, on: on, wanted: allow([]string{action}, everything)}
	if on.arns != nil {
		q.wanted = allow([]string{action}, on.arns)
	}
	for _, each := range subjects {
		if d := q.destinationOf(each); d != nil {
			q.destinations = append(q.destinations, d)
		}
	}
	return q
}

func (q *inquiry) destinationOf(on *subject) *destination {
	kind := q.typeOf(on.holders[0])
	actions := everyActionOf(cmp.Or(policyProperties[kind].services, "*"))
	if !q.mayName(allow(actions, everything)) {
		return nil
	}
	d := &destination{subject: on}
	if on.requests() != nil {
		d.reach = allow(actions, on.arns)
	}
	if q.on.arns != nil && (on.id == "" || on.id != q.on.id) {
		named := q.respelled(allow(actions, slices.Concat(on.arns, on.aliases)), q.on, true)
		if named == nil || on.id != "" && q.Has(q.on.id) && named.unknowns.symbols != nil {
			return nil
		}
		d.dependsOn = named.unknowns
		if d.reach != nil {
			d.reach = named
		}
	}
	var all policy
	for _, p := range q.policiesOn(on, on.holders...) {
		if d.reach != nil {
			p.policy = q.about(p.policy)
		}
		d.policies = append(d.policies, p)
		all.include(&p.policy)
	}
	d.readings = q.readingsOf(all)
	return d
}

// mayName is false only if a statement is not about the action.
func (q *inquiry) mayName(s *statement) bool {
	service, _, _ := strings.Cut(strings.ToLower(q.action), ":")
	switch {
	case !strings.ContainsAny(q.action, "*?"):
		return s.names(q.action)
	case s.actions.negated || strings.ContainsAny(service, "*?"):
		return true
	}
	return slices.ContainsFunc(s.actions.entries, func(action entry) bool {
		prefix, _, _ := strings.Cut(action.text, ":")
		return strings.EqualFold(prefix, service) || strings.ContainsAny(prefix, "*?")
	})
}

// about returns the statements of a policy that may bear on the inquiry, in its spelling of the resource.
func (q *inquiry) about(p policy) policy {
	relevant := policy{limits: p.limits}
	for _, s := range p.statements() {
		if !q.mayName(s) {
			continue
		}
		if s = q.respelled(s, q.on, q.isWidest != s.isDeny); s != nil {
			q.addTo(&relevant, s, false)
		}
	}
	return relevant
}

func (q *inquiry) answer(parties []*identity) []Access {
	var all []Access
	for _, who := range parties {
		all = append(all, q.byOwnPolicies(who)...)
	}
	for _, d := range q.destinations {
		all = append(all, q.admitted(d)...)
	}
	isListed := map[string]bool{}
	return slices.DeleteFunc(all, func(a Access) bool {
		defer func() { isListed[a.key] = true }()
		return isListed[a.key]
	})
}

// caller is an identity as an inquiry sees it.
type caller struct {
	*identity
	// held has its relevant statements, and bounds allow what its boundary does.
	held   policy
	bounds iam.Permissions
}

// callerOf returns nil for an identity that need not exist, in the narrowest view.
func (q *inquiry) callerOf(who *identity, held policy) *caller {
	c := &caller{identity: who, held: held}
	if who.boundary != nil {
		boundary := q.about(*who.boundary)
		c.bounds = iam.Permissions{policyOf(boundary.statements()...)}
		c.held.limits.add(boundary.limits)
		for _, s := range boundary.allows {
			c.held.limits.add(s.unknowns)
		}
	}
	guards, _ := q.existence(who.id)
	c.held.limits.add(unknowns{choices: guards})
	if guards != nil && !q.isWidest {
		return nil
	}
	return c
}

// arnOf returns the ARN with which an identity makes requests.
func (v *view) arnOf(who *identity) string {
	start := "arn:aws:iam::" + v.names.account
	switch {
	case who.kind == permissionSetType:
		name := v.names.text(asText(v.property(who.id, "Name")))
		return start + ":role/aws-reserved/sso.amazonaws.com/AWSReservedSSO_" + name + "_" + anyName
	case who.arn == "" || strings.HasPrefix(who.arn, start+":group/"):
		return start + ":user/" + anyName
	default:
		return who.arn
	}
}

// readingsOf returns a policy and, in the widest view, what it comes to if an account that it names is the stack's.
func (v *view) readingsOf(p policy) []policy {
	readings := []policy{p}
	for _, account := range v.namedAccounts(p.statements()) {
		symbol := v.names.unknownAccount
		if standIn := v.names.shown[account]; standIn != nil {
			symbol = standIn.symbol
		}
		if !v.isWidest || account == v.names.account || symbol == nil ||
			symbol.Class == cfn.Generated || symbol.Class == cfn.Label {
			continue
		}
		own := policy{limits: p.limits}
		own.limits.add(unknowns{symbols: []*cfn.Symbol{symbol}})
		asOwn := func(text string) string { return strings.ReplaceAll(text, account, v.names.account) }
		for _, s := range p.statements() {
			s = s.rewritten(asOwn)
			s.principals.entries = slices.Clone(s.principals.entries)
			for i := range s.principals.entries {
				s.principals.entries[i].text = asOwn(s.principals.entries[i].text)
			}
			own.add(s)
		}
		readings = append(readings, own)
	}
	return readings
}

func (q *inquiry) byOwnPolicies(who *identity) []Access {
	all := who.policy
	all.allows = slices.Concat(who.allows, who.elsewhere.allows)
	held := q.about(all)
	if held.allows == nil {
		return nil
	}
	c := q.callerOf(who, held)
	if c == nil {
		return nil
	}
	var found []Access
	for _, s := range held.allows {
		allowed := slices.Concat(iam.Permissions{held.only(s)}, c.bounds, q.circumstances(c, s))
		if p, also := q.pastDestinations(c, s, allowed); p != nil {
			p.request.Principal = nil
			found = append(found, q.access(q.partyOf(who), p, also...))
		}
	}
	return found
}

// circumstances allows the wanted requests that have the tags which the template gives the resource.
func (q *inquiry) circumstances(c *caller, s *statement) iam.Permissions {
	statements := append([]*statement{s}, c.held.denies...)
	if c.boundary != nil {
		statements = append(statements, c.boundary.statements()...)
	}
	known := iam.Permissions{policyOf(q.wanted)}
	for _, each := range conditionsOf(statements) {
		if !strings.Contains(each.lowerKey(), ":resourcetag/") {
			continue
		}
		// A tag that the template lacks may come from the stack.
		if tag, open := q.tagOf(q.on.id, each.key); tag.operator == "StringEquals" && open.isEmpty() {
			known = append(known, policyOf(allowWhen(tag)))
		}
	}
	return known
}

// pastDestinations looks for an allowed request that the policy of its resource does not refuse. It takes up a policy
// only when an example runs into it, since a template may have hundreds. also is the Allow that a key or a role needs.
func (q *inquiry) pastDestinations(c *caller, s *statement, allowed iam.Permissions) (found *proof, also []*statement) {
	self := policyOf(allowTo(awsKind, q.arnOf(c.identity)))
	elsewhere := []*statement{allowWhen()}
	pending := slices.DeleteFunc(slices.Clone(q.destinations), func(d *destination) bool { return d.reach == nil })
	limits := c.held.limits
	for {
		found = q.proofOf(s, limits, q.ask(append(slices.Clip(allowed), self, policyOf(elsewhere...)), nil))
		if found == nil {
			return nil, nil
		}
		at := slices.IndexFunc(pending, func(d *destination) bool {
			isReached, _ := policyOf(d.reach).Decide(&found.request)
			return isReached && d.policies != nil
		})
		if at < 0 {
			return found, nil
		}
		d := pending[at]
		pending = slices.Delete(pending, at, at+1)
		limits.add(d.dependsOn)
		if q.isWidest && !d.dependsOn.isEmpty() {
			continue
		}
		if found, also = q.pastDestination(c, s, allowed, d); found != nil {
			found.others.add(limits)
			return found, also
		}
		elsewhere = append(elsewhere, d.reach.asDeny())
	}
}

func (q *inquiry) pastDestination(
	c *caller, s *statement, allowed iam.Permissions, d *destination,
) (*proof, []*statement) {
	allowed = append(slices.Clip(allowed), policyOf(allowTo(awsKind, q.arnOf(c.identity))), policyOf(d.reach))
	for _, p := range d.readings {
		if !d.isGated() {
			if found := q.prove(s, p.limits, append(slices.Clip(allowed), p.only(allowWhen())), nil); found != nil {
				return found, nil
			}
			continue
		}
		for _, gate := range p.allows {
			if found := q.prove(s, p.limits, append(slices.Clip(allowed), p.only(gate)), nil); found != nil {
				found.others.add(gate.unknowns)
				return found, []*statement{gate}
			}
		}
	}
	return nil, nil
}
