# METADATA
# title: MSK clusters deliver their broker logs
# description: Broker logs show failed sign-ins and changes to topics, and cannot be read unless they are delivered.
# custom:
#   id: msk-broker-logs
#   types: [AWS::MSK::Cluster]
#   severity: medium
#   mode: warn
#   fix: Turn on CloudWatchLogs, Firehose or S3 in LoggingInfo.BrokerLogs.
#   with: {logGroup: null}
package cfngate.msk.broker_logs

deny contains {
	"path": "Properties.LoggingInfo.BrokerLogs",
	"msg": "broker logs are not delivered",
	"edit": {"path": "Properties.LoggingInfo.BrokerLogs.CloudWatchLogs", "set": {"Enabled": true, "LogGroup": input.With.logGroup}},
} if {
	not is_delivered
}

is_delivered if {
	some destination in input.Resource.Properties.LoggingInfo.BrokerLogs
	destination.Enabled == true
}
