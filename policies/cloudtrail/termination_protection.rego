# METADATA
# title: CloudTrail event data stores are protected from deletion
# description: One call can otherwise delete years of audit history.
# custom:
#   id: cloudtrail-termination-protection
#   types: [AWS::CloudTrail::EventDataStore]
#   severity: medium
#   mode: warn
#   fix: Remove TerminationProtectionEnabled, or set it to true.
package cfngate.cloudtrail.termination_protection

deny contains {"path": "Properties.TerminationProtectionEnabled", "msg": "termination protection is turned off", "edit": {"set": true}} if {
	input.Resource.Properties.TerminationProtectionEnabled == false
}
