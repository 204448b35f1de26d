package access

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
)

const (
	roleType          = "AWS::IAM::Role"
	userType          = "AWS::IAM::User"
	groupType         = "AWS::IAM::Group"
	managedPolicyType = "AWS::IAM::ManagedPolicy"
	permissionSetType = "AWS::SSO::PermissionSet"
	additionType      = "AWS::IAM::UserToGroupAddition"
)

// identity is a role, a user, a group or a permission set, or else whoever holds a policy outside the template.
type identity struct {
	// id is its logical ID, or that of the policy. arn is empty if it is not known.
	id, kind, arn string
	policy
	// boundary is nil if there is none.
	boundary *policy
	// boundaryARN names the boundary, and parts are the groups and the customers' policies that the identity has.
	boundaryARN string
	parts       []string
	// sources are the logical IDs of the other resources that give it a policy.
	sources []string
	// elsewhere has an Allow for each of its policies and groups that is neither in the template nor AWS's.
	elsewhere policy

	directRoutes    []*route
	hasDirectRoutes bool
}

// holdings says who has each policy of a template.
type holdings struct {
	identities []*identity
	byID       map[string]*identity
	// named lists, by type, the identities whose name the template gives. It is made when first needed.
	named map[string][]*identity
	// holders lists, by logical ID, the identities that have a resource's statements.
	holders map[string][]*identity
	// trusting and running are indexes for chains, made when first needed.
	trusting map[string][]*identity
	running  map[string][]string
}

// attachments names, for each type that is a policy, the properties that give it to each type of identity.
var attachments = map[string]map[string]string{
	managedPolicyType:       {roleType: "Roles", userType: "Users", groupType: "Groups"},
	"AWS::IAM::Policy":      {roleType: "Roles", userType: "Users", groupType: "Groups"},
	"AWS::IAM::RolePolicy":  {roleType: "RoleName"},
	"AWS::IAM::UserPolicy":  {userType: "UserName"},
	"AWS::IAM::GroupPolicy": {groupType: "GroupName"},
	"AWS::IoT::Policy":      {},
	documentType:            {},
}

// identityTypes come in the order in which they take on each other's policies.
var identityTypes = []string{groupType, userType, roleType, permissionSetType}

// physicalName is what IAM calls a resource of a type, in lower case since IAM ignores case there.
type physicalName struct{ kind, name string }

// logicalID returns that of the IAM resource with a type and a name, or "".
func (s *Stack) logicalID(kind, name string) string {
	if s.byName == nil {
		s.byName = map[physicalName]string{}
		for _, resource := range s.template.Resources.Entries() {
			if its := s.typeOf(resource.Key); arnForms[its].service == "iam" {
				s.byName[physicalName{its, strings.ToLower(s.names.name(resource.Key))}] = resource.Key
			}
		}
	}
	return s.byName[physicalName{kind, strings.ToLower(name)}]
}

func (v *view) holdings() *holdings {
	if v.held != nil {
		return v.held
	}
	h := &holdings{byID: map[string]*identity{}, holders: map[string][]*identity{}}
	v.held = h
	ids := v.scope
	if ids == nil {
		for _, resource := range v.template.Resources.Entries() {
			ids = append(ids, resource.Key)
		}
	}
	byType := map[string][]string{}
	for _, id := range ids {
		if _, mayExist := v.existence(id); mayExist {
			byType[v.typeOf(id)] = append(byType[v.typeOf(id)], id)
		}
	}
	isUsed := map[string]bool{}
	for _, kind := range identityTypes {
		for _, id := range byType[kind] {
			h.add(v.readIdentity(id, isUsed))
		}
	}
	for _, id := range ids {
		if _, isPolicy := attachments[v.typeOf(id)]; isPolicy {
			v.attach(id, isUsed[id])
		}
	}
	v.joinGroups(byType)
	v.limitByUnchanged()
	for _, who := range h.identities {
		for _, s := range who.allows {
			if holders := h.holders[s.resource]; len(holders) == 0 || holders[len(holders)-1] != who {
				h.holders[s.resource] = append(holders, who)
			}
		}
	}
	return h
}

// actingAs lists the holders of a resource's statements, and the resource itself if it is an identity: a role that
// trusts it can be assumed with no statement.
func (h *holdings) actingAs(id string) []*identity {
	holders := h.holders[id]
	if self := h.byID[id]; self != nil && !slices.Contains(holders, self) {
		return append(slices.Clip(holders), self)
	}
	return holders
}

// bearingOn lists, sorted, the resources that make up the identities which have a resource's statements.
func (h *holdings) bearingOn(id string) []string {
	ids := []string{id}
	for _, who := range h.actingAs(id) {
		ids = append(append(ids, who.id), who.sources...)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (h *holdings) add(who *identity) {
	h.identities = append(h.identities, who)
	h.byID[who.id] = who
}

// readIdentity notes in isUsed the managed policies that it has, or has for a boundary.
func (v *view) readIdentity(id string, isUsed map[string]bool) *identity {
	who := &identity{id: id, kind: v.typeOf(id)}
	if who.kind != permissionSetType {
		who.arn = v.names.arn(id)
	}
	inline := reader{view: v, policy: &who.policy}
	v.eachProperty(id, []string{"Policies", "PolicyDocument"}, inline.document)
	v.eachProperty(id, []string{"InlinePolicy"}, inline.document)
	for _, property := range []string{"ManagedPolicyArns", "ManagedPolicies"} {
		v.eachListed(id, []string{property}, func(arn *cfn.Node, at place) {
			v.attachManaged(who, arn, at, isUsed)
		})
	}
	v.readBoundary(who, isUsed)
	return who
}

// eachListed visits the items of a property, unless all of the resource's properties are unknown.
func (v *view) eachListed(id string, keys []string, visit visitor) {
	v.eachProperty(id, keys, func(list *cfn.Node, at place) {
		if len(at.path) > len(keys) {
			v.eachItem(list, at, visit)
		}
	})
}

// attachManaged gives an identity the policy with an ARN.
func (v *view) attachManaged(who *identity, value *cfn.Node, at place, isUsed map[string]bool) {
	arn := v.names.text(asText(value))
	id, isHere := v.policyID(arn)
	switch {
	case isHere:
		isUsed[id] = true
		who.sources = append(who.sources, id)
		who.parts = append(who.parts, arn)
		v.readPolicy(id, at, &who.policy)
	case v.awsPolicy(arn) != nil:
		v.attachAWS(&who.policy, arn, at, nil)
	case !v.compares && mayBeAWSPolicy(value):
		if v.isWidest {
			v.attachAWS(&who.policy, administratorAccess, at, value.Symbols())
		}
	case v.compares || awsPolicyName(arn) != "":
		// It grants no more than it did if it was attached before. A policy newer than our table could grant anything.
		reader{view: v, policy: &who.policy}.unseen("policy", arn, at)
	default:
		who.parts = append(who.parts, arn)
		reader{view: v, policy: &who.elsewhere}.unseen("policy", arn, at)
	}
}

// unseen takes a policy or a group that cannot be read for one that may allow anything, and denies nothing.
func (r reader) unseen(noun, arn string, at place) {
	name := "the " + noun + " " + r.names.display(arn)
	supply := hint.Text("put the " + noun + " in this template")
	symbol := &cfn.Symbol{Key: name, Name: name, Hidden: true, Supply: supply}
	if r.isWidest {
		limits := r.policy.limits
		r.opaque(valueOf(symbol), at)
		r.policy.limits = limits
		r.policy.allows[len(r.policy.allows)-1].managed = r.names.display(arn)
	}
}

// policyID returns the logical ID of the managed policy that an ARN names.
func (v *view) policyID(arn string) (string, bool) {
	id := v.logicalID(managedPolicyType, arn[strings.LastIndex(arn, "/")+1:])
	return id, id != "" && awsPolicyName(arn) == ""
}

// readPolicy adds the statements of a resource that is a policy, under the guards of its attachment.
func (v *view) readPolicy(id string, attachment place, to *policy) {
	v.eachProperty(id, []string{"PolicyDocument"}, func(document *cfn.Node, at place) {
		reader{view: v, policy: to}.document(document, at.within(attachment))
	})
}

func (v *view) readBoundary(who *identity, isUsed map[string]bool) {
	value := v.property(who.id, "PermissionsBoundary").Pick(v.picks.decided)
	if who.kind == permissionSetType && value.Get("ManagedPolicyArn") != nil {
		value = value.Get("ManagedPolicyArn").Pick(v.picks.decided)
	}
	if value.IsAbsent() || value.Is(cfn.String) && value.Text == "" {
		return
	}
	at := place{resource: who.id, path: cfn.PathOf("Properties", "PermissionsBoundary")}
	v.each(value, at, func(option *cfn.Node, _ place) {
		if id, isHere := v.policyID(v.names.text(asText(option))); isHere {
			isUsed[id] = true
			who.sources = append(who.sources, id)
		}
	})
	who.boundary = &policy{}
	who.boundaryARN = v.names.text(asText(value))
	id, isHere := v.policyID(who.boundaryARN)
	switch {
	case value.IsChoice():
		v.withUnseenBoundary(who, unknowns{choices: []*cfn.Node{value}})
	case isHere:
		v.readPolicy(id, place{}, who.boundary)
		who.limits.add(who.boundary.limits)
		for _, s := range who.boundary.allows {
			who.limits.add(s.unknowns)
		}
	case v.awsPolicy(who.boundaryARN) != nil:
		v.attachAWS(who.boundary, who.boundaryARN, at, nil)
	case v.compares:
		who.boundary = nil // NewAccess asks whether it is the same one
	case value.Is(cfn.Unknown) && cfn.CouldEqual(value.TextParts(), ""):
		v.withUnseenBoundary(who, unknowns{symbols: append(value.Symbols(), UnseenBoundary)})
	default:
		v.withUnseenBoundary(who, unknowns{symbols: []*cfn.Symbol{UnseenBoundary}})
	}
}

// UnseenBoundary stands for what a permissions boundary allows, where that is not among the resources.
var UnseenBoundary = &cfn.Symbol{
	Key:    "permissions boundary",
	Name:   "a permissions boundary that is defined elsewhere",
	Supply: hint.Text("narrow the policy, or put the boundary in this template"),
	Hidden: true,
}

func (v *view) withUnseenBoundary(who *identity, cause unknowns) {
	who.limits.add(cause)
	if v.isWidest {
		who.boundary = nil
	}
}

// attach gives a policy to the identities that it names. One that others may hold gets an identity of its own.
func (v *view) attach(id string, isUsed bool) {
	guards, mayExist := v.existence(id)
	if !mayExist {
		return
	}
	h := v.held
	isHeldOutside := false
	for _, kind := range identityTypes {
		property := attachments[v.typeOf(id)][kind]
		if property == "" {
			continue
		}
		v.eachListed(id, []string{property}, func(name *cfn.Node, at place) {
			holder := v.logicalID(kind, v.names.text(asText(name)))
			at = at.under(guards)
			if holder == "" {
				isHeldOutside = true
				v.attachToNamesakes(id, kind, asText(name), at)
			}
			who := h.byID[holder]
			if who == nil {
				return
			}
			isUsed = true
			who.sources = append(who.sources, id)
			v.readPolicy(id, at, &who.policy)
			if v.typeOf(id) == managedPolicyType {
				who.parts = append(who.parts, v.names.arn(id))
			}
		})
	}
	if isHeldOutside || !isUsed {
		h.add(v.outsideHolder(id))
	}
}

// outsideHolder returns whoever holds a policy, and nothing else that the template shows.
func (v *view) outsideHolder(id string) *identity {
	who := &identity{id: id}
	v.readPolicy(id, place{}, &who.policy)
	if v.typeOf(id) == managedPolicyType {
		who.parts = append(who.parts, v.names.arn(id))
	}
	for kind, property := range attachments[v.typeOf(id)] {
		v.eachListed(id, []string{property}, func(name *cfn.Node, _ place) {
			start := "arn:aws:iam::" + v.names.account + ":" + arnForms[kind].kind
			who.parts = append(who.parts, start+v.names.text(asText(name)))
		})
	}
	slices.Sort(who.parts)
	return who
}

// joinGroups gives each user the policies of its groups.
func (v *view) joinGroups(byType map[string][]string) {
	find := func(id string) *identity { return v.held.byID[id] }
	for _, id := range byType[userType] {
		v.eachListed(id, []string{"Groups"}, func(group *cfn.Node, at place) { v.join(find(id), group, at, find) })
	}
	for _, id := range byType[additionType] {
		v.eachMember(id, func(name, group *cfn.Node, at place) {
			if user := find(v.logicalID(userType, v.names.text(asText(name)))); user != nil {
				v.join(user, group, at, find)
			}
		})
	}
}

// eachMember visits the names of each user and group that a UserToGroupAddition brings together.
func (v *view) eachMember(id string, visit func(user, group *cfn.Node, at place)) {
	guards, _ := v.existence(id)
	v.eachListed(id, []string{"GroupName"}, func(group *cfn.Node, ofGroup place) {
		v.eachListed(id, []string{"Users"}, func(user *cfn.Node, at place) {
			visit(user, group, at.within(ofGroup).under(guards))
		})
	})
}

// join gives a user the policies of the group with a name. find returns an identity by its logical ID.
func (v *view) join(user *identity, name *cfn.Node, at place, find func(id string) *identity) {
	user.sources = append(user.sources, at.resource)
	id := v.logicalID(groupType, v.names.text(asText(name)))
	if id == "" {
		to := &user.elsewhere
		if v.compares {
			to = &user.policy
		}
		reader{view: v, policy: to}.unseen("group", v.names.text(asText(name)), at)
		return
	}
	group := find(id)
	if group == nil {
		return
	}
	user.parts = slices.Concat(user.parts, group.parts, []string{group.arn})
	user.sources = slices.Concat(user.sources, group.sources, []string{group.id})
	user.elsewhere.allows = append(user.elsewhere.allows, group.elsewhere.allows...)
	user.limits.add(group.limits)
	for _, s := range group.statements() {
		shared := *s
		shared.unknowns.add(unknowns{choices: at.guards})
		shared.written += hashAt(nil, at)
		v.addTo(&user.policy, &shared, at.isOptional())
	}
}

// eachHeld visits each Allow statement of a resource, with each identity that has it.
func (v *view) eachHeld(id string, visit func(*identity, *statement)) {
	for _, who := range v.holdings().holders[id] {
		for _, s := range who.allows {
			if s.resource == id {
				visit(who, s)
			}
		}
	}
}
