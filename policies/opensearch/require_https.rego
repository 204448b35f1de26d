# METADATA
# title: OpenSearch domains refuse plain HTTP
# description: Over plain HTTP, documents and credentials cross the network in the clear.
# custom:
#   id: opensearch-require-https
#   types: [AWS::Elasticsearch::Domain, AWS::OpenSearchService::Domain]
#   severity: medium
#   mode: warn
#   controls: [FSBP Opensearch.8, FSBP ES.8]
#   fix: Set DomainEndpointOptions.EnforceHTTPS to true.
package cfngate.opensearch.require_https

deny contains {
	"path": "Properties.DomainEndpointOptions.EnforceHTTPS",
	"msg": "the domain accepts plain HTTP",
	"edit": {"set": true, "risk": "clients that do not use TLS would be cut off"},
} if {
	not input.Resource.Properties.DomainEndpointOptions.EnforceHTTPS == true
}
