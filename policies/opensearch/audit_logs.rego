# METADATA
# title: OpenSearch domains publish their audit log
# description: The audit log is the only record of who searched or changed an index.
# custom:
#   id: opensearch-audit-logs
#   types: [AWS::Elasticsearch::Domain, AWS::OpenSearchService::Domain]
#   severity: medium
#   mode: warn
#   controls: [FSBP Opensearch.5, FSBP ES.5]
#   fix: Add AUDIT_LOGS to LogPublishingOptions, with Enabled set to true and a log group.
#   with: {logGroupArn: null}
package cfngate.opensearch.audit_logs

import data.cfngate.lib.opensearch

deny contains {
	"path": "Properties.LogPublishingOptions.AUDIT_LOGS",
	"msg": "the audit log is not published",
	"edit": {"set": {"Enabled": true, "CloudWatchLogsLogGroupArn": input.With.logGroupArn}},
} if {
	not opensearch.publishes("AUDIT_LOGS")
}
