# METADATA
# title: Glue machine learning transforms are encrypted at rest
# description: A transform stores labelled samples of the records that it matches.
# custom:
#   id: glue-ml-transform-encryption
#   types: [AWS::Glue::MLTransform]
#   severity: medium
#   mode: warn
#   controls: [FSBP Glue.3]
#   fix: Set TransformEncryption.MLUserDataEncryption.MLUserDataEncryptionMode to SSE-KMS, with a KmsKeyId.
#   with: {kmsKey: null}
package cfngate.glue.ml_transform_encryption

deny contains {
	"path": "Properties.TransformEncryption",
	"msg": "the transform's data is not encrypted",
	"edit": {"path": "Properties.TransformEncryption.MLUserDataEncryption", "set": {"MLUserDataEncryptionMode": "SSE-KMS", "KmsKeyId": input.With.kmsKey}},
} if {
	not input.Resource.Properties.TransformEncryption.MLUserDataEncryption.MLUserDataEncryptionMode == "SSE-KMS"
}
