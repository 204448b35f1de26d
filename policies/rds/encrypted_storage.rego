# METADATA
# title: RDS databases are encrypted at rest
# description: Encryption also covers backups and snapshots, and turning it on later replaces the database.
# custom:
#   id: rds-encrypted-storage
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP RDS.3, FSBP RDS.27, CIS 2.2.1]
#   fix: Set StorageEncrypted to true before the database is created.
package cfngate.rds.encrypted_storage

import data.cfngate.lib.rds

deny contains {"path": ["Properties", "StorageEncrypted"], "msg": msg, "edit": {"set": true}} if {
	not input.Resource.Properties.StorageEncrypted == true
	not decided_elsewhere
}

default msg := "the database does not ask for encryption"

# A template does not show how old its cluster is.
msg := "the cluster does not ask for encryption: a new one gets a key that AWS owns, and one from before February 2026 has none" if {
	rds.is_cluster
	not input.Resource.Properties.DBClusterInstanceClass
}

decided_elsewhere if rds.is_cluster_member

decided_elsewhere if rds.is_replica

decided_elsewhere if rds.is_restored

decided_elsewhere if input.Resource.Properties.GlobalClusterIdentifier

# Aurora Serverless v1 is always encrypted.
decided_elsewhere if input.Resource.Properties.EngineMode == "serverless"

# So is an express cluster, which is newer than Aurora's encryption by default.
decided_elsewhere if input.Resource.Properties.WithExpressConfiguration == true
