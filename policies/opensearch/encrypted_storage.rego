# METADATA
# title: OpenSearch domains are encrypted at rest
# description: Indexes, logs and automated snapshots are stored unencrypted by default.
# custom:
#   id: opensearch-encrypted-storage
#   types: [AWS::Elasticsearch::Domain, AWS::OpenSearchService::Domain]
#   severity: medium
#   mode: warn
#   controls: [FSBP Opensearch.1, FSBP ES.1]
#   fix: Set EncryptionAtRestOptions.Enabled to true.
package cfngate.opensearch.encrypted_storage

deny contains {
	"path": "Properties.EncryptionAtRestOptions.Enabled",
	"msg": "the domain is not encrypted at rest",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.EncryptionAtRestOptions.Enabled == true
}
