# METADATA
# title: KMS keys keep the check against lockout
# description: Without the check, a mistake in the policy leaves a key that no one in the account can manage.
# custom:
#   id: kms-lockout-check
#   types: [AWS::KMS::Key]
#   severity: high
#   mode: warn
#   fix: Remove BypassPolicyLockoutSafetyCheck, and let the deploying role call kms:PutKeyPolicy.
package cfngate.kms.lockout_check

deny contains {
	"path": "Properties.BypassPolicyLockoutSafetyCheck",
	"msg": "KMS will accept a policy that locks everyone out",
	"edit": {"set": false},
} if {
	input.Resource.Properties.BypassPolicyLockoutSafetyCheck == true
}
