# METADATA
# title: RDS snapshots carry the tags of their database
# description: A snapshot without its tags escapes the access rules and inventories that go by them.
# custom:
#   id: rds-copy-tags
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   severity: low
#   mode: warn
#   controls: [FSBP RDS.16, FSBP RDS.17, FSBP RDS.47, FSBP RDS.48]
#   fix: Set CopyTagsToSnapshot to true. For Aurora, set it on the cluster.
package cfngate.rds.copy_tags

import data.cfngate.lib.rds

deny contains {"path": "Properties.CopyTagsToSnapshot", "msg": "tags are not copied to snapshots", "edit": {"set": true}} if {
	not rds.is_cluster_member
	not input.Resource.Properties.CopyTagsToSnapshot == true
}
