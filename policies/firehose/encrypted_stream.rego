# METADATA
# title: Firehose streams are encrypted at rest
# description: Records that are put directly are held unencrypted by default until they are delivered.
# custom:
#   id: firehose-encrypted-stream
#   types: [AWS::KinesisFirehose::DeliveryStream]
#   severity: medium
#   mode: warn
#   controls: [FSBP DataFirehose.1]
#   fix: Add DeliveryStreamEncryptionConfigurationInput, with KeyType AWS_OWNED_CMK or CUSTOMER_MANAGED_CMK.
package cfngate.firehose.encrypted_stream

deny contains {
	"path": "Properties.DeliveryStreamEncryptionConfigurationInput",
	"msg": "the stream is not encrypted",
	"edit": {"set": {"KeyType": "AWS_OWNED_CMK"}},
} if {
	not input.Resource.Properties.DeliveryStreamEncryptionConfigurationInput

	# Firehose does not store what it reads from these, and relies on their encryption.
	not input.Resource.Properties.KinesisStreamSourceConfiguration
	not input.Resource.Properties.MSKSourceConfiguration
}
