# METADATA
# title: FSx for Windows File Server records file access
# description: Without auditing there is no record of who opened, changed or deleted a file.
# custom:
#   id: fsx-audit-logs
#   types: [AWS::FSx::FileSystem]
#   severity: low
#   mode: warn
#   fix: Set FileAccessAuditLogLevel in WindowsConfiguration.AuditLogConfiguration to SUCCESS_AND_FAILURE.
package cfngate.fsx.audit_logs

deny contains {
	"path": "Properties.WindowsConfiguration.AuditLogConfiguration",
	"msg": "file access is not audited",
	"edit": [
		{"path": "Properties.WindowsConfiguration.AuditLogConfiguration.FileAccessAuditLogLevel", "set": "SUCCESS_AND_FAILURE"},
		{"path": "Properties.WindowsConfiguration.AuditLogConfiguration.FileShareAccessAuditLogLevel", "set": "SUCCESS_AND_FAILURE"},
	],
} if {
	input.Resource.Properties.FileSystemType == "WINDOWS"
	not is_audited
}

is_audited if input.Resource.Properties.WindowsConfiguration.AuditLogConfiguration.FileAccessAuditLogLevel != "DISABLED"
