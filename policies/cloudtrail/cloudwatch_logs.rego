# METADATA
# title: CloudTrail trails deliver to CloudWatch Logs
# description: Files in a bucket raise no alarms. In a log group, events can be searched and alerted on as they arrive.
# custom:
#   id: cloudtrail-cloudwatch-logs
#   types: [AWS::CloudTrail::Trail]
#   severity: low
#   mode: warn
#   controls: [FSBP CloudTrail.5]
#   fix: Set CloudWatchLogsLogGroupArn and CloudWatchLogsRoleArn.
#   with: {logGroupArn: null, logRoleArn: null}
package cfngate.cloudtrail.cloudwatch_logs

deny contains {
	"path": "Properties.CloudWatchLogsLogGroupArn",
	"msg": "events are not sent to CloudWatch Logs",
	"edit": [{"set": input.With.logGroupArn}, {"path": "Properties.CloudWatchLogsRoleArn", "set": input.With.logRoleArn}],
} if {
	not input.Resource.Properties.CloudWatchLogsLogGroupArn
}
