# METADATA
# title: Backup vaults use a key of your own
# description: Backups under the AWS managed key cannot always be copied to another account, and the key cannot be changed later.
# custom:
#   id: backup-vault-customer-key
#   types: [AWS::Backup::BackupVault]
#   severity: low
#   mode: warn
#   fix: Set EncryptionKeyArn to a customer managed key before the vault is created.
#   with: {kmsKey: null}
package cfngate.backup.vault_customer_key

deny contains {
	"path": "Properties.EncryptionKeyArn",
	"msg": "the vault uses the AWS managed key",
	"edit": {"set": input.With.kmsKey},
} if {
	object.get(input.Resource, ["Properties", "EncryptionKeyArn"], "") == ""
}
