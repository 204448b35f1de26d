# METADATA
# title: Redshift warehouses have no public address
# description: A publicly accessible warehouse is one security group change away from the internet.
# related_resources:
#   - ref: https://docs.aws.amazon.com/securityhub/latest/userguide/redshift-controls.html#redshift-1
# custom:
#   id: redshift-no-public-access
#   types: [AWS::Redshift::Cluster, AWS::RedshiftServerless::Workgroup]
#   severity: critical
#   mode: fail
#   controls: [FSBP Redshift.1, FSBP RedshiftServerless.3]
#   fix: Set PubliclyAccessible to false, and reach the warehouse from inside its VPC.
package cfngate.redshift.no_public_access

deny contains {
	"path": ["Properties", "PubliclyAccessible"],
	"msg": "the warehouse is publicly accessible",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.PubliclyAccessible == true
}
