# METADATA
# title: The Glue Data Catalog encrypts connection passwords
# description: Otherwise anyone who may call GetConnection reads database passwords in the clear.
# custom:
#   id: glue-connection-password-encryption
#   types: [AWS::Glue::DataCatalogEncryptionSettings]
#   severity: medium
#   mode: warn
#   fix: Set ConnectionPasswordEncryption.ReturnConnectionPasswordEncrypted to true, with a KmsKeyId.
#   with: {kmsKey: null}
package cfngate.glue.connection_password_encryption

deny contains {
	"path": "Properties.DataCatalogEncryptionSettings.ConnectionPasswordEncryption.ReturnConnectionPasswordEncrypted",
	"msg": "connection passwords are returned in the clear",
	"edit": [{"set": true}, {"path": "Properties.DataCatalogEncryptionSettings.ConnectionPasswordEncryption.KmsKeyId", "set": input.With.kmsKey}],
} if {
	not input.Resource.Properties.DataCatalogEncryptionSettings.ConnectionPasswordEncryption.ReturnConnectionPasswordEncrypted == true
}
