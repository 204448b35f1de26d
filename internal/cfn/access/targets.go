package access

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/iam/catalog"
)

// target is a resource that an identity may be able to act on, with what conditions can ask about it.
type target struct {
	// arns are patterns, of which a request may name any. With none, the target is any resource at all that the
	// action applies to, such as one that only a wildcard can name.
	arns []string
	// id is its logical ID, if it is in the template.
	id string
	// context holds, by keys in lower case, the values that the request may have.
	context map[string][]string
}

// anyResource is one that no policy has in mind.
var anyResource = target{}

// can returns the proof that an identity can do something to a target, or nil. It prefers one that is certain.
func (v *view) can(who *identity, action string, on target) *proof {
	var first *proof
	for _, s := range who.allows {
		found := v.canBy(who, s, action, on)
		if found != nil && found.own.isEmpty() {
			return found
		}
		if first == nil {
			first = found
		}
	}
	return first
}

// canBy is can by one statement.
func (v *view) canBy(who *identity, s *statement, action string, on target) *proof {
	if !s.names(action) {
		return nil
	}
	found := v.canByNames(who, s, action, on)
	if found != nil || !v.isWidest || on.id != who.id {
		return found
	}
	// An identity whose name is not known may turn out to be one that its own statement names.
	loose, symbols := v.withAnyOwnName(s, on)
	if symbols == nil {
		return nil
	}
	if found = v.canByNames(who, s, action, loose); found != nil {
		found.own.add(unknowns{symbols: symbols})
	}
	return found
}

// withAnyOwnName puts a wildcard for each unknown in the name and the path of a target, unless a statement has it too.
func (v *view) withAnyOwnName(s *statement, on target) (loose target, symbols []*cfn.Symbol) {
	loose = on
	loose.arns, symbols = v.names.variants(on.arns...)
	given := slices.Concat(optionsOf(v.property(on.id, arnForms[v.typeOf(on.id)].name)),
		optionsOf(v.property(on.id, "Path")))
	for _, value := range given {
		for _, digits := range v.names.standInsOf(v.names.text(value)) {
			symbol := v.names.shown[digits].symbol
			hasIt := func(resource entry) bool { return strings.Contains(resource.text, digits) }
			if strings.HasPrefix(symbol.Name, "AWS::") || symbol.Class == cfn.Generated ||
				slices.ContainsFunc(s.resources.entries, hasIt) {
				continue
			}
			symbols = append(symbols, symbol)
			for i, arn := range loose.arns {
				loose.arns[i] = strings.ReplaceAll(arn, digits, "*")
			}
		}
	}
	return loose, symbols
}

// canByNames takes each unknown in the target for a name of its own.
func (v *view) canByNames(who *identity, s *statement, action string, on target) *proof {
	held := v.asHeld(s)
	arns := v.candidates(held, action, on)
	if arns == nil {
		return nil
	}
	allowed := v.heldWith(who, held)
	conditions, ofTags := v.circumstances(who, held, action, on)
	limits := who.limits
	limits.add(ofTags)
	probe := allow([]string{action}, arns, conditions...)
	probe.hasVariables = true // for the asterisk of an action that takes no resource
	if request := plainRequest(action, arns[0]); on.arns == nil && probe.conditions == nil {
		// Most statements need no search.
		if isAllowed, _ := allowed.Decide(request); isAllowed {
			v.bringHome(request, allowed, nil)
			return v.proofOf(held, limits, answer{Answer: iam.Yes, request: request})
		}
	}
	said := v.cached(fmt.Sprint(action, arns, probe.conditions), allowed, func() answer {
		return v.ask(append(allowed, policyOf(probe)), nil)
	})
	return v.proofOf(held, limits, said)
}

// cached asks a question about some statements only once. Many identities have the same managed policy, and many
// runs the same statements.
func (s *Stack) cached(question string, about iam.Permissions, ask func() answer) answer {
	key := []byte(question)
	for _, policy := range about {
		for _, each := range policy.Statements {
			key = fmt.Appendf(key, " %p", each)
		}
		key = append(key, ';')
	}
	said, isKnown := s.answers[string(key)]
	if !isKnown {
		said = ask()
		said.asked = about
		s.answers[string(key)] = said
	}
	return said
}

// plainRequest returns one with no context for an ARN that anyOf gave.
func plainRequest(action, arn string) *iam.Request {
	arn = strings.Replace(arn, ":*:", ":us-east-1:", 1)
	return &iam.Request{Action: action, Resource: strings.Replace(arn, string(catalog.NoResource), "*", 1)}
}

// heldWith returns what one Allow comes to under the Deny statements and the boundary of an identity.
func (v *view) heldWith(who *identity, allow *statement) iam.Permissions {
	allowed := iam.Permissions{policyOf(append([]*statement{allow}, v.allAsHeld(who.denies)...)...)}
	if who.boundary != nil {
		allowed = append(allowed, policyOf(v.allAsHeld(who.boundary.statements())...))
	}
	return allowed
}

var policyVariable = regexp.MustCompile(`\$\{\s*([a-zA-Z][^},]*?)\s*(,[^}]*)?\}`)

// asHeld fills in the policy variables, which describe the holder and so are not the holder's to choose.
func (v *view) asHeld(s *statement) *statement {
	known := s.remembered()
	if known.asHeld == nil {
		hasVariables := false
		held := s.rewritten(func(text string) string {
			if !s.hasVariables || !strings.Contains(text, "${") {
				return text
			}
			hasVariables = true
			return policyVariable.ReplaceAllStringFunc(text, func(variable string) string {
				return v.variable(policyVariable.FindStringSubmatch(variable)[1])
			})
		})
		known.asHeld = s
		if hasVariables {
			known.asHeld = held
			held.remembered().asHeld = held
		}
	}
	// Statements that share a text share what is remembered of it, but each has its own place.
	held := *known.asHeld
	held.place, held.unknowns, held.managed = s.place, s.unknowns, s.managed
	return &held
}

func (v *view) allAsHeld(statements []*statement) []*statement {
	held := make([]*statement, len(statements))
	for i, s := range statements {
		held[i] = v.asHeld(s)
	}
	return held
}

func (v *view) variable(key string) string {
	key = strings.ToLower(key)
	if key == "aws:principalaccount" || key == "aws:resourceaccount" {
		return v.names.account
	}
	return v.names.named(key)
}

// candidates returns the ARNs of a target that a statement covers.
func (v *view) candidates(s *statement, action string, on target) []string {
	arns := on.arns
	if arns == nil {
		arns = anyOf(action)
	}
	accounts := []string{v.names.account}
	// An account in a policy may well be the stack's, if that is not known.
	if on.arns == nil || v.names.unknownAccount != nil {
		for _, resource := range s.resources.entries {
			if account := accountIn.FindStringSubmatch(resource.text); account != nil {
				accounts = append(accounts, account[1])
			}
		}
	}
	var candidates []string
	for _, arn := range arns {
		if !isOfType(arn, action) {
			continue
		}
		for _, account := range slices.Compact(accounts) {
			candidate := strings.Replace(arn, ":"+ownAccount+":", ":"+account+":", 1)
			candidate = strings.Replace(candidate, ":"+v.names.account+":", ":"+account+":", 1)
			if s.mayCover(candidate) {
				candidates = append(candidates, candidate)
			}
		}
	}
	return candidates
}

// isOfType is false for the ARN of an identity or a policy, and an action on another of those types.
func isOfType(arn, action string) bool {
	kind := iamType.FindString(arn)
	if kind == "" || !strings.HasPrefix(action, "iam:") {
		return true
	}
	kind = kind[strings.LastIndex(kind, ":"):]
	return slices.ContainsFunc(anyOf(action), func(form string) bool { return strings.Contains(form, kind) })
}

var iamType = regexp.MustCompile(`^arn:aws:iam::[^:]*:[a-z]+/`)

// mayCover is false only if the statement covers nothing that a pattern matches.
func (s *statement) mayCover(arn string) bool {
	if _, isCovered := s.resourceFor(arn); isCovered || !strings.ContainsAny(arn, "*?") {
		return isCovered
	}
	// Only a wildcard matches anyName.
	hasWildcard := func(e entry) bool { return strings.ContainsAny(e.text, "*?") }
	return !strings.Contains(arn, anyName) || s.resources.negated ||
		slices.ContainsFunc(s.resources.entries, hasWildcard)
}

const ownAccount = "${Account}"

var (
	placeholder   = regexp.MustCompile(`\$\{[^}]*\}`)
	fixedSegments = map[string]string{"${Partition}": "aws", "${Region}": "*", ownAccount: ownAccount}
)

// anyOf returns ARNs of the types that an action applies to, which only a wildcard for the whole name matches.
func anyOf(action string) []string {
	arns, isKnown := anyResources.Load(action)
	if !isKnown {
		arns = anyInCatalog(action)
		anyResources.Store(action, arns)
	}
	return arns.([]string)
}

var anyResources sync.Map

func anyInCatalog(action string) []string {
	prefix, _, _ := strings.Cut(strings.ToLower(action), ":")
	var forms []catalog.Form
	if service := catalog.Lookup(prefix); service != nil {
		isIt := func(listed catalog.Action) bool { return strings.EqualFold(listed.Name, action) }
		if at := slices.IndexFunc(service.Actions(), isIt); at >= 0 {
			forms = service.Actions()[at].Resources
		}
	}
	if forms == nil {
		return []string{string(catalog.NoResource), "arn:aws:" + prefix + ":*:" + ownAccount + ":" + anyName}
	}
	var arns []string
	for _, each := range forms {
		form := string(each)
		if strings.Contains(form, ":accesspoint/") && prefix == "s3" {
			continue // it leads only to a bucket that allows it
		}
		arn := placeholder.ReplaceAllStringFunc(form, func(name string) string {
			return cmp.Or(fixedSegments[name], anyName)
		})
		arns = append(arns, arn)
		if strings.Contains(form, ":instance/") { // it makes the plainest example
			arns = slices.Insert(arns[:len(arns)-1], 0, arn)
		}
		if strings.HasSuffix(form, "WithPath}") {
			arns = append(arns, arn+"/"+anyName)
		}
	}
	return arns
}

// circumstances returns conditions that hold the keys which describe a target to what is true of it.
// Every other key is free, since a request can be made from some Region, at some time, and so on.
// It also returns the unknowns of the target's tags, which the widest view leaves free too.
func (v *view) circumstances(who *identity, s *statement, action string, on target) ([]condition, unknowns) {
	statements := append([]*statement{s}, who.denies...)
	if who.boundary != nil {
		statements = append(statements, who.boundary.statements()...)
	}
	var conditions []condition
	var ofTags unknowns
	for _, c := range conditionsOf(statements) {
		key := c.lowerKey()
		values, isGiven := on.context[key]
		switch {
		case isGiven && values == nil:
		case isGiven:
			conditions = append(conditions, when("StringEquals", c.key, values...))
		case isTagKey(key) && v.canTag(who, action, on):
		case isTagKey(key):
			tag, open := v.tagOf(on.id, c.key)
			ofTags.add(open)
			if open.isEmpty() || !v.isWidest {
				conditions = append(conditions, tag)
			}
		case key == "iam:passedtoservice", key == "iam:associatedresourcearn":
			conditions = append(conditions, when("StringEquals", c.key, anyName))
		case describingKey.MatchString(key):
			conditions = append(conditions, when("ForAllValues:StringEquals", c.key, anyName))
		}
	}
	return conditions, ofTags
}

// describingKey matches the keys, apart from tags, that single out some resources if they are there at all.
var describingKey = regexp.MustCompile(`^(iam:permissionsboundary|s3:dataaccesspointarn)$|:secretid$|` +
	`^kms:(resourcealiases$|requestalias$|encryptioncontext:)`)

func isTagKey(key string) bool {
	return strings.Contains(key, ":resourcetag/") || strings.Contains(key, ":existingobjecttag/")
}

// tagOf returns the condition that holds of one tag of a resource, and the unknowns on which the tag depends.
func (v *view) tagOf(id, key string) (holds condition, open unknowns) {
	_, name, _ := strings.Cut(key, "/")
	holds = when("StringEqualsIfExists", key, anyName)
	v.eachListed(id, []string{"Tags"}, func(tag *cfn.Node, at place) {
		if !strings.EqualFold(tag.Get("Key").Scalar(), name) {
			return
		}
		v.each(tag.Get("Value"), at, func(value *cfn.Node, at place) {
			open.add(unknowns{at.guards, value.Symbols()})
			if !at.isOptional() {
				holds = when("StringEquals", key, v.names.text(value))
			}
		})
	})
	return holds, open
}

// canTag reports whether an identity can give a target whatever tags a condition wants.
func (v *view) canTag(who *identity, action string, on target) bool {
	service, name, _ := strings.Cut(action, ":")
	tagging := service + ":TagResource"
	switch {
	case service == "ec2", service == "ec2-instance-connect", service == "ssm":
		tagging = "ec2:CreateTags"
	case service == "iam" && strings.Contains(name, "Role"), action == assumeRole:
		tagging = "iam:TagRole"
	case service == "iam" && strings.Contains(name, "PolicyVersion"):
		tagging = "iam:TagPolicy"
	case service == "iam":
		tagging = "iam:TagUser"
	}
	isTagging := slices.Contains([]string{"iam:TagRole", "iam:TagPolicy", "iam:TagUser"}, action)
	if isTagging || tagging == action {
		return false
	}
	return v.can(who, tagging, target{arns: on.arns, id: on.id}) != nil
}
