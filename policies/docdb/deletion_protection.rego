# METADATA
# title: DocumentDB clusters are protected from deletion
# description: Without it, one mistaken call or stack deletion destroys the cluster.
# custom:
#   id: docdb-deletion-protection
#   types: [AWS::DocDB::DBCluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP DocumentDB.5]
#   fix: Set DeletionProtection to true.
package cfngate.docdb.deletion_protection

deny contains {
	"path": "Properties.DeletionProtection",
	"msg": "deletion protection is off",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.DeletionProtection == true
}
