# METADATA
# title: AppSync APIs log requests and failed fields
# description: Without logs, nothing shows which queries were run or why they were refused.
# custom:
#   id: appsync-logging
#   types: [AWS::AppSync::Api, AWS::AppSync::GraphQLApi]
#   severity: medium
#   mode: warn
#   controls: [FSBP AppSync.2]
#   fix: Set LogConfig with a FieldLogLevel of ERROR or higher. For an Event API, set EventConfig.LogConfig.LogLevel.
#   with: {logRoleArn: null}
package cfngate.appsync.logging

deny contains {
	"path": "Properties.LogConfig",
	"msg": "field logs are off",
	"edit": {"set": {"FieldLogLevel": "ERROR", "ExcludeVerboseContent": true, "CloudWatchLogsRoleArn": input.With.logRoleArn}},
} if {
	input.Resource.Type == "AWS::AppSync::GraphQLApi"
	not is_logged
}

deny contains {
	"path": "Properties.EventConfig.LogConfig",
	"msg": "logs are off",
	"edit": {"set": {"LogLevel": "ERROR", "CloudWatchLogsRoleArn": input.With.logRoleArn}},
} if {
	input.Resource.Type == "AWS::AppSync::Api"
	not is_logged
}

is_logged if input.Resource.Properties.LogConfig.FieldLogLevel != "NONE"

is_logged if input.Resource.Properties.EventConfig.LogConfig.LogLevel != "NONE"
