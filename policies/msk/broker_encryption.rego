# METADATA
# title: MSK brokers encrypt the traffic between them
# description: Otherwise every record is replicated in the clear, and changing that replaces the cluster.
# custom:
#   id: msk-broker-encryption
#   types: [AWS::MSK::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP MSK.1]
#   fix: Set EncryptionInfo.EncryptionInTransit.InCluster to true, or leave it out.
package cfngate.msk.broker_encryption

deny contains {
	"path": "Properties.EncryptionInfo.EncryptionInTransit.InCluster",
	"msg": "traffic between brokers is not encrypted",
	"edit": {"set": true},
} if {
	input.Resource.Properties.EncryptionInfo.EncryptionInTransit.InCluster == false
}
