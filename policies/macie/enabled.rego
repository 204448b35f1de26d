# METADATA
# title: Macie is not paused
# description: While paused, Macie neither watches buckets for exposure nor looks for sensitive data.
# custom:
#   id: macie-enabled
#   types: [AWS::Macie::Session]
#   severity: medium
#   mode: warn
#   controls: [FSBP Macie.1]
#   fix: Remove Status, or set it to ENABLED.
package cfngate.macie.enabled

deny contains {"path": "Properties.Status", "msg": "Macie is paused", "edit": {"set": "ENABLED"}} if {
	input.Resource.Properties.Status == "PAUSED"
}
