# METADATA
# title: Application Load Balancers block requests that could be smuggled
# description: In monitor mode, an ambiguous request reaches the target, where it can poison another client's response.
# custom:
#   id: elb-desync-mitigation
#   types: [AWS::ElasticLoadBalancingV2::LoadBalancer]
#   severity: medium
#   mode: warn
#   controls: [FSBP ELB.12]
#   fix: Set routing.http.desync_mitigation_mode to defensive, which is the default, or to strictest.
package cfngate.elb.desync_mitigation

import data.cfngate.lib.balancer

deny contains {"path": attribute.path, "msg": "desync mitigation only monitors", "edit": {"set": "defensive"}} if {
	some attribute in balancer.attributes("routing.http.desync_mitigation_mode")
	attribute.value == "monitor"
}
