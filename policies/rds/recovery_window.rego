# METADATA
# title: RDS databases can be restored to any moment of the past week
# description: >-
#   Corruption or an intrusion is often noticed days later, and by default the backups from before it are gone after one day. The minimum parameter sets
#   the least number of days.
# custom:
#   id: rds-recovery-window
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP RDS.11, SecurityHub RDS.50]
#   fix: Set BackupRetentionPeriod to 7 or more. RDS allows up to 35.
#   with: {minimum: 7}
package cfngate.rds.recovery_window

import data.cfngate.lib.rds
import data.cfngate.lib.retention

deny contains {"path": "Properties.BackupRetentionPeriod", "msg": msg, "edit": {"set": input.With.minimum}} if {
	not rds.is_cluster_member
	not rds.is_replica

	# rds-backup-retention reports backups that are off.
	rds.backup_days > 0
	msg := retention.shortfall("automated backups", rds.backup_days, "days")
}
