# METADATA
# title: DynamoDB tables are encrypted with a key in your account
# description: The default key belongs to AWS, so its use leaves no trace in CloudTrail and cannot be revoked.
# custom:
#   id: dynamodb-kms-key
#   types: [AWS::DynamoDB::GlobalTable, AWS::DynamoDB::Table]
#   severity: low
#   mode: warn
#   fix: Set SSESpecification.SSEEnabled to true, and name a key in KMSMasterKeyId if you want to control it.
package cfngate.dynamodb.kms_key

deny contains {
	"path": "Properties.SSESpecification.SSEEnabled",
	"msg": "the table is encrypted with a key that AWS owns",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.SSESpecification.SSEEnabled == true
}
