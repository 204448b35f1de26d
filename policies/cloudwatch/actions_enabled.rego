# METADATA
# title: CloudWatch alarms are not muted
# description: An alarm whose actions are disabled looks wired up, and tells no one.
# custom:
#   id: cloudwatch-actions-enabled
#   types: [AWS::CloudWatch::Alarm, AWS::CloudWatch::CompositeAlarm]
#   severity: medium
#   mode: warn
#   controls: [SecurityHub CloudWatch.17]
#   fix: Remove ActionsEnabled, or set it to true.
package cfngate.cloudwatch.actions_enabled

deny contains {"path": "Properties.ActionsEnabled", "msg": "the alarm's actions are disabled", "edit": {"set": true}} if {
	input.Resource.Properties.AlarmActions[0]
	input.Resource.Properties.ActionsEnabled == false
}
