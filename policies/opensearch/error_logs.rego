# METADATA
# title: OpenSearch domains publish their error log
# description: The error log is not kept anywhere that you can read unless it is published.
# custom:
#   id: opensearch-error-logs
#   types: [AWS::Elasticsearch::Domain, AWS::OpenSearchService::Domain]
#   severity: medium
#   mode: warn
#   controls: [FSBP Opensearch.4, FSBP ES.4]
#   fix: Add ES_APPLICATION_LOGS to LogPublishingOptions, with Enabled set to true and a log group.
#   with: {logGroupArn: null}
package cfngate.opensearch.error_logs

import data.cfngate.lib.opensearch

deny contains {
	"path": "Properties.LogPublishingOptions.ES_APPLICATION_LOGS",
	"msg": "the error log is not published",
	"edit": {"set": {"Enabled": true, "CloudWatchLogsLogGroupArn": input.With.logGroupArn}},
} if {
	not opensearch.publishes("ES_APPLICATION_LOGS")
}
