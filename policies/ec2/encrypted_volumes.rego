# METADATA
# title: EBS volumes are encrypted
# description: >-
#   A volume that does not ask for encryption is encrypted only if its image or the account's
#   default says so, and it cannot be encrypted in place later.
# custom:
#   id: ec2-encrypted-volumes
#   types:
#     - AWS::AutoScaling::LaunchConfiguration
#     - AWS::EC2::EC2Fleet
#     - AWS::EC2::Instance
#     - AWS::EC2::LaunchTemplate
#     - AWS::EC2::SpotFleet
#     - AWS::EC2::Volume
#   severity: medium
#   mode: warn
#   controls: [FSBP EC2.3, FSBP EC2.173, FSBP EC2.181]
#   fix: >-
#     Set Encrypted to true.
package cfngate.ec2.encrypted_volumes

import data.cfngate.lib.fleet

deny contains {"path": ["Properties", "Encrypted"], "msg": "the volume does not ask for encryption", "edit": {"set": true}} if {
	input.Resource.Type == "AWS::EC2::Volume"
	not input.Resource.Properties.Encrypted == true

	# A copy is encrypted if its source is.
	not input.Resource.Properties.SnapshotId
	not input.Resource.Properties.SourceVolumeId
}

deny contains {
	"path": array.concat(disk.path, ["Ebs", "Encrypted"]),
	"msg": "the volume does not ask for encryption",
	"edit": {"set": true},
} if {
	some disk in disks
	not disk.ebs.Encrypted == true
	not disk.ebs.SnapshotId
}

disks contains {"path": ["Properties", "BlockDeviceMappings", i], "ebs": mapping.Ebs} if {
	some i, mapping in input.Resource.Properties.BlockDeviceMappings
}

disks contains {"path": ["Properties", "LaunchTemplateData", "BlockDeviceMappings", i], "ebs": mapping.Ebs} if {
	some i, mapping in input.Resource.Properties.LaunchTemplateData.BlockDeviceMappings
}

disks contains {"path": ["Properties", "SpotFleetRequestConfigData", "LaunchSpecifications", i, "BlockDeviceMappings", j], "ebs": mapping.Ebs} if {
	some i, specification in input.Resource.Properties.SpotFleetRequestConfigData.LaunchSpecifications
	some j, mapping in specification.BlockDeviceMappings
}

disks contains {"path": array.concat(override.path, ["BlockDeviceMappings", i]), "ebs": mapping.Ebs} if {
	some override in fleet.overrides
	some i, mapping in override.value.BlockDeviceMappings
}
