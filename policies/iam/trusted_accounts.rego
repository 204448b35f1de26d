# METADATA
# title: Trust and resource policies name only trusted accounts
# description: >-
#   A grant to an account outside the list and the organization gives strangers a lasting way in. The rule is silent until its
#   accounts parameter is set, or the settings name an organization.
# custom:
#   id: iam-trusted-accounts
#   types:
#     - AWS::IAM::Role
#     - AWS::AIOps::InvestigationGroup
#     - AWS::APIPortal::ProductSharingPolicy
#     - AWS::APS::ResourcePolicy
#     - AWS::ApiGateway::DomainNameV2
#     - AWS::ApiGateway::RestApi
#     - AWS::Backup::BackupAccessPoint
#     - AWS::Backup::BackupVault
#     - AWS::Backup::LogicallyAirGappedBackupVault
#     - AWS::Bedrock::KnowledgeBasePolicy
#     - AWS::Bedrock::ResourcePolicy
#     - AWS::BedrockAgentCore::ResourcePolicy
#     - AWS::CloudTrail::ResourcePolicy
#     - AWS::CodeArtifact::Domain
#     - AWS::CodeArtifact::Repository
#     - AWS::Comprehend::DocumentClassifier
#     - AWS::Comprehend::EntityRecognizer
#     - AWS::DSQL::Cluster
#     - AWS::DynamoDB::GlobalTable
#     - AWS::DynamoDB::Table
#     - AWS::EC2::VPCEndpointServicePermissions
#     - AWS::ECR::PublicPremiumRepository
#     - AWS::ECR::PublicRepository
#     - AWS::ECR::RegistryPolicy
#     - AWS::ECR::Repository
#     - AWS::ECR::RepositoryCreationTemplate
#     - AWS::EFS::FileSystem
#     - AWS::Elasticsearch::Domain
#     - AWS::EventSchemas::RegistryPolicy
#     - AWS::Events::EventBus
#     - AWS::Events::EventBusPolicy
#     - AWS::EventsV2::ResourcePolicy
#     - AWS::FSx::S3AccessPointAttachment
#     - AWS::KMS::Key
#     - AWS::KMS::ReplicaKey
#     - AWS::Kinesis::ResourcePolicy
#     - AWS::Lambda::LayerVersionPermission
#     - AWS::Lambda::Permission
#     - AWS::Lambda::ResourcePolicy
#     - AWS::Lex::ResourcePolicy
#     - AWS::Logs::DeliveryDestination
#     - AWS::Logs::Destination
#     - AWS::Logs::LogGroup
#     - AWS::Logs::ResourcePolicy
#     - AWS::MSK::ClusterPolicy
#     - AWS::MediaPackageV2::ChannelPolicy
#     - AWS::MediaPackageV2::OriginEndpointPolicy
#     - AWS::MediaStore::Container
#     - AWS::MediaTailor::ChannelPolicy
#     - AWS::OSIS::Pipeline
#     - AWS::Oam::Sink
#     - AWS::Omics::SequenceStore
#     - AWS::OpenSearchService::Domain
#     - AWS::PaymentCryptography::Key
#     - AWS::RAM::ResourceShare
#     - AWS::Redshift::Cluster
#     - AWS::RedshiftServerless::Namespace
#     - AWS::S3::AccessPoint
#     - AWS::S3::BucketPolicy
#     - AWS::S3::MultiRegionAccessPointPolicy
#     - AWS::S3Express::AccessPoint
#     - AWS::S3Express::BucketPolicy
#     - AWS::S3Files::FileSystemPolicy
#     - AWS::S3ObjectLambda::AccessPointPolicy
#     - AWS::S3Outposts::AccessPoint
#     - AWS::S3Outposts::BucketPolicy
#     - AWS::S3Tables::TableBucketPolicy
#     - AWS::S3Tables::TablePolicy
#     - AWS::S3Vectors::VectorBucketPolicy
#     - AWS::SMSVOICE::ResourcePolicy
#     - AWS::SNS::TopicInlinePolicy
#     - AWS::SNS::TopicPolicy
#     - AWS::SQS::QueueInlinePolicy
#     - AWS::SQS::QueuePolicy
#     - AWS::SSM::ResourcePolicy
#     - AWS::SageMaker::EndpointPolicy
#     - AWS::SageMaker::ModelPackageGroup
#     - AWS::SecretsManager::ResourcePolicy
#     - AWS::ServiceCatalog::PortfolioShare
#     - AWS::VpcLattice::AuthPolicy
#     - AWS::VpcLattice::ResourcePolicy
#     - AWS::XRay::ResourcePolicy
#   severity: high
#   mode: fail
#   fix: Remove the principal, or have its account or organization added to the rule's accounts parameter. The stack's own account is always trusted.
#   with: {accounts: []}
package cfngate.iam.trusted_accounts

import data.cfngate.lib.account
import data.cfngate.lib.value

deny contains grant if {
	count(account.trusted) > 0
	some grant in cfngate.iam.outsiders(input.LogicalId, account.trusted, ["*"])
}

# These types share a resource with a list of accounts, and not by a policy.
deny contains {"path": grantee.path, "msg": sprintf("%s is not in a trusted account", [principal])} if {
	input.Resource.Type in {"AWS::EC2::VPCEndpointServicePermissions", "AWS::RAM::ResourceShare", "AWS::ServiceCatalog::PortfolioShare"}
	count(account.trusted) > 0
	some name in ["AccountId", "AllowedPrincipals", "Principals"]
	some grantee in value.entries(input.Resource.Properties[name], ["Properties", name])
	principal := account.text(grantee.value)
	not is_trusted(principal)
	account.is_named_by(principal)
}

deny contains {"path": grantee.path, "msg": sprintf("%s is not in a trusted organization", [grantee.value])} if {
	input.Resource.Type == "AWS::RAM::ResourceShare"
	organizations := [id | some id in account.trusted; startswith(id, "o-")]
	count(organizations) > 0
	some grantee in value.entries(input.Resource.Properties.Principals, ["Properties", "Principals"])
	regex.match(`^arn:[^:]*:organizations::`, account.text(grantee.value))
	not regex.match(sprintf(`/(%s)(/|$)`, [concat("|", organizations)]), grantee.value)
}

is_trusted(principal) if {
	regex.match(sprintf(`^(arn:[^:]*:[^:]*::)?(%s)(:|$)`, [concat("|", account.trusted)]), principal)
} else if account.is_own(principal)
