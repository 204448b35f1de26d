# METADATA
# title: Aurora DSQL clusters are protected from deletion
# description: Without it, one mistaken call or stack deletion destroys the cluster.
# custom:
#   id: dsql-deletion-protection
#   types: [AWS::DSQL::Cluster]
#   severity: medium
#   mode: warn
#   fix: Set DeletionProtectionEnabled to true.
package cfngate.dsql.deletion_protection

deny contains {"path": "Properties.DeletionProtectionEnabled", "msg": "deletion protection is off", "edit": {"set": true}} if {
	input.Resource.Properties.DeletionProtectionEnabled == false
}
