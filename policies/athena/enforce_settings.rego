# METADATA
# title: Athena workgroups impose their settings on clients
# description: Otherwise a client can send results to a bucket of its own choice, under any encryption.
# custom:
#   id: athena-enforce-settings
#   types: [AWS::Athena::WorkGroup]
#   severity: medium
#   mode: warn
#   fix: Set WorkGroupConfiguration.EnforceWorkGroupConfiguration to true.
package cfngate.athena.enforce_settings

deny contains {
	"path": "Properties.WorkGroupConfiguration.EnforceWorkGroupConfiguration",
	"msg": "clients may override the workgroup's settings",
	"edit": {"set": true, "risk": "queries would no longer write their results where their clients ask"},
} if {
	input.Resource.Properties.WorkGroupConfiguration.EnforceWorkGroupConfiguration == false
}
