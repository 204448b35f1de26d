# METADATA
# title: EFS file systems are encrypted at rest
# description: EFS encrypts every file system created since December 2026. An older one is encrypted only if it asked, and a template does not show its age.
# custom:
#   id: efs-encrypted-storage
#   types: [AWS::EFS::FileSystem]
#   severity: low
#   mode: warn
#   controls: [FSBP EFS.1, FSBP EFS.8, CIS 2.3.1]
#   fix: Set Encrypted to true. On an existing file system that replaces it, so copy the files first.
package cfngate.efs.encrypted_storage

deny contains {
	"path": "Properties.Encrypted",
	"msg": "the file system does not ask for encryption",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.Encrypted == true
}
