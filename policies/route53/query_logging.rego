# METADATA
# title: Public hosted zones log queries
# description: Query logs show who is mapping your names, and which records are still in use.
# custom:
#   id: route53-query-logging
#   types: [AWS::Route53::HostedZone]
#   severity: medium
#   mode: warn
#   controls: [FSBP Route53.2]
#   fix: Set QueryLoggingConfig.CloudWatchLogsLogGroupArn to a log group in us-east-1.
#   with: {logGroupArn: null}
package cfngate.route53.query_logging

deny contains {
	"path": "Properties.QueryLoggingConfig",
	"msg": "queries are not logged",
	"edit": {"path": "Properties.QueryLoggingConfig.CloudWatchLogsLogGroupArn", "set": input.With.logGroupArn},
} if {
	not input.Resource.Properties.VPCs[0]
	not input.Resource.Properties.QueryLoggingConfig.CloudWatchLogsLogGroupArn
}
