# METADATA
# title: RDS databases have no public address
# description: >-
#   A publicly accessible database is one security group change away from the internet. Outside Aurora, one that names no subnet group, or the one
#   called default, is public unless it says otherwise.
# related_resources:
#   - ref: https://docs.aws.amazon.com/securityhub/latest/userguide/rds-controls.html#rds-2
# custom:
#   id: rds-no-public-access
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance, AWS::RDS::DBShardGroup]
#   severity: critical
#   mode: fail
#   controls: [FSBP RDS.2, CIS 2.2.3]
#   fix: Set PubliclyAccessible to false, and reach the database from inside its VPC.
package cfngate.rds.no_public_access

import data.cfngate.lib.rds

deny contains {
	"path": ["Properties", "PubliclyAccessible"],
	"msg": "the database is publicly accessible",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.PubliclyAccessible == true
}

deny contains {
	"path": ["Properties", "PubliclyAccessible"],
	"msg": msg,
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	not stated
	not input.Resource.Properties.DBSubnetGroupName
	public_by_default
	msg := "with no DBSubnetGroupName, the database is publicly accessible by default"
}

deny contains {"path": ["Properties", "DBSubnetGroupName"], "msg": msg} if {
	not stated
	public_by_default
	input.Resource.Properties.DBSubnetGroupName in {"default", "Default", "DEFAULT"}
	msg := "in the subnet group named default, the database is publicly accessible unless it says otherwise"
}

deny contains {
	"path": "Properties.EnableInternetAccessGateway",
	"msg": "the cluster is reached over the internet, outside any VPC",
	"fix": "Set EnableInternetAccessGateway to false and EnableVPCNetworking to true.",
} if {
	has_gateway
}

stated if _ = input.Resource.Properties.PubliclyAccessible

# A replica is placed where its source is.
public_by_default if {
	rds.is_instance
	not rds.is_cluster_member
	not rds.is_replica
}

# Only a Multi-AZ DB cluster has an instance class; Aurora does not.
public_by_default if input.Resource.Properties.DBClusterInstanceClass

has_gateway if input.Resource.Properties.EnableInternetAccessGateway == true

has_gateway if {
	input.Resource.Properties.WithExpressConfiguration == true
	not input.Resource.Properties.EnableInternetAccessGateway == false
}
