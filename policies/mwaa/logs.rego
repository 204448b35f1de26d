# METADATA
# title: Airflow environments publish their logs
# description: The hosts are out of reach, so a log that is not published cannot be read at all.
# custom:
#   id: mwaa-logs
#   types: [AWS::MWAA::Environment]
#   severity: low
#   mode: warn
#   fix: Set Enabled to true for each log in LoggingConfiguration.
package cfngate.mwaa.logs

deny contains {
	"path": "Properties.LoggingConfiguration",
	"msg": sprintf("these logs are not published: %s", [concat(", ", missing)]),
	"edit": [{"path": ["Properties", "LoggingConfiguration", log], "set": {"Enabled": true, "LogLevel": "INFO"}} | some log in missing],
} if {
	missing := [log | some log in kinds; not is_published(log)]
	missing != []
}

kinds := ["DagProcessingLogs", "SchedulerLogs", "TaskLogs", "WebserverLogs", "WorkerLogs"]

is_published(log) if input.Resource.Properties.LoggingConfiguration[log].Enabled == true

# Task logs are on by default.
is_published("TaskLogs") if not input.Resource.Properties.LoggingConfiguration.TaskLogs
