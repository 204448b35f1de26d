# METADATA
# title: ECS tasks mount EFS over TLS
# description: By default, a task's NFS traffic crosses the network in the clear.
# custom:
#   id: ecs-efs-transit-encryption
#   types: [AWS::ECS::TaskDefinition]
#   severity: medium
#   mode: warn
#   controls: [FSBP ECS.18]
#   fix: Set the volume's EFSVolumeConfiguration.TransitEncryption to ENABLED.
package cfngate.ecs.efs_transit_encryption

deny contains {
	"path": ["Properties", "Volumes", i, "EFSVolumeConfiguration", "TransitEncryption"],
	"msg": "the EFS volume is mounted without TLS",
	"edit": {"set": "ENABLED"},
} if {
	some i, volume in input.Resource.Properties.Volumes
	efs := volume.EFSVolumeConfiguration
	not efs.TransitEncryption == "ENABLED"
}
