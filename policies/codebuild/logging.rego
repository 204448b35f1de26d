# METADATA
# title: CodeBuild projects keep their logs
# description: A build runs with deployment rights, and its log is the only record of what it did.
# custom:
#   id: codebuild-logging
#   types: [AWS::CodeBuild::Project]
#   severity: medium
#   mode: warn
#   controls: [FSBP CodeBuild.4]
#   fix: Set LogsConfig.CloudWatchLogs.Status or LogsConfig.S3Logs.Status to ENABLED.
package cfngate.codebuild.logging

deny contains {
	"path": "Properties.LogsConfig",
	"msg": "build logs are not kept",
	"edit": {"path": "Properties.LogsConfig.CloudWatchLogs.Status", "set": "ENABLED"},
} if {
	input.Resource.Properties.LogsConfig.CloudWatchLogs.Status == "DISABLED"
	not input.Resource.Properties.LogsConfig.S3Logs.Status == "ENABLED"
}
