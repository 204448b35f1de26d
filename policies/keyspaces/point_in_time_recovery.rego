# METADATA
# title: Keyspaces tables can be restored to a point in time
# description: It is the only backup that Keyspaces has.
# custom:
#   id: keyspaces-point-in-time-recovery
#   types: [AWS::Cassandra::Table]
#   severity: medium
#   mode: warn
#   fix: Set PointInTimeRecoveryEnabled to true.
package cfngate.keyspaces.point_in_time_recovery

deny contains {"path": "Properties.PointInTimeRecoveryEnabled", "msg": "point-in-time recovery is off", "edit": {"set": true}} if {
	not input.Resource.Properties.PointInTimeRecoveryEnabled == true
}
