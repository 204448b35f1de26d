# METADATA
# title: Accelerators keep flow logs
# description: They are the only record of the traffic that reached the accelerator's addresses.
# custom:
#   id: globalaccelerator-flow-logs
#   types: [AWS::GlobalAccelerator::Accelerator]
#   severity: low
#   mode: warn
#   fix: Set FlowLogsEnabled to true, and name a FlowLogsS3Bucket.
#   with: {logBucket: null}
package cfngate.globalaccelerator.flow_logs

deny contains {
	"path": "Properties.FlowLogsEnabled",
	"msg": "flow logs are off",
	"edit": [{"set": true}, {"path": "Properties.FlowLogsS3Bucket", "set": input.With.logBucket}],
} if {
	not input.Resource.Properties.FlowLogsEnabled == true
}
