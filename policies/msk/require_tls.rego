# METADATA
# title: MSK clusters refuse clients without TLS
# description: A plaintext listener carries records in the clear, and cannot authenticate its clients.
# custom:
#   id: msk-require-tls
#   types: [AWS::MSK::Cluster]
#   severity: high
#   mode: warn
#   fix: Set EncryptionInfo.EncryptionInTransit.ClientBroker to TLS, or leave it out.
package cfngate.msk.require_tls

deny contains {
	"path": "Properties.EncryptionInfo.EncryptionInTransit.ClientBroker",
	"msg": "clients may connect without TLS",
	"edit": {"set": "TLS", "risk": "clients that do not use TLS would be cut off"},
} if {
	input.Resource.Properties.EncryptionInfo.EncryptionInTransit.ClientBroker != "TLS"
}
