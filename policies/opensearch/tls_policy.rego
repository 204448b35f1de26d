# METADATA
# title: OpenSearch domains use a current TLS policy
# description: The policies of 2019 lack TLS 1.3 and allow ciphers without forward secrecy, and one of them is the default.
# custom:
#   id: opensearch-tls-policy
#   types: [AWS::Elasticsearch::Domain, AWS::OpenSearchService::Domain]
#   severity: medium
#   mode: warn
#   controls: [FSBP Opensearch.8, FSBP ES.8]
#   fix: Set DomainEndpointOptions.TLSSecurityPolicy to Policy-Min-TLS-1-2-PFS-2023-10 or a later policy.
package cfngate.opensearch.tls_policy

deny contains {
	"path": "Properties.DomainEndpointOptions.TLSSecurityPolicy",
	"msg": "the domain uses a TLS policy of 2019",
	"edit": {"set": "Policy-Min-TLS-1-2-PFS-2023-10", "risk": "clients with an older TLS would be cut off"},
} if {
	not is_current
}

is_current if {
	name := input.Resource.Properties.DomainEndpointOptions.TLSSecurityPolicy
	not endswith(name, "-2019-07")
}
