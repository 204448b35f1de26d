package access

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// NewAccess returns the statements of a resource that allow some request which was refused before the update.
// A policy that is only reworded, moved or narrowed has none. With no previous resources, nothing is new.
//
// A Deny that is lifted from an identity or a resource counts even with no Allow in sight, where one may be elsewhere.
// If no resource of the template is left to answer for that, it is found under the id "".
func (s *Stack) NewAccess(pc *symbolic.PathCondition, id string) []Grant {
	if s.previous == nil {
		return nil
	}
	return s.decide(pc, id, "new", reading{compares: true}, func(v *view) []Grant { return v.newAccess(id) })
}

func (v *view) newAccess(id string) []Grant {
	var grants []Grant
	for _, who := range v.sharedView(reading{isWidest: true, compares: true}).holdings().holders[id] {
		if !v.outside().names[who.id] {
			grants = append(grants, v.newlyHeld(id, func(v *view) *identity { return v.sameIdentity(who) })...)
		}
	}
	for _, arn := range v.outside().holders[id] {
		grants = append(grants, v.newlyHeld(id, func(v *view) *identity { return v.outsideIdentity(arn) })...)
	}
	for _, on := range v.protected().byHolder[id] {
		grants = append(grants, v.newlyAdmitted(id, on)...)
	}
	if grants == nil {
		grants = v.liftedDenies(id)
	}
	return distinct(grants)
}

// sameIdentity returns the identity with the logical ID and the type of one from another view, or nil.
func (v *view) sameIdentity(who *identity) *identity {
	if who.kind != "" {
		if v.typeOf(who.id) != who.kind {
			return nil
		}
		return v.identityOf(who.id)
	}
	if _, mayExist := v.existence(who.id); !mayExist || attachments[v.typeOf(who.id)] == nil {
		return nil
	}
	return v.outsideHolder(who.id) // whether or not an identity of the template had it too
}

// sides holds something as it is and as it was, each in the widest reading and in the narrowest.
type sides[T any] struct{ wide, narrow, wasWide, wasNarrow T }

func sidesOf[T any](v *view, read func(*view) T) sides[T] {
	same, other := read(v), read(v.opposite())
	wasSame, wasOther := read(v.opposite().old()), read(v.old())
	if v.isWidest {
		return sides[T]{same, other, wasSame, wasOther}
	}
	return sides[T]{other, same, wasOther, wasSame}
}

// in returns the two that a view compares. The widest view has the update grant the most.
func (s sides[T]) in(v *view) (now, was T) {
	if v.isWidest {
		return s.wide, s.wasNarrow
	}
	return s.narrow, s.wasWide
}

// keepsAll reports whether each of some statements is among the others, in the same cases.
func keepsAll(statements, others []*statement) bool {
	kept := writtenSet(others)
	return !slices.ContainsFunc(statements, func(s *statement) bool { return !kept[s.spelling()] })
}

func keepsDenies(all sides[*policy]) bool {
	return keepsAll(all.wasWide.denies, all.wide.denies) && keepsAll(all.wasNarrow.denies, all.narrow.denies)
}

type spelling struct {
	written      uint64
	hasVariables bool
}

func (s *statement) spelling() spelling { return spelling{s.written, s.hasVariables} }

func writtenSet(statements []*statement) map[spelling]bool {
	set := make(map[spelling]bool, len(statements))
	for _, s := range statements {
		set[s.spelling()] = true
	}
	return set
}

// isAsLimited reports whether what held an identity back is still written as it was.
func isAsLimited(who, was *identity) bool {
	switch {
	case !keepsAll(was.denies, who.denies):
		return false
	case was.boundary == nil:
		return true
	default:
		return who.boundary != nil && keepsAll(was.boundary.denies, who.boundary.denies) &&
			keepsAll(who.boundary.allows, was.boundary.allows)
	}
}

// newlyHeld compares an identity with what it was, by the statements of one resource.
func (v *view) newlyHeld(id string, read func(*view) *identity) []Grant {
	all := sidesOf(v, func(v *view) *identity { return cmp.Or(read(v), &identity{}) })
	who, was := all.in(v)
	guards, _ := v.existence(who.id)
	if guards != nil && !v.isWidest {
		return nil
	}
	limits := who.limits
	limits.add(was.limits)
	limits.add(unknowns{choices: guards})
	u := update{view: v, gain: Gain{Party: v.partyOf(who), Resource: v.partyOf(who).ID}, was: all.wasWide.allows}

	isUnchanged := isAsLimited(all.wide, all.wasWide) && isAsLimited(all.narrow, all.wasNarrow)
	wasGuards, _ := v.old().existence(was.id)
	if wasGuards != nil && hashOfGuards(wasGuards) != hashOfGuards(guards) { // it may not have been there
		limits.add(unknowns{choices: wasGuards})
		isUnchanged = false
		if v.isWidest {
			was = &identity{}
		}
	}
	if !cfn.Same(v.boundaryOf(who), v.old().boundaryOf(was)) {
		isUnchanged = isUnchanged && v.old().boundaryOf(was) == nil
		// What a boundary from elsewhere refused cannot be told. With none in its place, it is taken to have been all.
		if was.boundary == nil && was.boundaryARN != "" && !v.old().boundaryOf(was).IsChoice() &&
			was.boundaryARN != who.boundaryARN {
			if who.boundaryARN != "" {
				limits.add(unknowns{symbols: []*cfn.Symbol{UnseenBoundary}})
			}
			if v.isWidest || who.boundaryARN == "" {
				was = &identity{policy: was.policy, boundary: &policy{}}
			}
		}
	}

	u.before, u.limits = effective(was, was.allows...), limits
	written := writtenSet(all.wasWide.allows)
	var grants []Grant
	for _, s := range who.allows {
		if s.resource != id || isUnchanged && written[s.spelling()] {
			continue
		}
		if found := u.prove(s, effective(who, s)); found != nil {
			grants = append(grants, u.grant(found))
		}
	}
	return grants
}

func hashOfGuards(guards []*cfn.Node) uint64 {
	return hashAt(nil, place{}.under(guards))
}

// boundaryOf returns the value that gives an identity its boundary, or nil.
func (v *view) boundaryOf(who *identity) *cfn.Node {
	if who.boundaryARN == "" && who.limits.isEmpty() {
		return nil
	}
	return v.property(who.id, "PermissionsBoundary").Pick(v.picks.decided)
}

// sameSubject returns the one with the logical ID, or else the ARN, of a subject from another view. It may be nil.
func (s *Stack) sameSubject(on *subject) *subject {
	same := cmp.Or(s.protected().byName[on.name], s.protected().byName[on.arns[0]])
	if same != nil && same.id == on.id && s.typeOf(same.id) != on.kind {
		return nil
	}
	return same
}

// joinedOn returns all that a subject's policies of one name say, wherever they are held.
func (v *view) joinedOn(on *subject, name string) *policy {
	joined := &policy{}
	if on = v.sameSubject(on); on == nil {
		return joined
	}
	for _, p := range v.policiesOn(on, on.holders...) {
		if p.name == name {
			joined.include(&p.policy)
		}
	}
	return joined
}

// newlyAdmitted compares the policies that one resource puts on a subject with all that the subject had.
func (v *view) newlyAdmitted(id string, on *subject) []Grant {
	var grants []Grant
	for _, p := range v.policiesOn(on, id) {
		all := sidesOf(v, func(v *view) *policy { return v.joinedOn(on, p.name) })
		now, was := all.in(v)
		u := update{view: v, gain: Gain{Resource: on.id, On: v.names.display(on.name)}, was: all.wasWide.allows}
		u.before, u.limits = iam.Permissions{policyOf(was.statements()...)}, now.limits
		u.limits.add(was.limits)
		u.typical = on.requests()
		p.denies = now.denies
		isUnchanged := keepsDenies(all)
		written := writtenSet(all.wasWide.allows)
		for _, s := range p.allows {
			if !isUnchanged || !written[s.spelling()] {
				grants = append(grants, u.admitted(p, s)...)
			}
		}
	}
	return grants
}

// update asks what is new for one identity, or on one subject.
type update struct {
	*view
	// gain says whom or what it is about.
	gain   Gain
	before iam.Permissions
	// was are the Allow statements that there may have been, and limits the unknowns of what is denied.
	was    []*statement
	limits unknowns
	// typical, if set, allows the requests that make the best examples.
	typical *statement
}

// admitted returns a grant for each principal of a statement that gains something.
func (u update) admitted(p *resourcePolicy, s *statement) []Grant {
	if s.isForEveryone() {
		var found *proof
		u.gain.Party, found = u.anyoneBy(p, func(except ...*statement) *proof {
			others := []*statement{allowWhen()}
			for _, each := range except {
				others = append(others, each.asDeny())
			}
			return u.prove(s, append(p.allowed(s), policyOf(others...)))
		})
		if found == nil {
			return nil
		}
		return []Grant{u.grant(found)}
	}
	var grants []Grant
	for _, principal := range s.principals.entries {
		if found := u.prove(s, p.allowed(s, allowTo(principal.kind, principal.text))); found != nil {
			u.gain.Party = u.partyNamed(principal)
			grants = append(grants, u.grant(found))
		}
	}
	return grants
}

// prove looks for a request that was not allowed before.
func (u update) prove(s *statement, now iam.Permissions) *proof {
	ask := func() answer { return u.ask(now, u.before) }
	found := u.proofOf(s, u.limits, u.cached("new "+strconv.Itoa(len(now)), slices.Concat(now, u.before), ask))
	if found == nil {
		return nil
	}
	isShared := func(standIn string) bool {
		holdsIt := func(resource entry) bool { return strings.Contains(resource.text, standIn) }
		return slices.ContainsFunc(u.was, func(old *statement) bool {
			return slices.ContainsFunc(old.resources.entries, holdsIt)
		})
	}
	// Another value of a name helps only a statement that is about the same caller in the same circumstances.
	similar := slices.DeleteFunc(slices.Clone(u.was), func(old *statement) bool {
		if !old.names(found.request.Action) {
			return true
		}
		anywhere := old.edited()
		anywhere.resources = element{entries: entriesOf("*")}
		isAllowed, _ := policyOf(anywhere).Decide(&found.request)
		return !isAllowed
	})
	before := append(slices.Clip(u.before), policyOf(similar...))
	if len(similar) > 0 && u.mayBeAllowed(found, before, isShared) && !u.isWidest {
		return nil
	}
	if symbols := u.mayHaveCovered(s, now); symbols != nil {
		if !u.isWidest {
			return nil
		}
		found.others.add(unknowns{symbols: symbols})
	}
	if u.typical != nil {
		if better := u.ask(append(slices.Clip(now), policyOf(u.typical)), u.before).request; better != nil {
			found.request = *better
		}
	}
	// What may have been allowed already is not surely new.
	for _, old := range u.was {
		if !old.unknowns.isEmpty() && old.names(found.request.Action) {
			found.others.add(old.unknowns)
		}
	}
	found.actions = u.newActions(s, now)
	return found
}

// maxListed bounds the actions of one statement that are asked about one by one.
const maxListed = 64

// newActions returns those entries of a statement's Action under which something is new.
func (u update) newActions(s *statement, now iam.Permissions) []string {
	entries := s.actions.entries
	if s.actions.negated || s.managed != "" || len(entries) > maxListed {
		return nil
	}
	var actions []string
	for _, action := range entries {
		answer := iam.Yes
		if len(entries) > 1 {
			only := policyOf(allow([]string{action.text}, everything))
			answer, _ = iam.GrantsMore(u.before, append(slices.Clip(now), only))
		}
		if answer != iam.No {
			actions = append(actions, u.names.display(action.text))
		}
	}
	return actions
}

func (u update) grant(p *proof) Grant {
	what := cmp.Or(p.by.managed, strings.Join(p.actions, ", "), "more than before")
	grant := u.view.grant(p, p.by.path, "the update newly allows "+what+" to "+u.gain.Name)
	grant.Principal, grant.Actions = u.gain.Name, p.actions
	grant.statement += u.gain.On

	gain := u.gain
	gain.Source, gain.Actions, gain.Example = Source{grant.Resource, grant.Pos, grant.Managed}, p.actions, grant.Example
	if gain.Kind != Conditional || gain.IsLifted {
		gain.Example.Principal = nil
	}
	// The first policy is the identity's own or the resource's, and any other a boundary.
	switch wasAllowed, by := u.before[0].Decide(&p.request); {
	case wasAllowed:
		gain.RefusedBy = ByBoundary
	case by != nil:
		gain.RefusedBy = ByDeny
	}
	grant.gain = &gain
	return grant
}
