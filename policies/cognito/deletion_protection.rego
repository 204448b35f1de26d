# METADATA
# title: Cognito user pools are protected from deletion
# description: Passwords and MFA settings cannot be exported, so a deleted pool cannot be restored.
# custom:
#   id: cognito-deletion-protection
#   types: [AWS::Cognito::UserPool]
#   severity: medium
#   mode: warn
#   controls: [SecurityHub Cognito.6]
#   fix: Set DeletionProtection to ACTIVE.
package cfngate.cognito.deletion_protection

deny contains {"path": "Properties.DeletionProtection", "msg": "deletion protection is off", "edit": {"set": "ACTIVE"}} if {
	not input.Resource.Properties.DeletionProtection == "ACTIVE"
}
