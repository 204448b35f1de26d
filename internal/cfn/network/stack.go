package network

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// Template is a resolved stack.
type Template struct {
	// Resources maps logical IDs to resources.
	Resources *cfn.Node
	// IDPrefix starts the Resource of each Symbol that stands for a resource of this stack.
	IDPrefix string
	// IsPartial is set where a physical id may stand for a resource of the same template, as at a resource event.
	IsPartial bool
}

// Stack answers questions about one Template. It is safe for concurrent use.
type Stack struct {
	Template
	resources map[string]*cfn.Node
	types     map[string]string
	// groupNames holds the security groups by their GroupName.
	groupNames map[string]string
	// referrers holds, in the order written, the resources of a type that may refer to something.
	referrers map[referral][]string

	// These hold what is read with nothing decided.
	lists      memo[string, *prefixList]
	rules      memo[rulesKey, []rule]
	mostBlocks memo[reference, float64]
}

type referral struct {
	kind string
	to   reference
}

// reference is equal for values that name the same thing. It has a logical ID, or else the text of a name.
type reference struct{ id, name string }

// referringKeys lead, for each type, to the values by which it attaches itself to another resource.
var referringKeys = map[string][][]string{
	ingressType:      {{"GroupId"}, {"GroupName"}},
	listenerType:     {{"LoadBalancerArn"}},
	listenerRuleType: {{"ListenerArn"}},
	scalingGroupType: {{"TargetGroupARNs"}, {"LoadBalancerNames"}},
	serviceType:      {{"LoadBalancers", "TargetGroupArn"}},
	associationType:  {{"SubnetId"}},
	routeType:        {{"RouteTableId"}},
}

// NewStack indexes a Template.
func NewStack(template Template) *Stack {
	s := &Stack{
		Template: template, resources: template.Resources.ByKey(), types: map[string]string{},
		groupNames: map[string]string{}, referrers: map[referral][]string{},
	}
	r := s.undecided()
	for id, resource := range s.resources {
		if resource.Is(cfn.Unknown) {
			resource = resource.Symbolic.Written
		}
		s.types[id] = resource.Get("Type").Scalar()
	}
	for _, resource := range template.Resources.Entries() {
		if s.types[resource.Key] == groupType {
			for _, name := range r.get(r.properties(resource.Key), "GroupName") {
				s.groupNames[nameOf(name.Node)] = resource.Key
			}
		}
	}
	for _, resource := range template.Resources.Entries() {
		kind := s.types[resource.Key]
		for _, keys := range referringKeys[kind] {
			for _, named := range r.get(r.properties(resource.Key), keys...) {
				key := referral{kind, s.referenceIn(named)}
				if ids := s.referrers[key]; len(ids) == 0 || ids[len(ids)-1] != resource.Key {
					s.referrers[key] = append(ids, resource.Key)
				}
			}
		}
	}
	return s
}

// Has reports whether the stack has a resource with this logical ID.
func (s *Stack) Has(id string) bool { return s.resources[id] != nil }

func (s *Stack) referenceIn(v value) reference {
	if parts := v.TextParts(); len(parts) > 0 {
		if last := parts[len(parts)-1].Symbol; last != nil && last.Resource != "" {
			if id, isHere := strings.CutPrefix(last.Resource, s.IDPrefix); isHere && s.isOfNetwork(id) {
				return reference{id: id}
			}
		}
	}
	call := v.Node
	if v.Origin != nil && v.Origin.Resource != "" {
		call = v.Origin.Reference
	} else if v.IsResourceReference() {
		call = v.Symbolic.Written
	}
	if id := intrinsic.ReadTarget(call).Name; s.isOfNetwork(id) {
		return reference{id: id}
	}
	name := nameOf(v.Node)
	if id := s.groupNames[name]; id != "" && slices.ContainsFunc(groupNameKeys, v.isUnder) {
		return reference{id: id}
	}
	return reference{name: name}
}

// isOfNetwork leaves out such resources as a nested stack, whose attributes name many different things.
func (s *Stack) isOfNetwork(id string) bool {
	return slices.ContainsFunc([]string{"AWS::EC2::", "AWS::ElasticLoadBalancing", "AWS::AutoScaling::"},
		func(service string) bool { return strings.HasPrefix(s.types[id], service) })
}

var groupNameKeys = []string{"GroupName", "SecurityGroups", "SourceSecurityGroupName"}

// idIn returns the logical ID of the resource that a value names, if it is of the given type, or else "".
func (s *Stack) idIn(v value, kind string) string {
	if id := s.referenceIn(v).id; s.types[id] == kind {
		return id
	}
	return ""
}

func nameOf(node *cfn.Node) string {
	if node.Is(cfn.Unknown) {
		return node.Symbolic.Key()
	}
	return node.JSON()
}

// Finding is one way in from the internet.
type Finding struct {
	// Resource and Path lead to the value at fault.
	Resource string
	Path     cfn.Path
	// Text says who gets in, or by which way.
	Text string
	// Ports are those of the question that it opens, in order.
	Ports []int
	// IsWebGuess is set where HTTP is forwarded to a port that is not known, and is only supposed to be one of them.
	IsWebGuess bool

	when truth
}

// maxPicks is how many choices one question decides. Each can double the runs of a rule.
const maxPicks = 6

// decide answers a question under a path condition. name tells it from every other question.
func (s *Stack) decide(pc *symbolic.PathCondition, name string, ask func(reading) []Finding) []Finding {
	for picks := 0; ; picks++ {
		var certain, open []Finding
		rest := no
		for _, finding := range ask(reading{s, pc, picks == 0 && pc.IsTrivial()}) {
			if finding.when.isTrue() {
				certain = append(certain, finding)
			} else if finding.when.isOpen() {
				open = append(open, finding)
				rest = rest.or(finding.when)
			}
		}
		switch {
		case open == nil:
			return certain
		case certain == nil && rest.choice != nil && picks < maxPicks:
			rest.choice.Option(pc.Pick)
		case pc.Guess(rest.unknown(), name):
			return append(certain, open...)
		default:
			return certain
		}
	}
}
