# METADATA
# title: SQS queues stay encrypted
# description: New queues are encrypted at no cost. Turning that off stores messages in the clear, and lets the queue take anonymous requests.
# custom:
#   id: sqs-encryption
#   types: [AWS::SQS::Queue]
#   severity: medium
#   mode: warn
#   controls: [FSBP SQS.1]
#   fix: Remove SqsManagedSseEnabled, or set KmsMasterKeyId.
package cfngate.sqs.encryption

deny contains {"path": "Properties.SqsManagedSseEnabled", "msg": "encryption is turned off", "edit": {"set": true}} if {
	object.get(input.Resource, ["Properties", "KmsMasterKeyId"], "") == ""
	input.Resource.Properties.SqsManagedSseEnabled == false
}
