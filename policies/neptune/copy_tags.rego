# METADATA
# title: Neptune snapshots carry the tags of their cluster
# description: A snapshot without its tags escapes the access rules and inventories that go by them.
# custom:
#   id: neptune-copy-tags
#   types: [AWS::Neptune::DBCluster]
#   severity: low
#   mode: warn
#   controls: [FSBP Neptune.8]
#   fix: Set CopyTagsToSnapshot to true.
package cfngate.neptune.copy_tags

deny contains {
	"path": "Properties.CopyTagsToSnapshot",
	"msg": "tags are not copied to snapshots",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.CopyTagsToSnapshot == true
}
