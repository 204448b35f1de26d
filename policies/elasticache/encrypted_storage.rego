# METADATA
# title: ElastiCache replication groups are encrypted at rest
# description: Encryption covers backups and swap, and turning it on later replaces the group. Only Valkey has it by default.
# custom:
#   id: elasticache-encrypted-storage
#   types: [AWS::ElastiCache::ReplicationGroup]
#   severity: medium
#   mode: warn
#   controls: [FSBP ElastiCache.4]
#   fix: Set AtRestEncryptionEnabled to true before the group is created.
package cfngate.elasticache.encrypted_storage

import data.cfngate.lib.elasticache

deny contains {"path": "Properties.AtRestEncryptionEnabled", "msg": "the group is not encrypted at rest", "edit": {"set": true}} if {
	not is_encrypted
	not elasticache.inherits
}

is_encrypted if input.Resource.Properties.AtRestEncryptionEnabled == true

is_encrypted if {
	not input.Resource.Properties.AtRestEncryptionEnabled == false
	elasticache.engine == "valkey"
}
