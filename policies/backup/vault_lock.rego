# METADATA
# title: Backup vaults are locked
# description: An intruder who can delete the data can otherwise delete its backups too.
# custom:
#   id: backup-vault-lock
#   types: [AWS::Backup::BackupVault]
#   severity: medium
#   mode: warn
#   fix: Add LockConfiguration with MinRetentionDays. ChangeableForDays makes the lock permanent once that time is up.
#   with: {days: null}
package cfngate.backup.vault_lock

deny contains {
	"path": "Properties.LockConfiguration",
	"msg": "recovery points can be deleted early",
	"edit": {"set": {"MinRetentionDays": input.With.days}},
} if {
	not input.Resource.Properties.LockConfiguration
}
