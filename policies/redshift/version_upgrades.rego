# METADATA
# title: Redshift clusters take version upgrades
# description: New versions carry the security fixes of the engine.
# custom:
#   id: redshift-version-upgrades
#   types: [AWS::Redshift::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP Redshift.6]
#   fix: Set AllowVersionUpgrade to true, or leave it out.
package cfngate.redshift.version_upgrades

deny contains {
	"path": "Properties.AllowVersionUpgrade",
	"msg": "version upgrades are turned off",
	"edit": {"set": true},
} if {
	input.Resource.Properties.AllowVersionUpgrade == false
}
