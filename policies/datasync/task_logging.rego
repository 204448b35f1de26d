# METADATA
# title: DataSync tasks log their transfers
# description: Without a log there is no record of what was copied, skipped or deleted.
# custom:
#   id: datasync-task-logging
#   types: [AWS::DataSync::Task]
#   severity: medium
#   mode: warn
#   controls: [FSBP DataSync.1]
#   fix: Set CloudWatchLogGroupArn, and Options.LogLevel to BASIC or TRANSFER.
#   with: {logGroupArn: null}
package cfngate.datasync.task_logging

deny contains {
	"path": "Properties.Options.LogLevel",
	"msg": "logging is off",
	"edit": [{"set": "BASIC"}, {"path": "Properties.CloudWatchLogGroupArn", "set": input.With.logGroupArn}],
} if {
	not is_logged
}

is_logged if {
	input.Resource.Properties.CloudWatchLogGroupArn
	input.Resource.Properties.Options.LogLevel != "OFF"
}

# An enhanced task has a log group of its own.
is_logged if {
	input.Resource.Properties.TaskMode == "ENHANCED"
	not input.Resource.Properties.Options.LogLevel == "OFF"
}
