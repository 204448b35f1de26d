# METADATA
# title: Redshift clusters are encrypted at rest
# description: Redshift encrypts a new cluster by default and refuses to create one without; an older cluster stays unencrypted if asked.
# custom:
#   id: redshift-encrypted-storage
#   types: [AWS::Redshift::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP Redshift.10]
#   fix: Set Encrypted to true, or leave it out.
package cfngate.redshift.encrypted_storage

deny contains {
	"path": "Properties.Encrypted",
	"msg": "encryption is turned off",
	"edit": {"set": true},
} if {
	input.Resource.Properties.Encrypted == false
}
