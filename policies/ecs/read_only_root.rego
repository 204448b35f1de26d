# METADATA
# title: ECS containers have a read-only root file system
# description: An intruder who cannot write to the file system cannot replace the application or install tools.
# custom:
#   id: ecs-read-only-root
#   types: [AWS::ECS::TaskDefinition]
#   severity: medium
#   mode: warn
#   controls: [FSBP ECS.5]
#   fix: Set each container's ReadonlyRootFilesystem to true, and mount a volume where it must write.
package cfngate.ecs.read_only_root

deny contains {
	"path": ["Properties", "ContainerDefinitions", i, "ReadonlyRootFilesystem"],
	"msg": "the container can write to its root file system",
	"edit": {"set": true, "risk": "a container that writes outside its volumes would fail"},
} if {
	not is_windows
	some i, container in input.Resource.Properties.ContainerDefinitions
	not container.ReadonlyRootFilesystem == true
}

# Windows containers do not support the setting.
is_windows if startswith(input.Resource.Properties.RuntimePlatform.OperatingSystemFamily, "WINDOWS")
