# METADATA
# title: DocumentDB clusters send an audit log to CloudWatch Logs
# description: The audit log is the only record of sign-ins and schema changes, and it needs both a parameter and an export.
# custom:
#   id: docdb-audit-logs
#   types: [AWS::DocDB::DBCluster, AWS::DocDB::DBClusterParameterGroup]
#   severity: medium
#   mode: warn
#   controls: [FSBP DocumentDB.4]
#   fix: Add audit to EnableCloudwatchLogsExports, and use a cluster parameter group that sets audit_logs to enabled, ddl or all.
package cfngate.docdb.audit_logs

import data.cfngate.lib.parameter_group

deny contains {"path": "Properties.EnableCloudwatchLogsExports", "msg": "the audit log is not exported"} if {
	not parameter_group.is_group
	not is_exported
}

deny contains {"path": "Properties.DBClusterParameterGroupName", "msg": "the default parameter group records no audit log to export"} if {
	is_exported
	parameter_group.is_default
}

deny contains {"path": "Properties.Parameters.audit_logs", "msg": "audit_logs is not turned on", "edit": {"set": "enabled"}} if {
	parameter_group.is_group
	not is_recorded
}

is_exported if "audit" in input.Resource.Properties.EnableCloudwatchLogsExports

is_recorded if {
	setting := parameter_group.setting("audit_logs")
	not setting in {"disabled", "none"}
}
