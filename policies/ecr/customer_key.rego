# METADATA
# title: ECR repositories are encrypted with a customer managed key
# description: Images are always encrypted, but only a key of your own can be audited and revoked. It cannot be changed later.
# custom:
#   id: ecr-customer-key
#   types: [AWS::ECR::Repository]
#   severity: low
#   mode: warn
#   controls: [SecurityHub ECR.5]
#   fix: Set EncryptionConfiguration, with EncryptionType KMS and a KmsKey.
#   with: {kmsKey: null}
package cfngate.ecr.customer_key

deny contains {
	"path": "Properties.EncryptionConfiguration",
	"msg": "images are encrypted with a key that AWS manages",
	"edit": {"set": {"EncryptionType": "KMS", "KmsKey": input.With.kmsKey}},
} if {
	object.get(input.Resource, ["Properties", "EncryptionConfiguration", "KmsKey"], "") == ""
}
