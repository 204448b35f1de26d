# METADATA
# title: Load balancers do not skip the web ACL when it cannot be reached
# description: Failing open sends requests to the application uninspected.
# custom:
#   id: elb-web-acl-fails-closed
#   types: [AWS::ElasticLoadBalancingV2::LoadBalancer]
#   severity: medium
#   mode: warn
#   fix: Remove waf.fail_open.enabled from LoadBalancerAttributes.
package cfngate.elb.web_acl_fails_closed

import data.cfngate.lib.balancer

deny contains {"path": attribute.path, "msg": "requests pass uninspected when WAF does not answer", "edit": {"set": "false"}} if {
	some attribute in balancer.attributes("waf.fail_open.enabled")
	lower(attribute.value) == "true"
}
