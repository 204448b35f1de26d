# METADATA
# title: Cognito app clients can revoke tokens
# description: Otherwise a stolen refresh token keeps working after its user signs out.
# custom:
#   id: cognito-token-revocation
#   types: [AWS::Cognito::UserPoolClient]
#   severity: medium
#   mode: warn
#   fix: Remove EnableTokenRevocation, or set it to true.
package cfngate.cognito.token_revocation

deny contains {"path": "Properties.EnableTokenRevocation", "msg": "refresh tokens cannot be revoked", "edit": {"set": true}} if {
	input.Resource.Properties.EnableTokenRevocation == false
}
