# METADATA
# title: SSM Automation logs its scripts' output
# description: Runbooks run scripts with broad rights, and their output is kept only if it goes to CloudWatch Logs.
# custom:
#   id: ssm-automation-logging
#   types: [AWS::SSM::ServiceSetting]
#   severity: medium
#   mode: warn
#   controls: [FSBP SSM.6]
#   fix: Set SettingValue to CloudWatch.
package cfngate.ssm.automation_logging

deny contains {"path": "Properties.SettingValue", "msg": "the output of scripts is not logged", "edit": {"set": "CloudWatch"}} if {
	endswith(input.Resource.Properties.SettingId, "/ssm/automation/customer-script-log-destination")
	input.Resource.Properties.SettingValue != "CloudWatch"
}
