# METADATA
# title: Fargate services run on the latest platform version
# description: Older platform versions are retired, and lack protections such as encrypted task storage.
# custom:
#   id: ecs-latest-fargate-platform
#   types: [AWS::ECS::Service, AWS::ECS::TaskSet]
#   related: [AWS::ECS::TaskDefinition]
#   severity: medium
#   mode: warn
#   controls: [FSBP ECS.10]
#   fix: Remove PlatformVersion, or set it to LATEST.
package cfngate.ecs.latest_fargate_platform

import data.cfngate.lib.link

deny contains {"path": "Properties.PlatformVersion", "msg": msg, "edit": {"set": "LATEST"}} if {
	version := input.Resource.Properties.PlatformVersion
	version in {"1.0.0", "1.1.0", "1.2.0", "1.3.0"}
	not is_latest_for_windows
	msg := sprintf("Fargate platform version %s is out of date", [version])
}

is_latest_for_windows if {
	input.Resource.Properties.PlatformVersion == "1.0.0"
	some task in link.targets("AWS::ECS::TaskDefinition", "TaskDefinition")
	startswith(task.Properties.RuntimePlatform.OperatingSystemFamily, "WINDOWS")
}
