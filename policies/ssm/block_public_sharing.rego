# METADATA
# title: SSM documents cannot be shared publicly
# description: Documents hold scripts, host names and sometimes secrets, and a public one can be read by any AWS account.
# custom:
#   id: ssm-block-public-sharing
#   types: [AWS::SSM::ServiceSetting]
#   severity: high
#   mode: fail
#   controls: [FSBP SSM.7]
#   fix: Set SettingValue to Disable.
package cfngate.ssm.block_public_sharing

deny contains {"path": "Properties.SettingValue", "msg": "documents may be shared with everyone", "edit": {"set": "Disable"}} if {
	endswith(input.Resource.Properties.SettingId, "/ssm/documents/console/public-sharing-permission")
	input.Resource.Properties.SettingValue == "Enable"
}
