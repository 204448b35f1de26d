# METADATA
# title: Cognito identity pools give no credentials to guests
# description: Anyone who reads the pool's id out of the app gets AWS credentials for the guest role.
# custom:
#   id: cognito-no-guest-identities
#   types: [AWS::Cognito::IdentityPool]
#   severity: medium
#   mode: warn
#   controls: [FSBP Cognito.2]
#   fix: Set AllowUnauthenticatedIdentities to false.
package cfngate.cognito.no_guest_identities

deny contains {
	"path": "Properties.AllowUnauthenticatedIdentities",
	"msg": "anyone can get AWS credentials without signing in",
	"edit": {"set": false, "risk": "guests would be cut off"},
} if {
	input.Resource.Properties.AllowUnauthenticatedIdentities == true
}
