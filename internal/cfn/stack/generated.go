package stack

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// symbolicAttribute returns the unknown for a Ref or Fn::GetAtt, with all that is known of its form.
func (r *resolver) symbolicAttribute(id, attribute string, written *cfn.Node) *cfn.Node {
	kind := r.resources.written[id].Get("Type").Scalar()
	described := r.inputs.Schemas.Lookup(kind)
	symbol := &cfn.Symbol{
		Key:     r.key(id + "." + attribute),
		Name:    id + "." + attribute,
		Pattern: generatedForms[kind+"."+attribute],
	}
	if attribute == "" {
		symbol.Name = "the id of " + id
		excludeDefaultGroups(symbol, kind)
	}
	parts := []cfn.Part{{Symbol: symbol}}
	if !isChosenByUser(kind, attribute) && (attribute == "" || endsInAny(attribute, generatedEndings)) {
		symbol.Class = cfn.Generated
		symbol.Resource = r.key(id)
		isIdentifier := described != nil && slices.Equal(described.Identifier, []string{attribute})
		symbol.Identifies = attribute == "" || isIdentifier
		symbol.MayBeShared = !isIdentifier && endsInAny(attribute, sharedEndings)
		parts = r.generatedParts(kind, attribute, symbol)
	}
	if slices.Contains(networkRanges, kind+"."+attribute) {
		symbol.Pattern = `[\d.]+/(1[6-9]|[23]\d)|[\da-f:]+/([3-9]|1[0-2])\d`
		symbol.Allows = isNetworkRange
	}
	if attribute != "" && described.Attribute(attribute).Kind() == schema.List {
		return unknownList(parts, written)
	}
	text := cfn.NewText(parts, written, written.Pos)
	isUntyped := attribute != "" && described.Attribute(attribute).Kind() == schema.Any
	text.Symbolic.MayBeList = isUntyped && isChosenByUser(kind, attribute) && !strings.HasPrefix(attribute, "Outputs.")
	return text
}

// generatedParts puts before the symbol the known start of an ARN, if the value is one.
func (r *resolver) generatedParts(kind, attribute string, symbol *cfn.Symbol) []cfn.Part {
	service := arnService(kind)
	switch {
	case attribute == "" && arnOfRef[kind] != "":
		symbol.Pattern = `[^:]+(:\d+)?`
		return r.withPseudoParameters("arn:${AWS::Partition}:"+arnOfRef[kind], symbol)
	case attribute == "Arn" && service == "iam":
		symbol.Pattern = `[^:]+`
		return r.withPseudoParameters("arn:${AWS::Partition}:iam::${AWS::AccountId}:", symbol)
	case attribute == "Arn" && service != "":
		return r.withPseudoParameters("arn:${AWS::Partition}:"+service+":", symbol)
	case strings.HasSuffix(strings.ToLower(attribute), "arn"):
		return generatedARN(symbol)
	default:
		return []cfn.Part{{Symbol: symbol}}
	}
}

// generatedForms limits, by type and attribute, the values that policies join with wildcards.
var generatedForms = map[string]string{
	"AWS::S3::Bucket.":      `[^:/]+`,
	"AWS::S3::Bucket.Arn":   `::[^:/]+`,
	"AWS::IAM::Role.RoleId": `AROA\w+`,
}

// networkRanges are attributes that EC2 may choose, and that are never wider than a /16.
var networkRanges = []string{
	"AWS::EC2::VPC.CidrBlock", "AWS::EC2::VPC.Ipv6CidrBlocks", "AWS::EC2::VPCCidrBlock.Ipv6CidrBlock",
	"AWS::EC2::Subnet.CidrBlock", "AWS::EC2::Subnet.Ipv6CidrBlocks",
}

func isNetworkRange(text string) bool {
	prefix, err := netip.ParsePrefix(text)
	return err == nil && prefix.Bits() >= 16
}

// excludeDefaultGroups notes that a group which the template creates is not one of AWS's own,
// whose names are reserved: "default" for subnets, and for parameters those with a dot.
func excludeDefaultGroups(name *cfn.Symbol, kind string) {
	switch {
	case strings.HasSuffix(kind, "ParameterGroup"):
		name.Pattern = `[^.]+`
	case strings.HasSuffix(kind, "SubnetGroup"):
		name.Allows = func(text string) bool { return !strings.EqualFold(text, "default") }
	}
}

// generatedEndings end the names of the attributes whose values AWS makes up.
var generatedEndings = []string{"arn", "id", "name", "url", "uri", "address", "endpoint", "ip", "identifier", "version"}

// sharedEndings end the names of those that tell of something other than the resource itself.
var sharedEndings = []string{"vpcid", "subnetid", "zoneid", "ownerid", "accountid", "ip", "ipaddress", "version"}

// endsInAny reports whether an attribute's name has one of the endings or its plural, in any case.
func endsInAny(attribute string, endings []string) bool {
	name := strings.ToLower(attribute)
	return slices.ContainsFunc(endings, func(ending string) bool {
		return strings.HasSuffix(name, ending) || strings.HasSuffix(strings.TrimSuffix(name, "s"), ending)
	})
}

// arnOfRef gives the start of the ARN for common types whose Ref is one. No schema says so.
var arnOfRef = map[string]string{
	"AWS::IAM::ManagedPolicy":                   "iam::${AWS::AccountId}:policy/",
	"AWS::Batch::JobDefinition":                 "batch:${AWS::Region}:${AWS::AccountId}:job-definition/",
	"AWS::SNS::Topic":                           "sns:${AWS::Region}:${AWS::AccountId}:",
	"AWS::SecretsManager::Secret":               "secretsmanager:${AWS::Region}:${AWS::AccountId}:secret:",
	"AWS::CertificateManager::Certificate":      "acm:${AWS::Region}:${AWS::AccountId}:certificate/",
	"AWS::StepFunctions::StateMachine":          "states:${AWS::Region}:${AWS::AccountId}:stateMachine:",
	"AWS::ElasticLoadBalancingV2::LoadBalancer": "elasticloadbalancing:${AWS::Region}:${AWS::AccountId}:loadbalancer/",
	"AWS::ElasticLoadBalancingV2::TargetGroup":  "elasticloadbalancing:${AWS::Region}:${AWS::AccountId}:targetgroup/",
}

// namedServices have the same name in their ARNs as in their resource types.
var namedServices = []string{
	"s3", "sqs", "sns", "iam", "kms", "lambda", "dynamodb", "logs", "kinesis", "ecr", "ecs", "events",
}

// arnService returns the service in a type's ARNs, where that is known to be the name in the type.
func arnService(kind string) string {
	service, _, _ := strings.Cut(strings.ToLower(strings.TrimPrefix(kind, "AWS::")), "::")
	if slices.Contains(namedServices, service) && !strings.HasPrefix(kind, "AWS::ECR::Public") {
		return service
	}
	return ""
}

func generatedARN(symbol *cfn.Symbol) []cfn.Part {
	symbol.Class = cfn.Generated
	return []cfn.Part{{Text: "arn:aws"}, {Symbol: symbol}}
}
