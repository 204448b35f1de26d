# METADATA
# title: Neptune clusters keep a week of backups
# description: >-
#   Corruption or an intrusion is often noticed days later, and by default the backups from before it are gone after one day. The minimum parameter sets
#   the least number of days.
# custom:
#   id: neptune-backup-retention
#   types: [AWS::Neptune::DBCluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP Neptune.5]
#   fix: Set BackupRetentionPeriod to 7 or more, up to 35.
#   with: {minimum: 7}
package cfngate.neptune.backup_retention

import data.cfngate.lib.retention

deny contains {"path": "Properties.BackupRetentionPeriod", "msg": msg, "edit": {"set": input.With.minimum}} if {
	msg := retention.shortfall("automated backups", days, "days")
}

default days := 1

days := input.Resource.Properties.BackupRetentionPeriod
