# METADATA
# title: Redshift sends COPY and UNLOAD traffic through the VPC
# description: Otherwise that traffic escapes security groups, endpoint policies and flow logs, and can reach any bucket.
# custom:
#   id: redshift-enhanced-vpc-routing
#   types: [AWS::Redshift::Cluster, AWS::RedshiftServerless::Workgroup]
#   severity: medium
#   mode: warn
#   controls: [FSBP Redshift.7, FSBP RedshiftServerless.1]
#   fix: Set EnhancedVpcRouting to true.
package cfngate.redshift.enhanced_vpc_routing

deny contains {
	"path": "Properties.EnhancedVpcRouting",
	"msg": "enhanced VPC routing is off",
	"edit": {"set": true, "risk": "COPY and UNLOAD would fail without a route from the VPC"},
} if {
	not input.Resource.Properties.EnhancedVpcRouting == true
}
