# METADATA
# title: MemoryDB clusters keep snapshots
# description: >-
#   MemoryDB is a primary database, and its transaction log does not undo a mistaken write or flush. The minimum parameter sets the least number of days.
# custom:
#   id: memorydb-backup-retention
#   types: [AWS::MemoryDB::Cluster]
#   severity: medium
#   mode: warn
#   fix: Set SnapshotRetentionLimit to 1 or more, up to 35.
#   with: {minimum: 1}
package cfngate.memorydb.backup_retention

import data.cfngate.lib.retention

deny contains {"path": "Properties.SnapshotRetentionLimit", "msg": msg, "edit": {"set": input.With.minimum}} if {
	msg := retention.shortfall("automatic snapshots", days, "days")
}

default days := 0

days := input.Resource.Properties.SnapshotRetentionLimit
