# METADATA
# title: RSA certificates have keys of at least 2,048 bits
# description: A 1,024-bit key is within reach of a well-funded attacker, and browsers refuse it.
# custom:
#   id: acm-key-length
#   types: [AWS::CertificateManager::Certificate]
#   severity: high
#   mode: fail
#   controls: [FSBP ACM.2]
#   fix: Set KeyAlgorithm to RSA_2048, which is the default, or to EC_prime256v1.
package cfngate.acm.key_length

deny contains {
	"path": "Properties.KeyAlgorithm",
	"msg": "the key has only 1,024 bits",
	"edit": {"set": "RSA_2048"},
} if {
	input.Resource.Properties.KeyAlgorithm == "RSA_1024"
}
