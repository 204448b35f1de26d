# METADATA
# title: Redshift clusters keep a week of snapshots
# description: >-
#   Corruption or an intrusion is often noticed days later, and by default the backups from before it are gone after one day. The minimum parameter sets
#   the least number of days.
# custom:
#   id: redshift-backup-retention
#   types: [AWS::Redshift::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP Redshift.3]
#   fix: Set AutomatedSnapshotRetentionPeriod to 7 or more, up to 35.
#   with: {minimum: 7}
package cfngate.redshift.backup_retention

import data.cfngate.lib.retention

deny contains {"path": "Properties.AutomatedSnapshotRetentionPeriod", "msg": msg, "edit": {"set": input.With.minimum}} if {
	msg := retention.shortfall("automated snapshots", days, "days")
}

default days := 1

days := input.Resource.Properties.AutomatedSnapshotRetentionPeriod
