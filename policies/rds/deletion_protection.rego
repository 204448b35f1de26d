# METADATA
# title: RDS databases are protected from deletion
# description: Without it, one mistaken call or stack deletion destroys the database.
# custom:
#   id: rds-deletion-protection
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP RDS.7, FSBP RDS.8]
#   fix: Set DeletionProtection to true. For Aurora, set it on the cluster.
package cfngate.rds.deletion_protection

import data.cfngate.lib.rds

deny contains {"path": "Properties.DeletionProtection", "msg": "deletion protection is off", "edit": {"set": true}} if {
	not rds.is_cluster_member
	not input.Resource.Properties.DeletionProtection == true
}
