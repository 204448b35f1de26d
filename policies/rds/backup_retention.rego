# METADATA
# title: RDS databases keep automated backups
# description: >-
#   A retention period of 0 turns backups off and deletes the existing ones, so the database cannot be restored to a point in time. The minimum parameter
#   sets the least number of days.
# related_resources:
#   - ref: https://docs.aws.amazon.com/AmazonRDS/latest/UserGuide/USER_WorkingWithAutomatedBackups.html
# custom:
#   id: rds-backup-retention
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   severity: high
#   mode: fail
#   controls: [FSBP RDS.11]
#   fix: Set BackupRetentionPeriod to at least the minimum, for example 7. RDS allows up to 35.
#   with: {minimum: 1}
package cfngate.rds.backup_retention

import data.cfngate.lib.rds

deny contains {"path": ["Properties", "BackupRetentionPeriod"], "msg": msg, "edit": {"set": max({input.With.minimum, 7})}} if {
	not rds.is_cluster_member
	rds.backup_days < input.With.minimum
	not rds.is_replica
}

msg := "automated backups are turned off" if {
	rds.backup_days == 0
} else := sprintf("the backup retention period is %v, below the minimum of %v days", [rds.backup_days, input.With.minimum]) if {
	input.Resource.Properties.BackupRetentionPeriod
} else := sprintf("the backup retention period defaults to 1, below the minimum of %v days", [input.With.minimum])
