# METADATA
# title: Kinesis streams are encrypted at rest
# description: Records are stored unencrypted by default.
# custom:
#   id: kinesis-encrypted-stream
#   types: [AWS::Kinesis::Stream]
#   severity: medium
#   mode: warn
#   controls: [FSBP Kinesis.1]
#   fix: Add StreamEncryption with EncryptionType KMS and a KeyId, such as alias/aws/kinesis.
#   with: {kmsKey: alias/aws/kinesis}
package cfngate.kinesis.encrypted_stream

deny contains {
	"path": "Properties.StreamEncryption",
	"msg": "the stream is not encrypted",
	"edit": {"set": {"EncryptionType": "KMS", "KeyId": input.With.kmsKey}},
} if {
	not input.Resource.Properties.StreamEncryption.EncryptionType == "KMS"
}
