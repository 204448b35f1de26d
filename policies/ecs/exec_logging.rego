# METADATA
# title: ECS clusters log ECS Exec sessions
# description: ECS Exec opens a root shell in a container, and with logging off nothing records what was typed.
# custom:
#   id: ecs-exec-logging
#   types: [AWS::ECS::Cluster]
#   severity: medium
#   mode: warn
#   fix: Set Configuration.ExecuteCommandConfiguration.Logging to DEFAULT or OVERRIDE.
package cfngate.ecs.exec_logging

deny contains {
	"path": "Properties.Configuration.ExecuteCommandConfiguration.Logging",
	"msg": "commands run through ECS Exec are not logged",
	"edit": {"set": "DEFAULT"},
} if {
	input.Resource.Properties.Configuration.ExecuteCommandConfiguration.Logging == "NONE"
}
