# METADATA
# title: RDS proxies do not log SQL statements
# description: Debug logging writes whole statements, with the data in them, to CloudWatch Logs.
# custom:
#   id: rds-proxy-no-debug-logging
#   types: [AWS::RDS::DBProxy]
#   severity: medium
#   mode: warn
#   fix: Set DebugLogging to false, or leave it out.
package cfngate.rds.proxy_no_debug_logging

deny contains {
	"path": "Properties.DebugLogging",
	"msg": "the proxy logs the text of SQL statements",
	"edit": {"set": false},
} if {
	input.Resource.Properties.DebugLogging == true
}
