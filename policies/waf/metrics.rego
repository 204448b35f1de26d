# METADATA
# title: Web ACLs, rule groups and their rules publish metrics
# description: Without metrics, no alarm can tell of an attack, or of a rule that has begun to block real users.
# custom:
#   id: waf-metrics
#   types: [AWS::WAFv2::RuleGroup, AWS::WAFv2::WebACL]
#   severity: medium
#   mode: warn
#   controls: [FSBP WAF.12]
#   fix: Set VisibilityConfig.CloudWatchMetricsEnabled to true.
package cfngate.waf.metrics

deny contains {"path": "Properties.VisibilityConfig.CloudWatchMetricsEnabled", "msg": "metrics are off", "edit": {"set": true}} if {
	input.Resource.Properties.VisibilityConfig.CloudWatchMetricsEnabled == false
}

deny contains {
	"path": ["Properties", "Rules", i, "VisibilityConfig", "CloudWatchMetricsEnabled"],
	"msg": "the rule's metrics are off",
	"edit": {"set": true},
} if {
	some i, rule in input.Resource.Properties.Rules
	rule.VisibilityConfig.CloudWatchMetricsEnabled == false
}
