# The updates that cannot succeed. failures.go explains each field and each kind.
#
# An entry with no caveat blocks a deployment, so each names its source:
#   reference   the type's page in AWS's CloudFormation Template Reference, as of April 2026
#   API ...     AWS's API reference, as botocore 1.45 carries it
#   error ...   the service's own error, as public reports quote it
#   owner/repo  a resource provider or an issue on GitHub
#
# The reference's "Updates are not supported" is left out where the type's schema tells otherwise:
#   - Create-only, so the resource is replaced: the properties of Cases, DAX, Lightsail and Lambda versions, and most
#     of EVS's and DevOps Agent's.
#   - Changed by the update handler: the Tags of Cloud Map.
#   - Reported by the service and not set by the template: a Lightsail instance's State, Location and hardware.

# Databases
AWS::DynamoDB::Table:
  constraints:
    - {kind: immutable, paths: [LocalSecondaryIndexes], source: reference}
    - &index-keys
      kind: fixed
      paths: [GlobalSecondaryIndexes.KeySchema, GlobalSecondaryIndexes.Projection]
      source: reference
    - &one-index {kind: oneAtATime, paths: [GlobalSecondaryIndexes], source: reference}
AWS::DynamoDB::GlobalTable:
  constraints:
    - *index-keys
    - *one-index
    - {kind: oneAtATime, paths: [Replicas], unless: {MultiRegionConsistency: STRONG}, source: reference}
    - kind: immutable
      paths: [LocalSecondaryIndexes]
      caveat: the schema allows for a replacement instead
      source: reference
  unique:
    - {key: [TableName], sharedWith: "AWS::DynamoDB::Table", source: reference}
AWS::RDS::DBInstance:
  constraints:
    - kind: sameMajor
      paths: [EngineVersion]
      values: [mysql, mariadb, db2]
      unless: {AllowMajorVersionUpgrade: "true", DBClusterIdentifier: "*", Engine: &in-cluster aurora|aurora-mysql|aurora-postgresql}
      source: reference; aws-cloudformation/aws-cloudformation-resource-providers-rds passes the flag on as it is
    - kind: noDowngrade
      paths: [EngineVersion]
      unless: {DBClusterIdentifier: "*", Engine: *in-cluster}
      source: error "Cannot upgrade postgres from 15.17 to 15.13"
    - kind: growsOnly
      paths: [AllocatedStorage]
      unless: {DBClusterIdentifier: "*", Engine: *in-cluster}
      source: API ModifyDBInstance; aws-cloudformation/aws-cloudformation-resource-providers-rds passes a lower size on
# The provider of a cluster allows a major upgrade by itself.
AWS::RDS::DBCluster:
  constraints:
    - kind: noDowngrade
      paths: [EngineVersion]
      caveat: &as-instance this is known of instances, and inferred for clusters
      source: as for AWS::RDS::DBInstance
    - {kind: growsOnly, paths: [AllocatedStorage], caveat: *as-instance, source: "as for AWS::RDS::DBInstance"}
AWS::Cassandra::Keyspace:
  constraints:
    - kind: oneWay
      paths: [ClientSideTimestampsEnabled]
      values: ["false", "true"]
      caveat: &may-ignore the provider may ignore the edit instead
      source: reference
AWS::Timestream::Table:
  constraints:
    - kind: fixed
      paths: [Schema.CompositePartitionKey.Name, Schema.CompositePartitionKey.Type]
      caveat: *may-ignore
      source: reference

# Caches, search and streams
AWS::ElastiCache::CacheCluster: &cache
  constraints:
    - {kind: noDowngrade, paths: [EngineVersion], source: reference}
AWS::ElastiCache::ReplicationGroup: *cache
AWS::MemoryDB::Cluster:
  constraints:
    - {kind: noDowngrade, paths: [EngineVersion], source: API UpdateCluster}
AWS::OpenSearchService::Domain:
  constraints:
    - {kind: oneWay, paths: [IPAddressType], values: [ipv4, dualstack], source: reference}
AWS::KinesisFirehose::DeliveryStream:
  constraints:
    - kind: oneWay
      paths: [ExtendedS3DestinationConfiguration.S3BackupMode, RedshiftDestinationConfiguration.S3BackupMode]
      values: [Disabled, Enabled]
      source: reference
    - kind: oneWay
      paths: [SplunkDestinationConfiguration.S3BackupMode]
      values: [FailedEventsOnly, AllEvents]
      source: reference
AWS::DMS::Endpoint:
  constraints:
    - kind: oneWay
      paths: [RedshiftSettings.EncryptionMode, S3Settings.EncryptionMode]
      values: [SSE_KMS, SSE_S3]
      caveat: *may-ignore
      source: reference
AWS::Logs::LogGroup:
  constraints:
    - {kind: immutable, paths: [LogGroupClass], defaults: {LogGroupClass: STANDARD}, source: reference}
AWS::CloudTrail::EventDataStore:
  constraints:
    - {kind: fixed, paths: [KmsKeyId], caveat: the new value may name the same key, source: reference}
AWS::IoTAnalytics::Datastore:
  constraints:
    - {kind: fixed, paths: [FileFormatConfiguration], caveat: *may-ignore, source: reference}

# Storage and keys
AWS::EC2::Volume:
  constraints:
    - kind: immutable
      paths: [AvailabilityZone, AvailabilityZoneId, Encrypted, KmsKeyId, SnapshotId]
      defaults: {Encrypted: "false"}
      source: reference
    - {kind: growsOnly, paths: [Size], source: API ModifyVolume}
AWS::FSx::FileSystem:
  constraints:
    - kind: growsOnly
      paths: [StorageCapacity]
      unless: {FileSystemType: ONTAP}
      source: API UpdateFileSystem, which says so of every type but ONTAP
AWS::Backup::LogicallyAirGappedBackupVault:
  constraints:
    - {kind: fixed, paths: [MpaApprovalTeamArn], source: reference}
AWS::KMS::Key:
  constraints:
    - kind: immutable
      paths: [KeySpec, KeyUsage, MultiRegion, Origin]
      defaults: {KeySpec: SYMMETRIC_DEFAULT, KeyUsage: ENCRYPT_DECRYPT, MultiRegion: "false", Origin: AWS_KMS}
      source: reference
AWS::PaymentCryptography::Key:
  constraints:
    - {kind: immutable, paths: [Exportable, KeyAttributes], caveat: *may-ignore, source: reference}

# Identity
AWS::Cognito::UserPool:
  constraints:
    - kind: immutable
      paths: [AliasAttributes, UsernameAttributes, UsernameConfiguration.CaseSensitive]
      defaults: {UsernameConfiguration.CaseSensitive: "true"}
      source: error "Updates are not allowed for property"; aws-amplify/amplify-cli issues 382 and 4227
    - kind: fixed
      paths:
        - Schema.AttributeDataType
        - Schema.DeveloperOnlyAttribute
        - Schema.Mutable
        - Schema.Required
        - Schema.NumberAttributeConstraints.MaxValue
        - Schema.NumberAttributeConstraints.MinValue
        - Schema.StringAttributeConstraints.MaxLength
        - Schema.StringAttributeConstraints.MinLength
      source: &schema-fixed error "Existing schema attributes cannot be modified or deleted"
    - kind: appendOnly
      paths: [Schema]
      # Every pool has the standard attributes, whether or not the template lists them.
      values: [address, birthdate, email, email_verified, family_name, gender, given_name, locale, middle_name, name,
        nickname, phone_number, phone_number_verified, picture, preferred_username, profile, sub, updated_at, website,
        zoneinfo]
      source: *schema-fixed
AWS::Organizations::Account:
  constraints:
    - kind: immutable
      paths: [AccountName, Email, RoleName]
      defaults: {RoleName: OrganizationAccountAccessRole}
      source: reference
AWS::VerifiedPermissions::Policy:
  constraints:
    - kind: fixed
      paths: [Definition.TemplateLinked]
      source: reference

# Compute
AWS::EKS::Cluster:
  constraints:
    - kind: nextMinor
      paths: [Version]
      caveat: EKS upgrades an old cluster by itself, so the template may be behind it
      source: error "Unsupported Kubernetes minor version update from 1.22 to 1.25"
    - kind: oneWay
      paths: [AccessConfig.AuthenticationMode]
      values: [CONFIG_MAP, API_AND_CONFIG_MAP, API]
      source: pulumi/pulumi-aws issue 4789
    - {kind: fixed, paths: [ComputeConfig.NodeRoleArn], caveat: it holds only while Auto Mode is on, source: reference}
AWS::EKS::Nodegroup:
  constraints:
    - kind: alone
      paths: [Version, ReleaseVersion]
      values: [Labels, ScalingConfig, Taints, UpdateConfig]
      caveat: the provider may make the edits in turn
      source: reference
  unique:
    - {key: [NodegroupName], within: [ClusterName], source: API CreateNodegroup}
AWS::Lambda::EventSourceMapping:
  constraints:
    - kind: fixed
      paths: [AmazonManagedKafkaEventSourceConfig.ConsumerGroupId, SelfManagedKafkaEventSourceConfig.ConsumerGroupId]
      caveat: *may-ignore
      source: reference
  unique:
    - key: [EventSourceArn, FunctionName]
      unless: [Topics, Queues, DocumentDBEventSourceConfig]
      source: error "Please update or delete the existing mapping"
AWS::Lambda::Alias:
  unique:
    - {key: [Name], within: [FunctionName], source: "API CreateAlias, whose ARN is made of the two"}
AWS::Lambda::Url:
  unique:
    - {key: [TargetFunctionArn, Qualifier], source: API CreateFunctionUrlConfig}
AWS::Batch::JobDefinition: {reusable: true} # a name in use gets another revision
AWS::WorkSpaces::Workspace:
  constraints:
    - kind: immutable
      paths: [BundleId, RootVolumeEncryptionEnabled, UserVolumeEncryptionEnabled, VolumeEncryptionKey]
      caveat: the schema allows for a replacement instead
      source: reference
AWS::EVS::Environment:
  constraints:
    - {kind: immutable, paths: [Hosts, InitialVlans], caveat: *may-ignore, source: reference}
AWS::GameLift::ContainerFleet:
  constraints:
    - {kind: fixed, paths: [FleetRoleArn], caveat: *may-ignore, source: reference}

# Networks and APIs
AWS::EC2::Subnet:
  unique:
    - {key: [CidrBlock], within: [VpcId], as: range, source: API CreateSubnet}
    - {key: [Ipv6CidrBlock], within: [VpcId], as: range, source: API CreateSubnet}
AWS::EC2::Route:
  unique:
    - {key: [DestinationCidrBlock], within: [RouteTableId], source: &route-exists error RouteAlreadyExists}
    - {key: [DestinationIpv6CidrBlock], within: [RouteTableId], source: *route-exists}
    - {key: [DestinationPrefixListId], within: [RouteTableId], source: *route-exists}
AWS::EC2::NetworkAclEntry:
  unique:
    - {key: [RuleNumber, Egress], within: [NetworkAclId], source: error NetworkAclEntryAlreadyExists}
AWS::EC2::NatGateway:
  unique:
    - {key: [AllocationId], source: API CreateNatGateway}
AWS::EC2::PrefixList:
  constraints:
    - {kind: alone, paths: [MaxEntries], values: [Entries], caveat: the provider may make the edits in turn, source: reference}
AWS::EFS::MountTarget:
  unique:
    - {key: [SubnetId], within: [FileSystemId], source: "API CreateMountTarget, which allows one in a zone"}
AWS::ElasticLoadBalancingV2::Listener:
  unique:
    - {key: [Port], within: [LoadBalancerArn], source: API CreateListener; aws/aws-cdk issue 13157}
AWS::ElasticLoadBalancingV2::ListenerRule:
  unique:
    - {key: [Priority], within: [ListenerArn], source: API CreateRule; aws/aws-cdk issue 29496}
AWS::Route53::RecordSet:
  unique:
    - &record
      key: [Name, Type, SetIdentifier]
      within: [HostedZoneId, HostedZoneName]
      as: record
      freedBy: Custom::DeleteExistingRecordSet
      source: aws/aws-cdk issue 27094
AWS::Route53::RecordSetGroup:
  unique:
    - {<<: *record, each: RecordSets, sharedWith: "AWS::Route53::RecordSet"}
AWS::ServiceDiscovery::Service:
  constraints:
    - {kind: fixed, paths: [DnsConfig.RoutingPolicy, DnsConfig.DnsRecords.Type, HealthCheckConfig.Type], source: reference}
AWS::CloudFront::Distribution:
  unique:
    - {key: [DistributionConfig.Aliases], as: items, source: API CreateDistribution}
AWS::CloudFront::CachePolicy:
  unique:
    - {key: [CachePolicyConfig.Name], source: API CreateCachePolicy}
AWS::CloudFront::OriginAccessControl:
  unique:
    - {key: [OriginAccessControlConfig.Name], source: API CreateOriginAccessControl}
AWS::CloudFront::OriginRequestPolicy:
  unique:
    - {key: [OriginRequestPolicyConfig.Name], source: API CreateOriginRequestPolicy}
AWS::CloudFront::ResponseHeadersPolicy:
  unique:
    - {key: [ResponseHeadersPolicyConfig.Name], source: API CreateResponseHeadersPolicy}
AWS::CloudFront::Function:
  unique:
    - {key: [Name], source: API CreateFunction}
AWS::CloudFront::KeyValueStore:
  constraints:
    - {kind: immutable, paths: [ImportSource], caveat: *may-ignore, source: reference}
AWS::VpcLattice::ResourceConfiguration:
  constraints:
    - {kind: fixed, paths: [ResourceConfigurationDefinition.ArnResource], source: reference}
AWS::WAFv2::RuleGroup:
  constraints:
    - {kind: fixed, paths: [Capacity], caveat: *may-ignore, source: reference}
AWS::WAFv2::WebACL:
  unique:
    - {key: [Name], within: [Scope], source: API CreateWebACL}
AWS::WAFv2::IPSet:
  unique:
    - {key: [Name], within: [Scope], source: API CreateIPSet}
AWS::ApiGateway::Resource:
  unique:
    - key: [PathPart]
      within: [RestApiId, ParentId]
      source: error "Another resource with the same parent already has this name"
AWS::ApiGatewayV2::Route:
  unique:
    - {key: [RouteKey], within: [ApiId], source: error "Route with key ... already exists for this API"}
AWS::AppSync::Resolver:
  unique:
    - {key: [FieldName, TypeName], within: [ApiId], source: error "Only one resolver is allowed per field"}

# Other services
AWS::CleanRooms::AnalysisTemplate:
  constraints:
    - {kind: fixed, paths: [Schema.ReferencedTables], caveat: *may-ignore, source: reference}
AWS::CodeCommit::Repository:
  unique:
    - {key: [RepositoryName], source: API CreateRepository}
AWS::IoT::Policy:
  unique:
    - {key: [PolicyName], source: API CreatePolicy}
AWS::CloudFormation::StackSet:
  unique:
    - {key: [StackSetName], within: [CallAs], source: API CreateStackSet}
AWS::CodeStar::GitHubRepository:
  constraints:
    - kind: immutable
      paths: [Code, EnableIssues, IsPrivate, RepositoryAccessToken, RepositoryDescription, RepositoryName, RepositoryOwner]
      source: reference
AWS::DevOpsAgent::Service:
  constraints:
    - {kind: immutable, paths: [ServiceDetails], caveat: *may-ignore, source: reference}
AWS::CloudFormation::WaitCondition:
  constraints:
    - kind: immutable
      paths: [Count, Handle, Timeout]
      source: reference; aws-cloudformation/cloudformation-coverage-roadmap issue 1097
# Also stands for every Custom:: type.
AWS::CloudFormation::CustomResource:
  constraints:
    - {kind: immutable, paths: [ServiceToken], source: reference}
