# METADATA
# title: Application Load Balancers drop invalid headers
# description: A malformed header that the balancer and the target read differently is a way to smuggle requests.
# custom:
#   id: elb-drop-invalid-headers
#   types: [AWS::ElasticLoadBalancingV2::LoadBalancer]
#   severity: medium
#   mode: warn
#   controls: [FSBP ELB.4]
#   fix: Set routing.http.drop_invalid_header_fields.enabled to "true" in LoadBalancerAttributes.
package cfngate.elb.drop_invalid_headers

import data.cfngate.lib.balancer

deny contains {
	"path": "Properties.LoadBalancerAttributes",
	"msg": "invalid headers are passed to the targets",
	"edit": balancer.set_attribute("routing.http.drop_invalid_header_fields.enabled", "true"),
} if {
	balancer.kind == "application"
	not balancer.is_on("routing.http.drop_invalid_header_fields.enabled")
}
