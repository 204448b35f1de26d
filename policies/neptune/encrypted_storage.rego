# METADATA
# title: Neptune clusters are encrypted at rest
# description: Encryption also covers backups and snapshots, and turning it on later replaces the cluster.
# custom:
#   id: neptune-encrypted-storage
#   types: [AWS::Neptune::DBCluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP Neptune.1]
#   fix: Set StorageEncrypted to true before the cluster is created.
package cfngate.neptune.encrypted_storage

import data.cfngate.lib.rds

deny contains {"path": "Properties.StorageEncrypted", "msg": "the cluster does not ask for encryption", "edit": {"set": true}} if {
	not input.Resource.Properties.StorageEncrypted == true
	not input.Resource.Properties.GlobalClusterIdentifier
	not rds.is_restored
}
