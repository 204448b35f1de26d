# METADATA
# title: OpenSearch Serverless collections are protected from deletion
# description: Without it, one mistaken call or stack deletion destroys the collection.
# custom:
#   id: opensearch-serverless-deletion-protection
#   types: [AWS::OpenSearchServerless::Collection]
#   severity: medium
#   mode: warn
#   fix: Set DeletionProtection to ENABLED.
package cfngate.opensearch.serverless_deletion_protection

deny contains {
	"path": "Properties.DeletionProtection",
	"msg": "deletion protection is off",
	"edit": {"set": "ENABLED"},
} if {
	not input.Resource.Properties.DeletionProtection == "ENABLED"
}
