# METADATA
# title: DAX clusters have three nodes
# description: With fewer, the loss of a zone can take the cache down and send its whole load to the table.
# custom:
#   id: dynamodb-dax-nodes
#   types: [AWS::DAX::Cluster]
#   severity: low
#   mode: warn
#   fix: Set ReplicationFactor to 3 or more.
package cfngate.dynamodb.dax_nodes

deny contains {
	"path": "Properties.ReplicationFactor",
	"msg": "the cluster has fewer than three nodes",
	"edit": {"set": 3},
} if {
	input.Resource.Properties.ReplicationFactor < 3
}
