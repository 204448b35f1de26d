package sam

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// addPolicies sorts the entries of Policies into managed and inline policies.
func (r *role) addPolicies(s *settings) {
	for i, entry := range listed(s.receivedList(s.nonEmpty("Policies"))) {
		var isInline, isManaged, isUnreadable bool
		eachBranch(entry, func(policy *cfn.Node) *cfn.Node {
			switch {
			case isLeftToMacro(policy) && intrinsic.IsCall(policy),
				policy.Is(cfn.List), policy.Is(cfn.Null), policy.Is(cfn.Unknown):
				isUnreadable = true
			case isMapping(policy):
				isInline = true
			default:
				isManaged = true
			}
			return policy
		})
		switch {
		case s.err != nil:
			return
		case isUnreadable || isInline && isManaged:
			s.skip("Policies", entry.Pos, roleType)
		case isInline:
			name := s.id + "RolePolicy" + strconv.Itoa(i)
			r.inline = append(r.inline, eachBranch(entry, func(policy *cfn.Node) *cfn.Node {
				return build(inlinePolicy(name, s.policyDocument(policy)), policy.Pos)
			}))
		default:
			r.attach(eachBranch(entry, s.managedPolicy))
		}
	}
}

// policyDocument returns a document as it is, and fills in a policy template.
func (s *settings) policyDocument(policy *cfn.Node) *cfn.Node {
	if policy.Get("Statement") != nil {
		return policy
	}
	if len(policy.Fields) != 1 {
		return unknown("a policy of "+s.name+" that has no Statement", policy.Pos, policy)
	}
	name := policy.Fields[0].Key
	arguments := policy.Fields[0].Value
	parameters, definition := policyTemplate(name)
	if definition == nil || !isMapping(arguments) {
		return unknown("the policy template "+name, policy.Pos, policy)
	}
	for _, parameter := range parameters {
		if arguments.Get(parameter) == nil {
			s.refuseAt(policy.Pos, "uses the policy template %s without its parameter %s", name, parameter)
			return unknown("the policy template "+name, policy.Pos, policy)
		}
	}
	var fill func(string, *cfn.Node) *cfn.Node
	fill = func(_ string, value *cfn.Node) *cfn.Node {
		parameter := intrinsic.RefName(value)
		if slices.Contains(parameters, parameter) {
			return arguments.Get(parameter)
		}
		return value.Rebuild(fill)
	}
	filled := fill("", definition.At(policy.Pos))
	s.countNodes(filled)
	return filled
}

// managedPolicy turns the name of one of AWS's policies into its ARN, and leaves anything else.
func (s *settings) managedPolicy(written *cfn.Node) *cfn.Node {
	isName := func(value *cfn.Node) bool {
		isARNOrReference := strings.HasPrefix(value.Scalar(), "arn:") || strings.Contains(value.Scalar(), "{{")
		return value.Is(cfn.String) && !value.Secret && !isARNOrReference
	}
	value := s.received(written)
	switch {
	case isName(value):
		return s.namedPolicy(value.Text, written.Pos)
	case value.WillBe(cfn.List):
		return written // so that a finding names the parameter to supply
	case value.IsChoice() && slices.ContainsFunc(value.Symbolic.Options, isName), s.mayBecomeList(written):
		return unknown("a managed policy of "+s.name, written.Pos, written)
	default:
		return written
	}
}

// namedPolicy returns the ARN for a name. SAM asks IAM about one that is not in its table,
// so the path of such a policy is unknown.
func (x *expander) namedPolicy(name string, pos cfn.Pos) *cfn.Node {
	path, isListed := managedPolicyPaths()[name]
	if isListed {
		return x.awsPolicy(path+name, pos)
	}
	symbol := &cfn.Symbol{
		Key:    "path of " + name,
		Name:   "the path of managed policy " + name,
		Supply: hint.Text("give its ARN"),
	}
	rest := cfn.NewText([]cfn.Part{{Symbol: symbol}, {Text: name}}, nil, pos)
	return build(object{"Fn::Join": list{"", list{x.awsPolicy("", pos), rest}}}, pos)
}

// awsPolicy returns the ARN of the policy that AWS manages under a path and name.
func (x *expander) awsPolicy(path string, pos cfn.Pos) *cfn.Node {
	return build(sub("arn:"+x.partition+":iam::aws:policy/"+path, nil), pos)
}

func (x *expander) servicePolicy(name string, pos cfn.Pos) *cfn.Node {
	return x.awsPolicy("service-role/"+name, pos)
}

// tracingPolicy returns the policy for X-Ray, whose name differs outside the commercial partition.
func (x *expander) tracingPolicy(pos cfn.Pos) *cfn.Node {
	commercial := x.awsPolicy("AWSXrayWriteOnlyAccess", pos)
	other := x.awsPolicy("AWSXRayDaemonWriteAccess", pos)
	switch x.partition {
	case "aws":
		return commercial
	case anyPartition:
		return byPartition(x.resolve(commercial), x.resolve(other))
	default:
		return other
	}
}
