# METADATA
# title: OpenSearch nodes encrypt the traffic between them
# description: Documents that arrive over HTTPS are otherwise passed between nodes in the clear.
# custom:
#   id: opensearch-node-to-node-encryption
#   types: [AWS::Elasticsearch::Domain, AWS::OpenSearchService::Domain]
#   severity: medium
#   mode: warn
#   controls: [FSBP Opensearch.3, FSBP ES.3]
#   fix: Set NodeToNodeEncryptionOptions.Enabled to true.
package cfngate.opensearch.node_to_node_encryption

deny contains {
	"path": "Properties.NodeToNodeEncryptionOptions.Enabled",
	"msg": "traffic between nodes is not encrypted",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.NodeToNodeEncryptionOptions.Enabled == true
}
