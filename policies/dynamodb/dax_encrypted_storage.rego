# METADATA
# title: DAX clusters are encrypted at rest
# description: DAX writes items of an encrypted table to its own disks, and encryption cannot be turned on later.
# custom:
#   id: dynamodb-dax-encrypted-storage
#   types: [AWS::DAX::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP DynamoDB.3]
#   fix: Set SSESpecification.SSEEnabled to true.
package cfngate.dynamodb.dax_encrypted_storage

deny contains {"path": "Properties.SSESpecification.SSEEnabled", "msg": "the cluster is not encrypted", "edit": {"set": true}} if {
	not input.Resource.Properties.SSESpecification.SSEEnabled == true
}
