# METADATA
# title: Cognito app clients do not reveal who has an account
# description: By default, sign-in errors tell an unknown user from a wrong password, which lets anyone test a list of addresses.
# custom:
#   id: cognito-hide-user-existence
#   types: [AWS::Cognito::UserPoolClient]
#   severity: low
#   mode: warn
#   fix: Set PreventUserExistenceErrors to ENABLED.
package cfngate.cognito.hide_user_existence

deny contains {
	"path": "Properties.PreventUserExistenceErrors",
	"msg": "errors reveal whether a user exists",
	"edit": {"set": "ENABLED"},
} if {
	not input.Resource.Properties.PreventUserExistenceErrors == "ENABLED"
	not is_for_machines
}

is_for_machines if "client_credentials" in input.Resource.Properties.AllowedOAuthFlows
