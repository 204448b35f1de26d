# METADATA
# title: FSx backups and volumes carry the tags of their file system
# description: A backup without its tags escapes the access rules and inventories that go by them.
# custom:
#   id: fsx-copy-tags
#   types: [AWS::FSx::FileSystem]
#   severity: low
#   mode: warn
#   controls: [FSBP FSx.1, FSBP FSx.2]
#   fix: Set CopyTagsToBackups to true, and for OpenZFS CopyTagsToVolumes too.
package cfngate.fsx.copy_tags

import data.cfngate.lib.fsx

deny contains {"path": ["Properties", fsx.key, "CopyTagsToBackups"], "msg": "tags are not copied to backups", "edit": {"set": true}} if {
	not fsx.settings.CopyTagsToBackups == true
	not fsx.has_no_backups

	# ONTAP sets this on each volume.
	input.Resource.Properties.FileSystemType != "ONTAP"
}

deny contains {
	"path": "Properties.OpenZFSConfiguration.CopyTagsToVolumes",
	"msg": "tags are not copied to volumes",
	"edit": {"set": true},
} if {
	input.Resource.Properties.FileSystemType == "OPENZFS"
	not input.Resource.Properties.OpenZFSConfiguration.CopyTagsToVolumes == true
}
