# METADATA
# title: DMS replication instances have no public address
# description: A replication instance holds the credentials and data of two databases, and is public by default.
# custom:
#   id: dms-no-public-access
#   types: [AWS::DMS::InstanceProfile, AWS::DMS::ReplicationInstance]
#   severity: critical
#   mode: fail
#   controls: [FSBP DMS.1]
#   fix: Set PubliclyAccessible to false.
package cfngate.dms.no_public_access

deny contains {
	"path": "Properties.PubliclyAccessible",
	"msg": "the instance is publicly accessible",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.PubliclyAccessible == true
}

deny contains {
	"path": "Properties.PubliclyAccessible",
	"msg": "the instance is publicly accessible by default",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Type == "AWS::DMS::ReplicationInstance"
	not stated
}

stated if _ = input.Resource.Properties.PubliclyAccessible
