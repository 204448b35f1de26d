# METADATA
# title: Timestream for InfluxDB databases have no public address
# description: A publicly accessible database is one security group change away from the internet.
# custom:
#   id: timestream-no-public-access
#   types: [AWS::Timestream::InfluxDBCluster, AWS::Timestream::InfluxDBInstance]
#   severity: high
#   mode: fail
#   fix: Set PubliclyAccessible to false, or leave it out.
package cfngate.timestream.no_public_access

deny contains {
	"path": "Properties.PubliclyAccessible",
	"msg": "the database is publicly accessible",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.PubliclyAccessible == true
}
