package access

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// Party is someone who may be given access.
type Party struct {
	// Name is the logical ID of an identity, or else an ARN or a principal as a policy has it.
	Name string
	Kind PartyKind
	// ID is the logical ID of the identity or, for a Holder, of the policy. It is empty for an outsider.
	ID string
}

// PartyKind says what a Party is.
type PartyKind string

// The kinds of Party. The first three may be in the template or outside it.
const (
	Role          PartyKind = "role"
	User          PartyKind = "user"
	Group         PartyKind = "group"
	PermissionSet PartyKind = "permission set"
	// Holder is whoever is given a policy that the template attaches to no one.
	Holder  PartyKind = "holder"
	Account PartyKind = "account"
	// OwnAccount is each identity of the stack's account whose own policies allow the request too.
	OwnAccount PartyKind = "own account"
	Service    PartyKind = "service"
	Federated  PartyKind = "federated"
	// Principal is any other that a policy names, such as an unknown value.
	Principal PartyKind = "principal"
	// Public is anyone at all, and Conditional anyone who meets a condition that a stranger cannot.
	Public      PartyKind = "public"
	Conditional PartyKind = "conditional"
)

var partyKinds = map[string]PartyKind{
	roleType: Role, userType: User, groupType: Group, permissionSetType: PermissionSet,
}

func (v *view) partyOf(who *identity) Party {
	switch {
	case who.kind != "":
		return Party{Name: who.id, Kind: partyKinds[who.kind], ID: who.id}
	case who.arn == "":
		return Party{Name: "whoever is given " + who.id, Kind: Holder, ID: who.id}
	default:
		return v.partyNamed(entry{kind: awsKind, text: who.arn})
	}
}

// partyNamed returns the Party of one principal other than *.
func (v *view) partyNamed(principal entry) Party {
	if id := v.identityNamed(principal.text); id != "" {
		return Party{Name: id, Kind: partyKinds[v.typeOf(id)], ID: id}
	}
	party := Party{Name: v.names.display(principal.text), Kind: Principal}
	switch form := iamType.FindString(principal.text); {
	case principal.kind == serviceKind:
		party.Kind = Service
	case principal.kind == federatedKind:
		party.Kind = Federated
	case v.accountNamed(principal) == v.names.account:
		party = Party{Name: v.names.display(v.names.account), Kind: OwnAccount}
	case principal.kind == canonicalKind, v.accountNamed(principal) != "":
		party.Kind = Account
	case strings.HasSuffix(form, ":role/"):
		party.Kind = Role
	case strings.HasSuffix(form, ":user/"):
		party.Kind = User
	case strings.HasSuffix(form, ":group/"):
		party.Kind = Group
	}
	return party
}

// accountNamed returns the account that a principal stands for as a whole, or "".
func (v *view) accountNamed(principal entry) string {
	account := accountIn.FindStringSubmatch(principal.text)
	if account == nil || principal.kind != awsKind {
		return ""
	}
	standIn := v.names.shown[principal.text]
	isID := account[1] == principal.text && (standIn == nil || standIn.symbol.Class == cfn.Digits)
	if isID || account[1] == v.names.account && standIn != nil || strings.HasSuffix(principal.text, ":root") {
		return account[1]
	}
	return ""
}

// identityNamed returns the logical ID of the role or the user with an ARN, or "".
func (v *view) identityNamed(arn string) string {
	for _, kind := range []string{roleType, userType} {
		id := v.logicalID(kind, arn[strings.LastIndex(arn, "/")+1:])
		if id != "" && v.names.arn(id) == arn {
			return id
		}
	}
	return ""
}

// roster lists the identities outside the template to which it gives a policy or a group.
type roster struct {
	arns []string
	// givers holds, by ARN, the resources that name the identity, and names those that name any.
	givers map[string][]string
	names  map[string]bool
	// holders lists, by logical ID, the identities that have a resource's statements.
	holders map[string][]string
}

func (s *Stack) outside() *roster {
	if s.roster != nil {
		return s.roster
	}
	r := &roster{givers: map[string][]string{}, names: map[string]bool{}, holders: map[string][]string{}}
	s.roster = r
	v := s.sharedView(reading{isWidest: true, compares: true})
	for _, resource := range s.template.Resources.Entries() {
		v.eachOutsider(resource.Key, func(arn string, _ *cfn.Node, _ place) {
			if r.givers[arn] == nil {
				r.arns = append(r.arns, arn)
			}
			r.givers[arn] = appendNew(r.givers[arn], resource.Key)
			r.names[resource.Key] = true
		})
	}
	for _, arn := range r.arns {
		for _, allow := range v.outsideIdentity(arn).allows {
			r.holders[allow.resource] = appendNew(r.holders[allow.resource], arn)
		}
	}
	return r
}

func appendNew(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

// eachOutsider visits the identities outside the template that a resource names. group is nil if it is a policy.
func (v *view) eachOutsider(id string, visit func(arn string, group *cfn.Node, at place)) {
	guards, mayExist := v.existence(id)
	if !mayExist {
		return
	}
	named := func(kind string, name, group *cfn.Node, at place) {
		text := v.names.text(asText(name))
		if v.logicalID(kind, text) == "" {
			visit("arn:aws:iam::"+v.names.account+":"+arnForms[kind].kind+text, group, at)
		}
	}
	if v.typeOf(id) == additionType {
		v.eachMember(id, func(user, group *cfn.Node, at place) { named(userType, user, group, at) })
	}
	for _, kind := range identityTypes {
		if property := attachments[v.typeOf(id)][kind]; property != "" {
			v.eachListed(id, []string{property}, func(name *cfn.Node, at place) {
				named(kind, name, nil, at.under(guards))
			})
		}
	}
}

// outsideIdentity returns all that the template gives to an identity outside it, which may be nothing.
func (v *view) outsideIdentity(arn string) *identity {
	who := &identity{id: arn, arn: arn}
	for _, id := range v.outside().givers[arn] {
		v.eachOutsider(id, func(named string, group *cfn.Node, at place) {
			switch {
			case named != arn:
			case group != nil:
				v.join(who, group, at, v.identityOf)
			default:
				v.readPolicy(id, at, &who.policy)
			}
		})
	}
	return who
}

// identityOf returns one of the template's, whatever the view's scope, or nil.
func (v *view) identityOf(id string) *identity {
	if v.picks == nil {
		return v.sharedView(v.reading).holdings().byID[id]
	}
	whole := v.sharedView(reading{isWidest: true, compares: v.compares}).holdings().byID[id]
	if whole == nil {
		return nil
	}
	part := v.newView(v.reading, v.picks)
	part.scope = slices.Compact(slices.Sorted(slices.Values(append([]string{id}, whole.sources...))))
	return part.holdings().byID[id]
}

// parties returns each identity of the template, each outside it that it names, and the holders of other policies.
func (v *view) parties() []*identity {
	isNamedElsewhere := func(who *identity) bool { return v.outside().names[who.id] }
	all := slices.DeleteFunc(slices.Clone(v.holdings().identities), isNamedElsewhere)
	for _, arn := range v.outside().arns {
		all = append(all, v.outsideIdentity(arn))
	}
	return all
}
