# METADATA
# title: EFS file systems are backed up
# description: Outside the console only One Zone file systems are backed up by default, and deleted files cannot otherwise be recovered.
# custom:
#   id: efs-backups
#   types: [AWS::EFS::FileSystem]
#   related: [AWS::Backup::BackupSelection]
#   severity: medium
#   mode: warn
#   controls: [FSBP EFS.2, FSBP EFS.7]
#   fix: Set BackupPolicy.Status to ENABLED, or name the file system in a backup selection.
package cfngate.efs.backups

import data.cfngate.lib.link

deny contains {
	"path": "Properties.BackupPolicy",
	"msg": "the file system is not backed up",
	"edit": {"path": "Properties.BackupPolicy.Status", "set": "ENABLED"},
} if {
	not is_backed_up
}

is_backed_up if input.Resource.Properties.BackupPolicy.Status == "ENABLED"

is_backed_up if {
	not input.Resource.Properties.BackupPolicy
	input.Resource.Properties.AvailabilityZoneName
}

is_backed_up if count(link.referrers("AWS::Backup::BackupSelection", "BackupSelection.Resources")) > 0
