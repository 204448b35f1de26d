# METADATA
# title: Athena workgroups choose how results are encrypted
# description: Results are copies of the data queried, and otherwise have only the default encryption of whichever bucket they land in.
# custom:
#   id: athena-results-key
#   types: [AWS::Athena::WorkGroup]
#   severity: low
#   mode: warn
#   fix: Set WorkGroupConfiguration.ResultConfiguration.EncryptionConfiguration, or use managed query results.
#   with: {kmsKey: null}
package cfngate.athena.results_key

deny contains {
	"path": "Properties.WorkGroupConfiguration.ResultConfiguration.EncryptionConfiguration",
	"msg": "no encryption is chosen for query results",
	"edit": {"set": {"EncryptionOption": "SSE_KMS", "KmsKey": input.With.kmsKey}},
} if {
	not input.Resource.Properties.WorkGroupConfiguration.ResultConfiguration.EncryptionConfiguration
	not input.Resource.Properties.WorkGroupConfiguration.ManagedQueryResultsConfiguration.Enabled == true
}
