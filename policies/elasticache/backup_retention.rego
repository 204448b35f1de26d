# METADATA
# title: Valkey and Redis OSS caches keep backups
# description: Backups are off by default, so data that only the cache holds is lost with it. The minimum parameter sets the least number of days.
# custom:
#   id: elasticache-backup-retention
#   types: [AWS::ElastiCache::CacheCluster, AWS::ElastiCache::ReplicationGroup, AWS::ElastiCache::ServerlessCache]
#   severity: medium
#   mode: warn
#   controls: [FSBP ElastiCache.1]
#   fix: Set SnapshotRetentionLimit to 1 or more, up to 35.
#   with: {minimum: 1}
package cfngate.elasticache.backup_retention

import data.cfngate.lib.elasticache
import data.cfngate.lib.retention

deny contains {"path": "Properties.SnapshotRetentionLimit", "msg": msg, "edit": {"set": input.With.minimum}} if {
	not input.Resource.Properties.GlobalReplicationGroupId
	elasticache.engine != "memcached"
	msg := retention.shortfall("automatic backups", days, "days")
}

default days := 0

days := input.Resource.Properties.SnapshotRetentionLimit
