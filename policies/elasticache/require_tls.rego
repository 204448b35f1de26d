# METADATA
# title: ElastiCache caches refuse connections without TLS
# description: By default keys, values and passwords cross the network in the clear.
# custom:
#   id: elasticache-require-tls
#   types: [AWS::ElastiCache::CacheCluster, AWS::ElastiCache::ReplicationGroup]
#   severity: medium
#   mode: warn
#   controls: [FSBP ElastiCache.5]
#   fix: Set TransitEncryptionEnabled to true, and TransitEncryptionMode, if present, to required. For Valkey or Redis OSS, use a replication group.
package cfngate.elasticache.require_tls

import data.cfngate.lib.elasticache

deny contains {
	"path": "Properties.TransitEncryptionEnabled",
	"msg": "connections are not encrypted",
	"edit": {"set": true, "risk": "clients that do not use TLS would be cut off"},
} if {
	not input.Resource.Properties.TransitEncryptionEnabled == true
	not elasticache.inherits
}

deny contains {
	"path": "Properties.TransitEncryptionMode",
	"msg": "plain connections are still accepted",
	"edit": {"set": "required", "risk": "clients that do not use TLS would be cut off"},
} if {
	input.Resource.Properties.TransitEncryptionEnabled == true
	lower(input.Resource.Properties.TransitEncryptionMode) == "preferred"
}
