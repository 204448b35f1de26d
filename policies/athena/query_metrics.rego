# METADATA
# title: Athena workgroups publish query metrics
# description: Without them, a sudden scan of the whole data lake raises no alarm.
# custom:
#   id: athena-query-metrics
#   types: [AWS::Athena::WorkGroup]
#   severity: low
#   mode: warn
#   controls: [FSBP Athena.4]
#   fix: Set WorkGroupConfiguration.PublishCloudWatchMetricsEnabled to true.
package cfngate.athena.query_metrics

deny contains {
	"path": "Properties.WorkGroupConfiguration.PublishCloudWatchMetricsEnabled",
	"msg": "query metrics are not published",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.WorkGroupConfiguration.PublishCloudWatchMetricsEnabled == true
}
