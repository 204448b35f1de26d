# METADATA
# title: Amazon MQ brokers publish their general log
# description: The general log shows connections and failed sign-ins, and cannot be read unless it is published.
# custom:
#   id: mq-general-logs
#   types: [AWS::AmazonMQ::Broker]
#   severity: low
#   mode: warn
#   fix: Set Logs.General to true.
package cfngate.mq.general_logs

deny contains {
	"path": "Properties.Logs.General",
	"msg": "the general log is not published",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.Logs.General == true
}
