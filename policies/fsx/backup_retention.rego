# METADATA
# title: FSx file systems keep automatic backups
# description: Without backups, deleted or ransomed files are gone. The minimum parameter sets the least number of days.
# custom:
#   id: fsx-backup-retention
#   types: [AWS::FSx::FileSystem]
#   severity: medium
#   mode: warn
#   fix: Set AutomaticBackupRetentionDays to at least the minimum, for example 30.
#   with: {minimum: 1}
package cfngate.fsx.backup_retention

import data.cfngate.lib.fsx
import data.cfngate.lib.retention

deny contains {"path": ["Properties", fsx.key, "AutomaticBackupRetentionDays"], "msg": msg, "edit": {"set": input.With.minimum}} if {
	not fsx.has_no_backups
	msg := retention.shortfall("automatic backups", days, "days")
}

default days := 30

days := stated if {
	stated := fsx.settings.AutomaticBackupRetentionDays
} else := 0 if {
	input.Resource.Properties.FileSystemType == "LUSTRE"
}
