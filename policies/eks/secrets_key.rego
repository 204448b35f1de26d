# METADATA
# title: EKS encrypts Kubernetes secrets with a customer managed key
# description: EKS encrypts them with a key of its own by default, whose use you can neither audit nor revoke.
# custom:
#   id: eks-secrets-key
#   types: [AWS::EKS::Cluster]
#   severity: low
#   mode: warn
#   controls: [FSBP EKS.3]
#   fix: Add an EncryptionConfig entry with Resources [secrets] and a Provider.KeyArn.
#   with: {kmsKey: null}
package cfngate.eks.secrets_key

deny contains {
	"path": "Properties.EncryptionConfig",
	"msg": "Kubernetes secrets are encrypted with a key that AWS owns",
	"edit": {"append": {"Provider": {"KeyArn": input.With.kmsKey}, "Resources": ["secrets"]}},
} if {
	not has_key
}

has_key if {
	some entry in input.Resource.Properties.EncryptionConfig
	entry.Provider.KeyArn != ""
}
