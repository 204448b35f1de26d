# METADATA
# title: EMR clusters keep their logs
# description: Logs on the nodes vanish when the cluster ends.
# custom:
#   id: emr-logs
#   types: [AWS::EMR::Cluster]
#   severity: low
#   mode: warn
#   fix: Set LogUri to a location in S3.
#   with: {logUri: null}
package cfngate.emr.logs

deny contains {"path": "Properties.LogUri", "msg": "the logs stay on the nodes", "edit": {"set": input.With.logUri}} if {
	not input.Resource.Properties.LogUri
	not input.Resource.Properties.MonitoringConfiguration.CloudWatchLogConfiguration.Enabled == true
}
