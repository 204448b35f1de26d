# METADATA
# title: EMR clusters have a security configuration
# description: Encryption and authentication are all off in a cluster without one.
# custom:
#   id: emr-security-configuration
#   types: [AWS::EMR::Cluster]
#   severity: medium
#   mode: warn
#   fix: Set SecurityConfiguration to the name of an AWS::EMR::SecurityConfiguration.
#   with: {securityConfiguration: null}
package cfngate.emr.security_configuration

deny contains {
	"path": "Properties.SecurityConfiguration",
	"msg": "the cluster has no security configuration",
	"edit": {"set": input.With.securityConfiguration},
} if {
	not input.Resource.Properties.SecurityConfiguration
}
