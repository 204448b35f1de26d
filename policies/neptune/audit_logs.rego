# METADATA
# title: Neptune clusters send an audit log to CloudWatch Logs
# description: The audit log is the only record of who ran which query, and it needs both a parameter and an export.
# custom:
#   id: neptune-audit-logs
#   types: [AWS::Neptune::DBCluster, AWS::Neptune::DBClusterParameterGroup]
#   severity: medium
#   mode: warn
#   controls: [FSBP Neptune.2]
#   fix: Add audit to EnableCloudwatchLogsExports, and use a cluster parameter group that sets neptune_enable_audit_log to 1.
package cfngate.neptune.audit_logs

import data.cfngate.lib.parameter_group

deny contains {"path": "Properties.EnableCloudwatchLogsExports", "msg": "the audit log is not exported"} if {
	not parameter_group.is_group
	not is_exported
}

deny contains {"path": "Properties.DBClusterParameterGroupName", "msg": "the default parameter group records no audit log to export"} if {
	is_exported
	parameter_group.is_default
}

deny contains {
	"path": "Properties.Parameters.neptune_enable_audit_log",
	"msg": "neptune_enable_audit_log is not turned on",
	"edit": {"set": "1"},
} if {
	parameter_group.is_group
	not parameter_group.is_on("neptune_enable_audit_log")
}

is_exported if "audit" in input.Resource.Properties.EnableCloudwatchLogsExports
