# METADATA
# title: DynamoDB tables can be restored to a point in time
# description: Without it, items that a bug or an intruder overwrites or deletes are gone.
# custom:
#   id: dynamodb-point-in-time-recovery
#   types: [AWS::DynamoDB::GlobalTable, AWS::DynamoDB::Table]
#   severity: medium
#   mode: warn
#   controls: [FSBP DynamoDB.2]
#   fix: Set PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled to true. On a global table, set it in each replica.
package cfngate.dynamodb.point_in_time_recovery

deny contains {
	"path": "Properties.PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled",
	"msg": "point-in-time recovery is off",
	"edit": {"set": true},
} if {
	input.Resource.Type == "AWS::DynamoDB::Table"
	not input.Resource.Properties.PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled == true
}

deny contains {
	"path": ["Properties", "Replicas", i, "PointInTimeRecoverySpecification", "PointInTimeRecoveryEnabled"],
	"msg": "point-in-time recovery is off in this replica",
	"edit": {"set": true},
} if {
	some i, replica in input.Resource.Properties.Replicas
	not replica.PointInTimeRecoverySpecification.PointInTimeRecoveryEnabled == true
}
