# METADATA
# title: OpenSearch domains take service software updates
# description: Optional updates carry security fixes, and are otherwise never installed.
# custom:
#   id: opensearch-software-updates
#   types: [AWS::OpenSearchService::Domain]
#   severity: low
#   mode: warn
#   controls: [FSBP Opensearch.10]
#   fix: Set SoftwareUpdateOptions.AutoSoftwareUpdateEnabled to true.
package cfngate.opensearch.software_updates

deny contains {
	"path": "Properties.SoftwareUpdateOptions.AutoSoftwareUpdateEnabled",
	"msg": "automatic software updates are off",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.SoftwareUpdateOptions.AutoSoftwareUpdateEnabled == true
}
