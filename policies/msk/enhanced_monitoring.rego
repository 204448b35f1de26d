# METADATA
# title: MSK clusters report metrics for each topic
# description: The default metrics do not show which topic is failing or being drained.
# custom:
#   id: msk-enhanced-monitoring
#   types: [AWS::MSK::Cluster]
#   severity: low
#   mode: warn
#   controls: [SecurityHub MSK.2]
#   fix: Set EnhancedMonitoring to PER_TOPIC_PER_BROKER or PER_TOPIC_PER_PARTITION.
package cfngate.msk.enhanced_monitoring

deny contains {
	"path": "Properties.EnhancedMonitoring",
	"msg": "there are no metrics for each topic",
	"edit": {"set": "PER_TOPIC_PER_BROKER"},
} if {
	not is_per_topic
}

is_per_topic if startswith(input.Resource.Properties.EnhancedMonitoring, "PER_TOPIC")
