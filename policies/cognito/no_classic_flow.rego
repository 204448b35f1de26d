# METADATA
# title: Cognito identity pools do not allow the classic flow
# description: In the classic flow the client picks its role, which bypasses the pool's role mappings and its limits on guests.
# custom:
#   id: cognito-no-classic-flow
#   types: [AWS::Cognito::IdentityPool]
#   severity: medium
#   mode: warn
#   fix: Remove AllowClassicFlow, and call GetCredentialsForIdentity.
package cfngate.cognito.no_classic_flow

deny contains {
	"path": "Properties.AllowClassicFlow",
	"msg": "clients can assume any role that trusts the pool",
	"edit": {"set": false, "risk": "clients of the classic flow would be cut off"},
} if {
	input.Resource.Properties.AllowClassicFlow == true
}
