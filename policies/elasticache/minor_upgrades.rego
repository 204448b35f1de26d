# METADATA
# title: Valkey and Redis OSS caches take minor upgrades
# description: Minor versions carry the security fixes of the engine.
# custom:
#   id: elasticache-minor-upgrades
#   types: [AWS::ElastiCache::CacheCluster, AWS::ElastiCache::ReplicationGroup]
#   severity: medium
#   mode: warn
#   controls: [FSBP ElastiCache.2]
#   fix: Set AutoMinorVersionUpgrade to true.
package cfngate.elasticache.minor_upgrades

import data.cfngate.lib.elasticache

deny contains {"path": "Properties.AutoMinorVersionUpgrade", "msg": "automatic minor upgrades are turned off", "edit": {"set": true}} if {
	input.Resource.Properties.AutoMinorVersionUpgrade == false
	elasticache.engine != "memcached"
}
