# METADATA
# title: The Glue Data Catalog is encrypted at rest
# description: Table definitions, partition values and column statistics reveal much of the data that they describe.
# custom:
#   id: glue-catalog-encryption
#   types: [AWS::Glue::DataCatalogEncryptionSettings]
#   severity: medium
#   mode: warn
#   fix: Set EncryptionAtRest.CatalogEncryptionMode to SSE-KMS.
package cfngate.glue.catalog_encryption

deny contains {
	"path": "Properties.DataCatalogEncryptionSettings.EncryptionAtRest",
	"msg": "the catalog is not encrypted",
	"edit": {"path": "Properties.DataCatalogEncryptionSettings.EncryptionAtRest.CatalogEncryptionMode", "set": "SSE-KMS"},
} if {
	not is_encrypted
}

is_encrypted if input.Resource.Properties.DataCatalogEncryptionSettings.EncryptionAtRest.CatalogEncryptionMode != "DISABLED"
