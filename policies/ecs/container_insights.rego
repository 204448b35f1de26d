# METADATA
# title: ECS clusters use Container Insights
# description: Without it there are no metrics for single tasks, to show what failed or ran wild.
# custom:
#   id: ecs-container-insights
#   types: [AWS::ECS::Cluster]
#   severity: low
#   mode: warn
#   controls: [FSBP ECS.12]
#   fix: >-
#     Add {Name: containerInsights, Value: enhanced} to ClusterSettings.
package cfngate.ecs.container_insights

import data.cfngate.lib.edit

deny contains {
	"path": "Properties.ClusterSettings",
	"msg": "the cluster does not turn on Container Insights",
	"edit": edit.put(["Properties", "ClusterSettings"], listed, {"Name": "containerInsights"}, {"Value": "enabled"}),
} if {
	not is_on
}

is_on if {
	some setting in input.Resource.Properties.ClusterSettings
	setting.Name == "containerInsights"
	setting.Value in {"enabled", "enhanced"}
}

default listed := []

listed := input.Resource.Properties.ClusterSettings
