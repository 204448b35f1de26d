# METADATA
# title: Load balancers are protected from deletion
# description: A deleted load balancer takes its DNS name with it, so clients stay cut off even after it is rebuilt.
# custom:
#   id: elb-deletion-protection
#   types: [AWS::ElasticLoadBalancingV2::LoadBalancer]
#   severity: medium
#   mode: warn
#   controls: [FSBP ELB.6]
#   fix: Set deletion_protection.enabled to "true" in LoadBalancerAttributes.
package cfngate.elb.deletion_protection

import data.cfngate.lib.balancer

deny contains {
	"path": "Properties.LoadBalancerAttributes",
	"msg": "deletion protection is off",
	"edit": balancer.set_attribute("deletion_protection.enabled", "true"),
} if {
	not balancer.is_on("deletion_protection.enabled")
}
