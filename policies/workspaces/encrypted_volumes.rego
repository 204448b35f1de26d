# METADATA
# title: WorkSpaces encrypt both volumes
# description: The volumes hold a person's files and cached credentials, and cannot be encrypted after launch.
# custom:
#   id: workspaces-encrypted-volumes
#   types: [AWS::WorkSpaces::Workspace]
#   severity: medium
#   mode: warn
#   controls: [FSBP WorkSpaces.1, FSBP WorkSpaces.2]
#   fix: Set RootVolumeEncryptionEnabled and UserVolumeEncryptionEnabled to true, and name a VolumeEncryptionKey.
#   with: {kmsKey: null}
package cfngate.workspaces.encrypted_volumes

deny contains {
	"path": "Properties.RootVolumeEncryptionEnabled",
	"msg": "the root volume is not encrypted",
	"edit": [{"set": true}, {"path": "Properties.VolumeEncryptionKey", "set": input.With.kmsKey}],
} if {
	not input.Resource.Properties.RootVolumeEncryptionEnabled == true
}

deny contains {
	"path": "Properties.UserVolumeEncryptionEnabled",
	"msg": "the user volume is not encrypted",
	"edit": [{"set": true}, {"path": "Properties.VolumeEncryptionKey", "set": input.With.kmsKey}],
} if {
	not input.Resource.Properties.UserVolumeEncryptionEnabled == true
}
