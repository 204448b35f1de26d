# What AWS's resource schemas do not say about updates. Paths are dotted, with no step for a list's items.
# The updates that fail are in failures.yaml.
#
#   stateful            stores data, although cfn-lint's list leaves it out
#   memberOf            with this property set, the data belongs to a cluster and not to the resource
#   snapshots           the Snapshot policy works, except for the Engine in noSnapshotOf
#   snapshotsByDefault  DeletionPolicy defaults to Snapshot
#   retainedByDefault   DeletionPolicy defaults to Retain
#   protectedBy         with one of these settings, AWS refuses to delete it or takes a last snapshot
#   deletesOnlyEmpty    AWS refuses to delete it while it holds data, unless emptiedBy is true or it has emptiedByTag
#   recoverable         AWS waits some days before it deletes it, and the deletion can be cancelled
#   restoredFrom        properties that fill a new one from a snapshot or from another store
#   deletesIf           its deletion deletes data only with one of these settings; deletesUnless, only with none of them
#   empties             its handler deletes what another resource holds
#   handlerDeletes      what a custom resource stands for, in the words of a finding
#   statelessApplications  how the ARNs start of the published applications that store nothing
#   toKeep              how a user of the CDK keeps the data
#   name                a custom name that must be unique, where it is not the primary identifier
#   nameWithin          the property that says where that name must be unique
#   versions            an attribute that takes a new value at every edit of a property
#   interrupts          changed in place, with a restart or an outage
#   defaults            what leaving out a likely property means, so that writing it out is no change
#   likely              replaces the resource in practice, although the schema says "conditional" or nothing:
#     when                only if the value as a whole is added, edited or removed; empty and false count as absent
#     except, exceptIn    but not from one of these values to its partner, or within these fields
#     unless              and not if the new properties have one of these settings
#     unlessUpdatePolicy  or if the UpdatePolicy has this switch on
#
# The value of a setting may be "*", for any that is not empty, or alternatives joined by "|".
#
# A comment names the sources of the entries from there to the next comment that names any. None was tried on AWS.
#
#   [reference]  the type's page in AWS's Template Reference of April 2026, or that of DeletionPolicy
#   [2023]       the same in github.com/awsdocs/aws-cloudformation-user-guide, September 2023
#   [provider]   ImmutabilityHelper in github.com/aws-cloudformation/aws-cloudformation-resource-providers-rds, July 2025
#   [api]        the service's Delete operation, as botocore 1.45 describes it
#   [schema]     the names of the type and its properties alone, so that what a deletion does is unconfirmed
#   [cdk]        the handler in aws-cdk-lib 2.278.0, under custom-resource-handlers
#   [roadmap N]  issue N of github.com/aws-cloudformation/cloudformation-coverage-roadmap
#
# "Unconfirmed" marks what is inferred from how the service works, and "open" a conditional property of which no source
# says when it replaces. That stays a possible replacement, which no rule fails.

# Databases

# [provider] for likely, [reference] for the rest. The provider never replaces for the other conditional properties.
# The reference says that dropping DBSnapshotIdentifier replaces, and that LicenseModel does beside DBSecurityGroups;
# the provider does neither. The provider replaces when PerformanceInsightsKMSKeyId is dropped; the later reference
# says not. Unconfirmed: that CACertificateIdentifier interrupts.
AWS::RDS::DBInstance:
  protectedBy: {DeletionProtection: true}
  restoredFrom: [DBClusterSnapshotIdentifier, DBSnapshotIdentifier, SourceDBClusterIdentifier, SourceDBInstanceAutomatedBackupsArn, SourceDBInstanceIdentifier, SourceDbiResourceId]
  memberOf: DBClusterIdentifier
  clusterEngines: aurora
  snapshots: true
  snapshotsByDefault: true
  interrupts: [AvailabilityZone, CACertificateIdentifier, DBInstanceClass, DBParameterGroupName, Engine, EngineVersion, Port, StorageType]
  likely:
    DBSnapshotIdentifier: &restored {why: "a new database is made from this source, and the old one is deleted", when: [added, edited]}
    DBClusterSnapshotIdentifier: *restored
    RestoreTime: *restored
    SourceDBClusterIdentifier: *restored
    SourceDBInstanceAutomatedBackupsArn: *restored
    SourceDBInstanceIdentifier: *restored
    SourceDbiResourceId: *restored
    UseLatestRestorableTime: *restored
    AvailabilityZone: {why: "a database cannot be moved to another zone, and gives up its zone only for MultiAZ", unless: {MultiAZ: true}}
    PerformanceInsightsKMSKeyId: {why: this key cannot be changed once it is set, when: [edited]}
    Engine:
      why: a database cannot be converted to another engine
      except: {oracle-ee: oracle-ee-cdb, oracle-se2: oracle-se2-cdb, oracle-se: oracle-se2, oracle-se1: oracle-se2, aurora: aurora-mysql}
# [provider] for Engine and GlobalClusterIdentifier, [reference] for the rest. The provider ignores a new MasterUsername.
# Unconfirmed: that DBClusterInstanceClass and Port interrupt.
AWS::RDS::DBCluster:
  protectedBy: {DeletionProtection: true}
  restoredFrom: [ReplicationSourceIdentifier, SnapshotIdentifier, SourceDBClusterIdentifier, SourceDbClusterResourceId]
  snapshots: true
  snapshotsByDefault: true
  interrupts: [DBClusterInstanceClass, Engine, EngineVersion, Port]
  likely:
    AvailabilityZones: {why: a cluster's zones cannot be changed in place}
    GlobalClusterIdentifier: {why: "a cluster can leave a global database in place, but not join one", when: [added, edited]}
    Engine:
      why: a database cannot be converted to another engine
      except: {aurora: aurora-mysql}
# [reference], with [schema] for stateful, protectedBy and restoredFrom.
# Unconfirmed: what interrupts, but for a Neptune instance.
# Open: a Neptune instance's three conditional properties, and a graph's ProvisionedMemory.
AWS::DocDB::DBCluster: {snapshots: true, interrupts: [EngineVersion, Port], protectedBy: {DeletionProtection: true}, restoredFrom: [SnapshotIdentifier, SourceDBClusterIdentifier]}
AWS::DocDB::DBInstance: {memberOf: DBClusterIdentifier, interrupts: [DBInstanceClass]}
AWS::DocDBElastic::Cluster: {stateful: true, name: ClusterName}
AWS::Neptune::DBCluster: {snapshots: true, interrupts: [EngineVersion], protectedBy: {DeletionProtection: true}, restoredFrom: [SnapshotIdentifier, SourceDBClusterIdentifier]}
AWS::Neptune::DBInstance: {memberOf: DBClusterIdentifier, interrupts: [DBInstanceClass]}
AWS::NeptuneGraph::Graph: {stateful: true, protectedBy: {DeletionProtection: true}}
AWS::Redshift::Cluster: {snapshots: true, interrupts: [NumberOfNodes], restoredFrom: [SnapshotIdentifier]}
AWS::RedshiftServerless::Namespace: {stateful: true, protectedBy: {FinalSnapshotName: "*"}}
AWS::DSQL::Cluster: {stateful: true, protectedBy: {DeletionProtectionEnabled: true}}
# [reference] for an attribute's type, and [2023] for KeySchema. Unconfirmed: that a global table does the same.
# Open: GlobalTableSourceArn.
AWS::DynamoDB::Table:
  protectedBy: {DeletionProtectionEnabled: true}
  restoredFrom: [ImportSourceSpecification]
  likely: &table-keys
    KeySchema: {why: a table's key cannot be changed in place}
    AttributeDefinitions.AttributeType: {why: the type of a key attribute cannot be changed in place, when: [edited]}
AWS::DynamoDB::GlobalTable:
  protectedBy: {Replicas.DeletionProtectionEnabled: true}
  restoredFrom: [GlobalTableSourceArn]
  likely: *table-keys
# [2023]
AWS::QLDB::Ledger: {protectedBy: {DeletionProtection: true}}
# [api]
AWS::Cassandra::Keyspace: {stateful: true}
AWS::Timestream::Database: {stateful: true, deletesOnlyEmpty: true}
AWS::HealthImaging::Datastore: {stateful: true, deletesOnlyEmpty: true}
AWS::Omics::ReferenceStore: {stateful: true, deletesOnlyEmpty: true}
AWS::Omics::SequenceStore: {stateful: true, deletesOnlyEmpty: true}
AWS::SageMaker::FeatureGroup: {stateful: true}
AWS::CustomerProfiles::Domain: {stateful: true}
AWS::Rekognition::Collection: {stateful: true}
AWS::BedrockAgentCore::Memory: {stateful: true}
AWS::SES::ContactList: {stateful: true}
AWS::Location::GeofenceCollection: {stateful: true}
AWS::Location::Tracker: {stateful: true}
AWS::ManagedBlockchain::Member: {stateful: true}
AWS::Wickr::Network: {stateful: true}
# [schema]. The reference has a FHIR store replaced for DatastoreName and IdentityProviderConfiguration; the later
# schema does not. Open: a VM cluster's DbNodes, and a tracking server's MlflowVersion and RoleArn.
AWS::Cassandra::Table: {stateful: true}
AWS::Timestream::Table: {stateful: true}
AWS::Timestream::InfluxDBInstance: {stateful: true}
AWS::Timestream::InfluxDBCluster: {stateful: true}
AWS::Lightsail::Database: {stateful: true}
AWS::ODB::AutonomousDatabase: {stateful: true}
AWS::ODB::CloudAutonomousVmCluster: {stateful: true}
AWS::ODB::CloudVmCluster: {stateful: true}
AWS::HealthLake::FHIRDatastore: {stateful: true}
AWS::Omics::AnnotationStore: {stateful: true}
AWS::Omics::VariantStore: {stateful: true}
AWS::IoTAnalytics::Datastore: {stateful: true}
AWS::Personalize::Dataset: {stateful: true}
AWS::DirectoryService::MicrosoftAD: {stateful: true}
AWS::DirectoryService::SimpleAD: {stateful: true}
AWS::CloudFront::KeyValueStore: {stateful: true, restoredFrom: [ImportSource]}
AWS::VerifiedPermissions::PolicyStore: {stateful: true, protectedBy: {DeletionProtection.Mode: ENABLED}}
AWS::Connect::Instance: {stateful: true}
AWS::Cases::Domain: {stateful: true}
AWS::VoiceID::Domain: {stateful: true}
AWS::DataZone::Domain: {stateful: true}
AWS::Grafana::Workspace: {stateful: true}
AWS::SageMaker::MlflowTrackingServer: {stateful: true}
AWS::SMSVOICE::OptOutList: {stateful: true}

# Caches, search and streams

# [reference], and [roadmap 2356] for an AuthToken that is removed. The reference has a group replaced for
# ReplicasPerNodeGroup, which [roadmap 918] says is over. Unconfirmed: what interrupts.
# Open: a cluster's IpDiscovery and PreferredAvailabilityZones.
AWS::ElastiCache::CacheCluster:
  snapshots: true
  noSnapshotOf: memcached
  interrupts: [CacheNodeType, NumCacheNodes]
  restoredFrom: [SnapshotArns, SnapshotName]
  likely:
    NumCacheNodes:
      why: nodes are added or removed in place only when the cluster has preferred zones
      unless: {PreferredAvailabilityZone: "*", PreferredAvailabilityZones: "*"}
AWS::ElastiCache::ReplicationGroup:
  restoredFrom: [SnapshotArns, SnapshotName]
  snapshots: true
  interrupts: [AuthToken, CacheNodeType, EngineVersion]
  likely:
    AuthToken: {why: "a token can be changed in place, but not added or removed", when: [added, removed]}
    NumNodeGroups: &resharded
      why: shards are added or removed in place only when the UpdatePolicy sets UseOnlineResharding
      unlessUpdatePolicy: UseOnlineResharding
    NodeGroupConfiguration: *resharded
# [reference] for the version, the encryption and the removal of VPCOptions. Unconfirmed: that adding VPCOptions or
# turning off a security option replaces, and all but the version for the older type, whose schema calls them conditional.
AWS::OpenSearchService::Domain:
  likely:
    EngineVersion: &upgraded
      why: a domain is upgraded in place only when the UpdatePolicy sets EnableVersionUpgrade
      unlessUpdatePolicy: EnableVersionUpgrade
    EncryptionAtRestOptions: &encrypted {why: "these options can be added in place, but not changed once they are set", when: [edited, removed]}
    VPCOptions: &moved {why: a domain cannot be moved into or out of a VPC, when: [added, removed]}
    AdvancedSecurityOptions.Enabled: &secured {why: this cannot be turned off once it is on, when: [removed]}
AWS::Elasticsearch::Domain:
  likely:
    ElasticsearchVersion: *upgraded
    EncryptionAtRestOptions: *encrypted
    VPCOptions: *moved
    AdvancedSecurityOptions.Enabled: *secured
    NodeToNodeEncryptionOptions.Enabled: *secured
# [reference] for the task groups and fleets, and [2023] for the rest of Instances, which the schema calls conditional.
# Unconfirmed: that adding or removing a task group replaces. Open: UnhealthyNodeReplacement, and another fleet's
# InstanceTypeConfigs and ResizeSpecifications.
AWS::EMR::Cluster:
  protectedBy: {Instances.TerminationProtected: true}
  likely:
    Instances:
      why: only the size and the scaling of a cluster's groups and fleets can be changed in place
      exceptIn: [AutoScalingPolicy, InstanceCount, InstanceTypeConfigs, ResizeSpecifications, TargetOnDemandCapacity, TargetSpotCapacity, TerminationProtected, UnhealthyNodeReplacement]
    Instances.TaskInstanceFleets:
      why: only the capacity of a task fleet can be changed in place
      exceptIn: [TargetOnDemandCapacity, TargetSpotCapacity]
# [reference] for the properties, and [schema] for stateful and a collection's protection. The reference has a
# collection replaced for Tags and VectorOptions; the later schema does not.
AWS::ElastiCache::ServerlessCache: {stateful: true, protectedBy: {FinalSnapshotName: "*"}, restoredFrom: [SnapshotArnsToRestore]}
AWS::MemoryDB::Cluster: {stateful: true, protectedBy: {FinalSnapshotName: "*"}, restoredFrom: [SnapshotArns, SnapshotName]}
AWS::OpenSearchServerless::Collection: {stateful: true, name: Name, protectedBy: {DeletionProtection: ENABLED}}
AWS::AmazonMQ::Broker: {stateful: true, name: BrokerName, interrupts: [HostInstanceType]}
AWS::Logs::LogGroup: {protectedBy: {DeletionProtectionEnabled: true}}
# [api]
AWS::CloudTrail::EventDataStore: {stateful: true, recoverable: true}
AWS::Logs::LogStream: {stateful: true}
AWS::SES::MailManagerArchive: {stateful: true}
# [schema]
AWS::OpenSearchServerless::Index: {stateful: true}
AWS::OpenSearchServerless::CollectionIndex: {stateful: true}
AWS::OpenSearchMemory::Space: {stateful: true}
AWS::Kendra::Index: {stateful: true}
AWS::QBusiness::Index: {stateful: true}
AWS::MSK::Cluster: {stateful: true, name: ClusterName}
AWS::MSK::ServerlessCluster: {stateful: true, name: ClusterName}
AWS::MSK::Topic: {stateful: true}
AWS::Kinesis::Queue: {stateful: true}
AWS::KinesisAnalyticsV2::Application: {stateful: true}
AWS::KinesisVideo::Stream: {stateful: true}
AWS::Events::Archive: {stateful: true}
AWS::APS::Workspace: {stateful: true}
AWS::SQS::Queue: {name: QueueName}
AWS::SNS::Topic: {name: TopicName}

# Storage, keys and names

# [reference], and [cdk] for the tags.
AWS::S3::Bucket:
  deletesOnlyEmpty: true
  emptiedByTag: aws-cdk:auto-delete-objects
  toKeep: in the CDK, set the removalPolicy to RETAIN and turn autoDeleteObjects off
AWS::ECR::Repository:
  stateful: true
  deletesOnlyEmpty: true
  emptiedBy: EmptyOnDelete
  emptiedByTag: aws-cdk:auto-delete-images
  toKeep: in the CDK, set the removalPolicy to RETAIN and turn autoDeleteImages off
# [reference]. The file system's schema leaves out every nested property that replaces it.
AWS::FSx::FileSystem:
  restoredFrom: [BackupId]
  likely:
    LustreConfiguration.CopyTagsToBackups: &made {why: this is fixed when the file system is made}
    LustreConfiguration.DeploymentType: *made
    OntapConfiguration.DeploymentType: *made
    OntapConfiguration.EndpointIpAddressRange: *made
    OntapConfiguration.PreferredSubnetId: *made
    OpenZFSConfiguration.DeploymentType: *made
    OpenZFSConfiguration.EndpointIpAddressRange: *made
    OpenZFSConfiguration.EndpointIpv6AddressRange: *made
    OpenZFSConfiguration.PreferredSubnetId: *made
    OpenZFSConfiguration.RootVolumeConfiguration: *made
    WindowsConfiguration.CopyTagsToBackups: *made
    WindowsConfiguration.DeploymentType: *made
    WindowsConfiguration.SelfManagedActiveDirectoryConfiguration.FileSystemAdministratorsGroup: *made
AWS::EC2::Volume: {snapshots: true, restoredFrom: [SnapshotId, SourceVolumeId]}
AWS::KMS::Key: {recoverable: true}
AWS::KMS::ReplicaKey: {stateful: true, recoverable: true}
# CloudFormation deletes a secret with ForceDeleteWithoutRecovery, so it is not recoverable.
AWS::SecretsManager::Secret: {name: Name}
AWS::Cognito::UserPool: {protectedBy: {DeletionProtection: ACTIVE}}
AWS::Cognito::IdentityPool: {stateful: true}
AWS::Organizations::Account: {retainedByDefault: true}
# [api], and the S3 User Guide for a table bucket. Unconfirmed: that CloudFormation's handlers force nothing.
AWS::Backup::BackupVault: {deletesOnlyEmpty: true}
AWS::Backup::LogicallyAirGappedBackupVault: {stateful: true, deletesOnlyEmpty: true}
AWS::S3Express::DirectoryBucket: {stateful: true, deletesOnlyEmpty: true}
AWS::S3Outposts::Bucket: {stateful: true, deletesOnlyEmpty: true}
AWS::S3Tables::TableBucket: {stateful: true, name: TableBucketName, deletesOnlyEmpty: true}
AWS::S3Vectors::VectorBucket: {stateful: true, deletesOnlyEmpty: true}
AWS::MediaStore::Container: {stateful: true, deletesOnlyEmpty: true}
AWS::Route53::HostedZone: {stateful: true, deletesOnlyEmpty: true}
AWS::ACMPCA::CertificateAuthority: {stateful: true, recoverable: true}
AWS::PaymentCryptography::Key: {stateful: true, recoverable: true}
AWS::FSx::FileCache: {stateful: true}
AWS::StorageGateway::Volume: {stateful: true, restoredFrom: [SnapshotId, SourceVolumeARN]}
# [schema]
AWS::S3Tables::Table: {stateful: true}
AWS::S3Vectors::Index: {stateful: true}
AWS::FSx::Volume: {stateful: true, restoredFrom: [BackupId]}
AWS::StorageGateway::Tape: {stateful: true}
AWS::WorkspacesInstances::Volume: {stateful: true, restoredFrom: [SnapshotId]}
AWS::Lightsail::Bucket: {stateful: true}
AWS::Lightsail::Disk: {stateful: true}
AWS::CodeArtifact::Repository: {stateful: true}
AWS::CodeCommit::Repository: {stateful: true}
AWS::ECR::PublicRepository: {stateful: true}
AWS::ECR::PublicPremiumRepository: {stateful: true}
AWS::CloudHSM::Cluster: {stateful: true}

# Snapshots and backups

# [schema]
AWS::DocDBElastic::ClusterSnapshot: {stateful: true}
AWS::EC2::Snapshot: {stateful: true}
AWS::ElastiCache::ServerlessCacheSnapshot: {stateful: true}
AWS::ElastiCache::Snapshot: {stateful: true}
AWS::FSx::Backup: {stateful: true}
AWS::FSx::Snapshot: {stateful: true}
AWS::KinesisAnalyticsV2::Snapshot: {stateful: true}
AWS::Lightsail::DatabaseSnapshot: {stateful: true}
AWS::Lightsail::DiskSnapshot: {stateful: true}
AWS::Lightsail::InstanceSnapshot: {stateful: true}
AWS::MemoryDB::Snapshot: {stateful: true}
AWS::NeptuneGraph::GraphSnapshot: {stateful: true}
AWS::ODB::AutonomousDatabaseBackup: {stateful: true}
AWS::RDS::ClusterSnapshot: {stateful: true}
AWS::RDS::DBSnapshot: {stateful: true}
AWS::Redshift::Snapshot: {stateful: true}
AWS::RedshiftServerless::Snapshot: {stateful: true}
AWS::Timestream::InfluxDBBackup: {stateful: true}

# Compute and networks

# [reference]. InstanceType and UserData replace an instance whose root volume is an instance store, which the image
# decides and no template shows. The other conditional properties are open.
AWS::EC2::Instance:
  protectedBy: {DisableApiTermination: true}
  stateful: true
  interrupts: [AdditionalInfo, Affinity, EbsOptimized, HostId, InstanceType, KernelId, PrivateDnsNameOptions, RamdiskId, Tenancy, UserData]
  likely:
    BlockDeviceMappings: {why: only DeleteOnTermination can be changed on a running instance, exceptIn: [DeleteOnTermination]}
# [api]. Open: a domain's VpcId.
AWS::SageMaker::NotebookInstance: {stateful: true}
AWS::SageMaker::Domain: {stateful: true}
AWS::SageMaker::UserProfile: {stateful: true}
AWS::WorkSpaces::Workspace: {stateful: true}
AWS::Cloud9::EnvironmentEC2: {stateful: true}
# [schema]
AWS::SageMaker::Space: {stateful: true}
AWS::Lightsail::Instance: {stateful: true}
AWS::WorkspacesInstances::WorkspaceInstance: {stateful: true}
AWS::EKS::Cluster: {stateful: true, protectedBy: {DeletionProtection: true}}
AWS::MWAA::Environment: {stateful: true}
# [reference]. Unconfirmed: that a function's DurableConfig can be edited in place, and what interrupts in Beanstalk.
# The conditional properties of the types that store no data and are not listed here are open.
AWS::EC2::VPC:
  likely:
    InstanceTenancy: {why: a VPC's tenancy can be changed in place only to default, when: [added, edited], unless: {InstanceTenancy: default}}
AWS::ElasticLoadBalancing::LoadBalancer:
  likely:
    AvailabilityZones: &first-or-last {why: "this can be edited in place, but not added or removed as a whole", when: [added, removed]}
    HealthCheck: *first-or-last
    Subnets: *first-or-last
AWS::Lambda::Function:
  likely:
    DurableConfig: *first-or-last
AWS::SSM::Document:
  likely:
    Attachments: &revised {why: a document is edited in place only when its UpdateMethod is NewVersion, unless: {UpdateMethod: NewVersion}}
    Content: *revised
    DocumentFormat: *revised
    Requires: *revised
    TargetType: *revised
    VersionName: *revised
AWS::Batch::ComputeEnvironment:
  likely:
    ComputeResources.AllocationStrategy: &rebuilt
      why: this is changed in place only when ReplaceComputeEnvironment is false
      unless: {ReplaceComputeEnvironment: false, ComputeResources.Type: FARGATE|FARGATE_SPOT}
    ComputeResources.BidPercentage: *rebuilt
    ComputeResources.Ec2Configuration: *rebuilt
    ComputeResources.Ec2KeyPair: *rebuilt
    ComputeResources.ImageId: *rebuilt
    ComputeResources.InstanceRole: *rebuilt
    ComputeResources.InstanceTypes: *rebuilt
    ComputeResources.LaunchTemplate: *rebuilt
    ComputeResources.PlacementGroup: *rebuilt
    ComputeResources.SecurityGroupIds: *rebuilt
    ComputeResources.Subnets: *rebuilt
    ComputeResources.Tags: *rebuilt
    ComputeResources.Type: *rebuilt
AWS::EC2::LaunchTemplate: {name: LaunchTemplateName, versions: {LatestVersionNumber: LaunchTemplateData}}
AWS::EC2::SecurityGroup: {name: GroupName, nameWithin: VpcId, interrupts: [SecurityGroupEgress, SecurityGroupIngress]}
AWS::ECS::Service: {name: ServiceName, nameWithin: Cluster}
AWS::ElasticBeanstalk::Environment: {interrupts: [OptionSettings, TemplateName, VersionLabel]}
AWS::ElasticLoadBalancingV2::LoadBalancer: {name: Name}
AWS::ElasticLoadBalancingV2::TargetGroup: {name: Name}
AWS::Events::Rule: {name: Name, nameWithin: EventBusName}
AWS::IAM::ManagedPolicy: {name: ManagedPolicyName}
AWS::StepFunctions::StateMachine: {name: StateMachineName}

# Nested stacks and custom resources

# AWS's applications that rotate secrets, in each partition, as SecretRotationApplication of [cdk] names them.
# The stack package also goes by this list, to tell them from namesakes in other accounts.
AWS::CloudFormation::Stack:
  statelessApplications:
    - arn:aws:serverlessrepo:us-east-1:297356227824:applications/SecretsManager
    - arn:aws-cn:serverlessrepo:cn-north-1:193023089310:applications/SecretsManager
    - arn:aws-us-gov:serverlessrepo:us-gov-west-1:023102451235:applications/SecretsManager

# [cdk]. A handler that returns a new physical ID is then told to delete the old resource.
Custom::S3AutoDeleteObjects:
  empties: {type: AWS::S3::Bucket, namedBy: BucketName}
  toKeep: turn autoDeleteObjects off, which takes the tag off the bucket
  likely:
    BucketName: &identified {why: the handler makes its physical ID of this value}
Custom::ECRAutoDeleteImages:
  empties: {type: AWS::ECR::Repository, namedBy: RepositoryName}
  toKeep: turn autoDeleteImages off, which takes the tag off the repository
  likely:
    RepositoryName: *identified
Custom::CDKBucketDeployment:
  empties: {type: AWS::S3::Bucket, namedBy: DestinationBucketName, prefix: DestinationBucketKeyPrefix, ownerTag: "aws-cdk:cr-owned"}
  deletesIf: {RetainOnDelete: false}
  toKeep: set RetainOnDelete to true
Custom::DynamoDBReplica:
  stateful: true
  deletesUnless: {SkipReplicaDeletion: true}
  handlerDeletes: the table's replica in its Region
  toKeep: set SkipReplicaDeletion to true
  likely:
    Region: *identified
    TableName: *identified
Custom::LogRetention:
  stateful: true
  deletesIf: {RemovalPolicy: destroy}
  handlerDeletes: the log group
  toKeep: set RemovalPolicy to retain
  likely:
    LogGroupName: *identified
Custom::AWSCDK-EKS-Cluster:
  stateful: true
  protectedBy: {Config.deletionProtection: true}
  handlerDeletes: the EKS cluster
  toKeep: set its DeletionPolicy and UpdateReplacePolicy to Retain
  likely:
    Config.name: &recreated {why: the handler makes a new cluster for this change}
    Config.roleArn: *recreated
    Config.bootstrapSelfManagedAddons: *recreated
    Config.accessConfig.bootstrapClusterCreatorAdminPermissions: *recreated
  defaults: {Config.bootstrapSelfManagedAddons: "true", Config.accessConfig.bootstrapClusterCreatorAdminPermissions: "true"}
