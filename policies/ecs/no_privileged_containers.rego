# METADATA
# title: ECS containers are not privileged
# description: A privileged container has root's access to its host, and so to every other task there and their credentials.
# custom:
#   id: ecs-no-privileged-containers
#   types: [AWS::ECS::DaemonTaskDefinition, AWS::ECS::TaskDefinition]
#   severity: high
#   mode: fail
#   controls: [FSBP ECS.4]
#   fix: Remove Privileged, and add only the Linux capabilities that the container needs.
package cfngate.ecs.no_privileged_containers

deny contains {
	"path": ["Properties", "ContainerDefinitions", i, "Privileged"],
	"msg": "the container is privileged",
	"edit": {"set": false, "risk": "a container that needs the host's devices would fail"},
} if {
	some i, container in input.Resource.Properties.ContainerDefinitions
	container.Privileged == true
}
