package access

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/iam/catalog"
	"github.com/cfngate/cfngate/internal/cfn/iam/glob"
)

// policyProperty says where a type keeps the policy that admits others to it.
type policyProperty struct {
	// paths are dotted, and separated by spaces.
	paths string
	// services are the prefixes of the actions that the resource takes. With none, any action counts.
	services string
}

var policyProperties = map[string]policyProperty{
	"AWS::AIOps::InvestigationGroup":             {paths: "InvestigationGroupPolicy"},
	"AWS::APIPortal::ProductSharingPolicy":       {paths: "PolicyDocument"},
	"AWS::APS::ResourcePolicy":                   {"PolicyDocument", "aps"},
	"AWS::ApiGateway::DomainNameV2":              {"Policy", "execute-api"},
	"AWS::ApiGateway::RestApi":                   {"Policy Body.x-amazon-apigateway-policy", "execute-api"},
	"AWS::Backup::BackupAccessPoint":             {paths: "AccessPointPolicy"},
	"AWS::Backup::BackupVault":                   {"AccessPolicy", "backup"},
	"AWS::Backup::LogicallyAirGappedBackupVault": {"AccessPolicy", "backup"},
	"AWS::Bedrock::KnowledgeBasePolicy":          {paths: "PolicyDocument"},
	"AWS::Bedrock::ResourcePolicy":               {paths: "PolicyDocument"},
	"AWS::BedrockAgentCore::ResourcePolicy":      {paths: "Policy"},
	"AWS::CloudTrail::ResourcePolicy":            {"ResourcePolicy", "cloudtrail cloudtrail-data"},
	"AWS::CodeArtifact::Domain":                  {"PermissionsPolicyDocument", "codeartifact"},
	"AWS::CodeArtifact::Repository":              {"PermissionsPolicyDocument", "codeartifact"},
	"AWS::Comprehend::DocumentClassifier":        {"ModelPolicy", "comprehend"},
	"AWS::Comprehend::EntityRecognizer":          {"ModelPolicy", "comprehend"},
	"AWS::DSQL::Cluster":                         {"PolicyDocument", "dsql"},
	"AWS::DynamoDB::GlobalTable": {
		"Replicas.ResourcePolicy.PolicyDocument Replicas.ReplicaStreamSpecification.ResourcePolicy.PolicyDocument",
		"dynamodb",
	},
	"AWS::DynamoDB::Table": {
		"ResourcePolicy.PolicyDocument StreamSpecification.ResourcePolicy.PolicyDocument", "dynamodb",
	},
	"AWS::ECR::PublicPremiumRepository":         {paths: "RepositoryPolicyText"},
	"AWS::ECR::PublicRepository":                {paths: "RepositoryPolicyText"},
	"AWS::ECR::RegistryPolicy":                  {"PolicyText", "ecr"},
	"AWS::ECR::Repository":                      {"RepositoryPolicyText", "ecr"},
	"AWS::ECR::RepositoryCreationTemplate":      {"RepositoryPolicy", "ecr"},
	"AWS::EFS::FileSystem":                      {"FileSystemPolicy", "elasticfilesystem"},
	"AWS::Elasticsearch::Domain":                {"AccessPolicies", "es"},
	"AWS::EventSchemas::RegistryPolicy":         {"Policy", "schemas"},
	"AWS::Events::EventBus":                     {"Policy", "events"},
	"AWS::Events::EventBusPolicy":               {services: "events"},
	"AWS::EventsV2::ResourcePolicy":             {paths: "PolicyDocument"},
	"AWS::FSx::S3AccessPointAttachment":         {"S3AccessPoint.Policy", "s3"},
	roleType:                                    {"AssumeRolePolicyDocument", "sts"},
	"AWS::KMS::Key":                             {"KeyPolicy", "kms"},
	"AWS::KMS::ReplicaKey":                      {"KeyPolicy", "kms"},
	"AWS::Kinesis::ResourcePolicy":              {"ResourcePolicy", "kinesis"},
	"AWS::Lambda::LayerVersionPermission":       {services: "lambda"},
	"AWS::Lambda::Permission":                   {services: "lambda"},
	"AWS::Lambda::ResourcePolicy":               {"PolicyDocument", "lambda"},
	"AWS::Lex::ResourcePolicy":                  {"Policy", "lex"},
	"AWS::Logs::DeliveryDestination":            {"DeliveryDestinationPolicy.DeliveryDestinationPolicy", "logs"},
	"AWS::Logs::Destination":                    {"DestinationPolicy", "logs"},
	"AWS::Logs::LogGroup":                       {"ResourcePolicyDocument", "logs"},
	"AWS::Logs::ResourcePolicy":                 {"PolicyDocument", "logs"},
	"AWS::MSK::ClusterPolicy":                   {"Policy", "kafka kafka-cluster"},
	"AWS::MediaPackageV2::ChannelPolicy":        {"Policy", "mediapackagev2"},
	"AWS::MediaPackageV2::OriginEndpointPolicy": {"Policy", "mediapackagev2"},
	"AWS::MediaStore::Container":                {"Policy", "mediastore"},
	"AWS::MediaTailor::ChannelPolicy":           {"Policy", "mediatailor"},
	"AWS::OSIS::Pipeline":                       {"ResourcePolicy.Policy", "osis"},
	"AWS::Oam::Sink":                            {"Policy", "oam"},
	"AWS::Omics::SequenceStore":                 {"S3AccessPolicy", "s3"},
	"AWS::OpenSearchService::Domain":            {"AccessPolicies", "es"},
	"AWS::PaymentCryptography::Key":             {"Policy", "payment-cryptography"},
	"AWS::Redshift::Cluster":                    {paths: "NamespaceResourcePolicy"},
	"AWS::RedshiftServerless::Namespace":        {paths: "NamespaceResourcePolicy"},
	"AWS::S3::AccessPoint":                      {"Policy", "s3"},
	"AWS::S3::BucketPolicy":                     {"PolicyDocument", "s3"},
	"AWS::S3::MultiRegionAccessPointPolicy":     {"Policy", "s3"},
	"AWS::S3Express::AccessPoint":               {"Policy", "s3express s3"},
	"AWS::S3Express::BucketPolicy":              {"PolicyDocument", "s3express s3"},
	"AWS::S3Files::FileSystemPolicy":            {paths: "Policy"},
	"AWS::S3ObjectLambda::AccessPointPolicy":    {"PolicyDocument", "s3-object-lambda"},
	"AWS::S3Outposts::AccessPoint":              {"Policy", "s3-outposts"},
	"AWS::S3Outposts::BucketPolicy":             {"PolicyDocument", "s3-outposts"},
	"AWS::S3Tables::TableBucketPolicy":          {"ResourcePolicy", "s3tables"},
	"AWS::S3Tables::TablePolicy":                {"ResourcePolicy", "s3tables"},
	"AWS::S3Vectors::VectorBucketPolicy":        {"Policy", "s3vectors"},
	"AWS::SMSVOICE::ResourcePolicy":             {"PolicyDocument", "sms-voice"},
	"AWS::SNS::TopicInlinePolicy":               {"PolicyDocument", "sns"},
	"AWS::SNS::TopicPolicy":                     {"PolicyDocument", "sns"},
	"AWS::SQS::QueueInlinePolicy":               {"PolicyDocument", "sqs"},
	"AWS::SQS::QueuePolicy":                     {"PolicyDocument", "sqs"},
	"AWS::SSM::ResourcePolicy":                  {"Policy", "ssm"},
	"AWS::SageMaker::EndpointPolicy":            {"PolicyDocument", "sagemaker"},
	"AWS::SageMaker::ModelPackageGroup":         {"ModelPackageGroupPolicy", "sagemaker"},
	"AWS::SecretsManager::ResourcePolicy":       {"ResourcePolicy", "secretsmanager"},
	"AWS::VpcLattice::AuthPolicy":               {"Policy", "vpc-lattice-svcs"},
	"AWS::VpcLattice::ResourcePolicy":           {paths: "Policy"},
	"AWS::XRay::ResourcePolicy":                 {"PolicyDocument", "xray"},
	documentType:                                {paths: "PolicyDocument"},
}

func everyActionOf(services string) []string {
	return strings.Fields(strings.ReplaceAll(services+" ", " ", ":* "))
}

// ResourcePolicyTypes lists the types whose policy admits others to a resource, roles among them.
func ResourcePolicyTypes() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(policyProperties)), func(kind string) bool {
		return kind == documentType
	})
}

// resourcePolicy is one document that admits others to a resource.
type resourcePolicy struct {
	policy
	// kind is the resource's type, and name is equal for the same policy before and after an update.
	kind, name string
	// scope allows the requests that can reach the resource at all.
	scope *statement
}

// allowed returns what one of the policy's Allow statements grants.
func (p *resourcePolicy) allowed(by *statement, filters ...*statement) iam.Permissions {
	allowed := iam.Permissions{p.only(by), policyOf(p.scope)}
	for _, filter := range filters {
		allowed = append(allowed, policyOf(filter))
	}
	return allowed
}

// resourcePolicies returns those of a resource that is taken to exist.
func (v *view) resourcePolicies(id string) []*resourcePolicy {
	if policies, isRead := v.resourced[id]; isRead {
		return policies
	}
	kind := v.typeOf(id)
	var policies []*resourcePolicy
	open := func(at place) reader {
		name := at.path.String()
		i := slices.IndexFunc(policies, func(p *resourcePolicy) bool { return p.name == name })
		if i < 0 {
			i = len(policies)
			policies = append(policies, &resourcePolicy{kind: kind, name: name})
		}
		return reader{view: v, isOnResource: true, hasVariables: true, policy: &policies[i].policy}
	}
	for path := range strings.FieldsSeq(policyProperties[kind].paths) {
		v.eachProperty(id, strings.Split(path, "."), func(document *cfn.Node, at place) {
			open(at).document(document, at)
		})
	}
	if read := permissionReaders[kind]; read != nil {
		v.eachProperty(id, nil, func(properties *cfn.Node, at place) { read(open(at), properties, at) })
	}
	for _, p := range policies {
		v.confine(id, p)
	}
	v.resourced[id] = policies
	return policies
}

// confine puts into a policy what is known of the resource that it is on.
func (v *view) confine(id string, p *resourcePolicy) {
	p.scope = allowWhen()
	if services := policyProperties[p.kind].services; services != "" {
		p.scope = allow(everyActionOf(services), everything)
	}
	for _, statements := range [][]*statement{p.denies, p.allows} {
		for i, s := range statements {
			statements[i] = v.withOwner(s)
		}
	}
	own := v.ownResources(id, p)
	for i, s := range p.allows {
		if own != nil && !s.resources.negated && slices.Contains(textsOf(s.resources.entries), "*") {
			p.allows[i] = s.edited()
			p.allows[i].resources.entries = entriesOf(own...)
		}
	}
	if policyProperties[p.kind].services == "execute-api" {
		p.scope.resources.entries = entriesOf("execute-api:/?*/?*/*")
	}
}

// ownResources returns what * stands for as the resource of an Allow, where a Deny may spell that out.
func (v *view) ownResources(id string, p *resourcePolicy) []string {
	if bucket := v.property(id, "Bucket").Pick(v.picks.decided); p.kind == "AWS::S3::BucketPolicy" {
		if bucket == nil || bucket.IsChoice() {
			return nil
		}
		arn := "arn:aws:s3:::" + v.names.text(asText(bucket))
		return []string{arn, arn + "/*"}
	}
	hasParts := slices.Contains([]string{"s3", "es", "execute-api", "dynamodb"}, policyProperties[p.kind].services)
	targets := len(v.property(id, "Queues").Elements()) + len(v.property(id, "Topics").Elements())
	if hasParts || targets > 1 {
		return nil
	}
	for _, s := range p.denies {
		named := textsOf(s.resources.entries)
		if len(named) == 1 && !s.resources.negated && named[0] != "*" && !v.namesAnother(named[0], id) {
			return named
		}
	}
	if _, isKnown := arnForms[p.kind]; isKnown {
		return []string{v.names.arn(id)}
	}
	return nil
}

// namesAnother reports whether a pattern is seen not to match the resource that a policy is on.
func (v *view) namesAnother(pattern, id string) bool {
	service := catalog.ServiceOf(pattern)
	on := v.protected().byHolder[id]
	if len(on) != 1 || service == "" || strings.ContainsAny(service, "*?") {
		return false
	}
	own := on[0].arns[0]
	if other := v.protected().ids[pattern]; other != "" && on[0].id != "" {
		return other != on[0].id
	}
	if !slices.Contains([]string{"kms", "sns", "sqs"}, catalog.ServiceOf(own)) { // another ARN may be a guess
		return false
	}
	name, ownName := pattern[strings.LastIndex(pattern, ":")+1:], own[strings.LastIndex(own, ":")+1:]
	return service != catalog.ServiceOf(own) ||
		len(v.names.standInsOf(name+" "+ownName)) == 0 && !glob.Parse(name).Match(ownName)
}

var (
	ownerVariable  = regexp.MustCompile(`(?i)\$\{aws:Resource(Account|OrgID)\}`)
	callerVariable = regexp.MustCompile(`(?i)^\$\{(aws:(?:Principal|Source)(?:Account|OrgID))\}$`)
	apiARN         = regexp.MustCompile(`^arn:[^:]*:execute-api:[^:]*:[^:]*:(?:\*$|[^/]*/?)`)
)

// withOwner fills in the account and the organization of the resource, which are the stack's.
func (v *view) withOwner(s *statement) *statement {
	owner := func(key string) string {
		if strings.Contains(strings.ToLower(key), "account") {
			return v.names.account
		}
		return v.names.named("the organization")
	}
	isAPI := slices.ContainsFunc(s.resources.entries, func(e entry) bool { return apiARN.MatchString(e.text) })
	if s.conditions == nil && !isAPI {
		return s
	}
	s = s.rewritten(func(text string) string { return ownerVariable.ReplaceAllStringFunc(text, owner) })
	for i, resource := range s.resources.entries {
		// API Gateway takes this for short for the API's own ARN.
		if start := apiARN.FindString(resource.text); start != "" {
			s.resources.entries[i].text = "execute-api:/" + cmp.Or(resource.text[len(start):], "*")
		}
	}
	for i, c := range s.conditions {
		caller := callerVariable.FindStringSubmatch(c.values[0].text)
		if caller != nil && len(c.values) == 1 && ownerVariable.MatchString("${"+c.key+"}") {
			s.conditions[i] = when(c.operator, caller[1], owner(c.key))
		}
	}
	return s
}
