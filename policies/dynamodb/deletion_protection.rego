# METADATA
# title: DynamoDB tables are protected from deletion
# description: Without it, one mistaken call or stack deletion destroys the table.
# custom:
#   id: dynamodb-deletion-protection
#   types: [AWS::DynamoDB::GlobalTable, AWS::DynamoDB::Table]
#   severity: medium
#   mode: warn
#   controls: [FSBP DynamoDB.6]
#   fix: Set DeletionProtectionEnabled to true. On a global table, set it in each replica.
package cfngate.dynamodb.deletion_protection

deny contains {"path": "Properties.DeletionProtectionEnabled", "msg": "deletion protection is off", "edit": {"set": true}} if {
	input.Resource.Type == "AWS::DynamoDB::Table"
	not input.Resource.Properties.DeletionProtectionEnabled == true
}

deny contains {
	"path": ["Properties", "Replicas", i, "DeletionProtectionEnabled"],
	"msg": "deletion protection is off in this replica",
	"edit": {"set": true},
} if {
	some i, replica in input.Resource.Properties.Replicas
	not replica.DeletionProtectionEnabled == true
}
