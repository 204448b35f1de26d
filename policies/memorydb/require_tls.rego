# METADATA
# title: MemoryDB clusters keep TLS on
# description: Without TLS, data crosses the network in the clear and the cluster cannot demand a sign-in.
# custom:
#   id: memorydb-require-tls
#   types: [AWS::MemoryDB::Cluster, AWS::MemoryDB::MultiRegionCluster]
#   severity: high
#   mode: warn
#   fix: Set TLSEnabled to true, or leave it out.
package cfngate.memorydb.require_tls

deny contains {
	"path": "Properties.TLSEnabled",
	"msg": "TLS is turned off",
	"edit": {"set": true, "risk": "clients that do not use TLS would be cut off"},
} if {
	input.Resource.Properties.TLSEnabled == false
}
