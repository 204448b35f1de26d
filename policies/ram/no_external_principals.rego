# METADATA
# title: Resource shares stay inside the organization
# description: By default a share accepts any account, so one mistyped id offers the resources to a stranger.
# custom:
#   id: ram-no-external-principals
#   types: [AWS::RAM::ResourceShare]
#   severity: medium
#   mode: warn
#   fix: Set AllowExternalPrincipals to false.
package cfngate.ram.no_external_principals

deny contains {
	"path": "Properties.AllowExternalPrincipals",
	"msg": "the share accepts accounts outside the organization",
	"edit": {"set": false, "risk": "accounts outside the organization would be cut off"},
} if {
	not input.Resource.Properties.AllowExternalPrincipals == false
}
