# METADATA
# title: GuardDuty detectors are enabled
# description: A suspended detector watches nothing, and what it misses is never analysed later.
# custom:
#   id: guardduty-enabled
#   types: [AWS::GuardDuty::Detector]
#   severity: high
#   mode: fail
#   controls: [FSBP GuardDuty.1]
#   fix: Set Enable to true.
package cfngate.guardduty.enabled

deny contains {"path": "Properties.Enable", "msg": "the detector is suspended", "edit": {"set": true}} if {
	input.Resource.Properties.Enable == false
}
