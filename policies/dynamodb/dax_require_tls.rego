# METADATA
# title: DAX clusters encrypt their connections
# description: By default items cross the network in the clear, and TLS cannot be turned on later.
# custom:
#   id: dynamodb-dax-require-tls
#   types: [AWS::DAX::Cluster]
#   severity: medium
#   mode: warn
#   controls: [FSBP DynamoDB.7]
#   fix: Set ClusterEndpointEncryptionType to TLS.
package cfngate.dynamodb.dax_require_tls

deny contains {
	"path": "Properties.ClusterEndpointEncryptionType",
	"msg": "connections are not encrypted",
	"edit": {"set": "TLS", "risk": "clients that do not use TLS would be cut off"},
} if {
	not input.Resource.Properties.ClusterEndpointEncryptionType == "TLS"
}
