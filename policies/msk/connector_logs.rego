# METADATA
# title: MSK Connect connectors deliver their logs
# description: A connector that fails or drops records leaves no other trace.
# custom:
#   id: msk-connector-logs
#   types: [AWS::KafkaConnect::Connector]
#   severity: medium
#   mode: warn
#   controls: [FSBP MSK.5]
#   fix: Turn on CloudWatchLogs, Firehose or S3 in LogDelivery.WorkerLogDelivery.
#   with: {logGroup: null}
package cfngate.msk.connector_logs

deny contains {
	"path": "Properties.LogDelivery.WorkerLogDelivery",
	"msg": "worker logs are not delivered",
	"edit": {"path": "Properties.LogDelivery.WorkerLogDelivery.CloudWatchLogs", "set": {"Enabled": true, "LogGroup": input.With.logGroup}},
} if {
	not is_delivered
}

is_delivered if {
	some destination in input.Resource.Properties.LogDelivery.WorkerLogDelivery
	destination.Enabled == true
}
