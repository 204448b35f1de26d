package access

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam/catalog"
)

// subject is a resource that has a resource policy, in itself or in other resources that name it.
type subject struct {
	location
	// name is its logical ID or, outside the template, what it is called. holders are the resources with its policies.
	name    string
	holders []string
	// kind is its type, if it is in the template.
	kind string
}

// subjects are those of a template.
type subjects struct {
	all []*subject
	// byName also has each under its ARN.
	byName   map[string]*subject
	byHolder map[string][]*subject
	// ids holds, by ARN, the logical IDs of the resources with an arnForm.
	ids map[string]string
}

// subjectKeys are the properties by which a type that is only a policy names its subjects.
var subjectKeys = strings.Fields(`Bucket Queue Queues TopicArn Topics FunctionName LayerVersionArn EventBusName SecretId
	ResourceArn ResourceIdentifier ClusterArn WorkspaceArn RegistryName MrapName ObjectLambdaAccessPoint TableARN
	TableBucketARN VectorBucketArn VectorBucketName FileSystemId`)

// subjectTypes gives the type of the subject, for the policies that may name it by less than its ARN.
var subjectTypes = map[string]string{
	"AWS::S3::BucketPolicy":       "AWS::S3::Bucket",
	"AWS::SQS::QueuePolicy":       "AWS::SQS::Queue",
	"AWS::SQS::QueueInlinePolicy": "AWS::SQS::Queue",
	"AWS::Lambda::Permission":     "AWS::Lambda::Function",
	"AWS::Events::EventBusPolicy": "AWS::Events::EventBus",
}

func (s *Stack) protected() *subjects {
	if s.subjects != nil {
		return s.subjects
	}
	all := &subjects{byName: map[string]*subject{}, byHolder: map[string][]*subject{}, ids: map[string]string{}}
	s.subjects = all
	for _, resource := range s.template.Resources.Entries() {
		if _, hasForm := arnForms[s.typeOf(resource.Key)]; hasForm {
			all.ids[s.names.arn(resource.Key)] = resource.Key
		}
	}
	v := s.sharedView(reading{isWidest: true, compares: true})
	for _, resource := range s.template.Resources.Entries() {
		v.eachSubject(resource.Key, func(name string, _ place) {
			on := all.byName[name]
			if on == nil {
				on = s.newSubject(name)
				all.all = append(all.all, on)
				all.byName[name], all.byName[on.arns[0]] = on, on
			}
			if !slices.Contains(all.byHolder[resource.Key], on) {
				on.holders = append(on.holders, resource.Key)
				all.byHolder[resource.Key] = append(all.byHolder[resource.Key], on)
			}
		})
	}
	return all
}

func (s *Stack) newSubject(name string) *subject {
	if s.Has(name) {
		return &subject{location: s.locate(name), name: name, kind: s.typeOf(name)}
	}
	return &subject{location: location{arns: withParts(name)}, name: name}
}

// eachSubject visits the name of each resource that another's policy is on, with the guards under which it is.
func (v *view) eachSubject(id string, visit func(name string, at place)) {
	kind := v.typeOf(id)
	if _, hasPolicy := policyProperties[kind]; !hasPolicy {
		return
	}
	guards, mayExist := v.existence(id)
	if !mayExist {
		return
	}
	exists := place{}.under(guards)
	key := slices.IndexFunc(subjectKeys, func(key string) bool { return v.property(id, key) != nil })
	switch {
	case key >= 0 && (strings.HasSuffix(kind, "Policy") || strings.HasSuffix(kind, "Permission")):
		v.eachListed(id, subjectKeys[key:key+1], func(value *cfn.Node, at place) {
			visit(v.subjectName(kind, value), at.within(exists))
		})
	case kind == "AWS::Events::EventBusPolicy":
		visit(v.subjectName(kind, cfn.NewString("default", cfn.Pos{})), exists)
	default:
		visit(id, exists)
	}
}

func (v *view) subjectName(policyType string, value *cfn.Node) string {
	if id := v.referredTo(value); id != "" {
		return id
	}
	name := v.names.text(asText(value))
	if kind := subjectTypes[policyType]; kind != "" {
		name = v.arnOfName(kind, name)
	}
	return cmp.Or(v.protected().ids[name], name)
}

// isGated reports whether the policy of a subject has to allow even what an identity's own policies do.
func (on *subject) isGated() bool {
	return slices.Contains([]string{roleType, "AWS::KMS::Key", "AWS::KMS::ReplicaKey"}, on.kind)
}

// policiesOn returns those of a subject that some resources hold, as they bear on that subject alone.
func (v *view) policiesOn(on *subject, holders ...string) []*resourcePolicy {
	var policies []*resourcePolicy
	for _, id := range holders {
		v.eachSubject(id, func(name string, at place) {
			if name != on.name {
				return
			}
			for _, p := range v.resourcePolicies(id) {
				policies = append(policies, v.bearingOnSubject(p, on, at))
			}
		})
	}
	return policies
}

func (v *view) bearingOnSubject(p *resourcePolicy, on *subject, at place) *resourcePolicy {
	bearing := &resourcePolicy{kind: p.kind, scope: p.scope}
	if strings.Contains(policyProperties[p.kind].paths, " ") { // such as a table's and its stream's
		bearing.name = p.name
	}
	bearing.limits = p.limits
	for _, written := range p.statements() {
		s := v.withinSubject(written, on)
		if s == nil {
			continue
		}
		s.unknowns.add(unknowns{choices: at.guards})
		s.written += hashAt(nil, at)
		v.addTo(&bearing.policy, s, at.isOptional())
	}
	return bearing
}

// withinSubject returns a copy in which each way to name a subject without parts is *, so that they compare as equal.
// It is nil for a statement that names only other subjects.
func (v *view) withinSubject(s *statement, on *subject) *statement {
	if len(on.arns) > 1 || s.resources.negated {
		return new(*s)
	}
	namesIt := func(e entry) bool {
		return slices.ContainsFunc(slices.Concat(on.arns, on.aliases), asARN(e.text).Match)
	}
	namesAnother := func(e entry) bool { return v.protected().byName[e.text] != nil }
	switch entries := s.resources.entries; {
	case len(entries) == 1 && entries[0].text == "*":
	case slices.ContainsFunc(entries, namesIt):
		s = s.edited()
		s.resources.entries = entriesOf("*")
	case !slices.ContainsFunc(entries, func(e entry) bool { return !namesAnother(e) }):
		return nil
	}
	return new(*s)
}

// requests allows those that name a subject, or is nil where its ARN is only a guess.
func (on *subject) requests() *statement {
	service := catalog.ServiceOf(on.arns[0])
	if service == "" || service == "execute-api" || strings.HasSuffix(on.kind, "Policy") {
		return nil
	}
	return allow(everything, on.arns)
}
