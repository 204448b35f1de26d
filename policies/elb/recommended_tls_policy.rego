# METADATA
# title: TLS 1.2 listeners use a policy that AWS recommends
# description: The recommended policies offer TLS 1.3, and only ciphers with forward secrecy and authenticated encryption.
# custom:
#   id: elb-recommended-tls-policy
#   types: [AWS::ElasticLoadBalancingV2::Listener]
#   severity: low
#   mode: warn
#   controls: [FSBP ELB.17]
#   fix: Set SslPolicy to ELBSecurityPolicy-TLS13-1-2-Res-2021-06, or to another TLS13-1-2-Res or TLS13-1-3 policy.
package cfngate.elb.recommended_tls_policy

import data.cfngate.lib.balancer

# Older policies are for elb-tls-version to report.
deny contains {
	"path": "Properties.SslPolicy",
	"msg": sprintf("%s is not a recommended policy", [input.Resource.Properties.SslPolicy]),
	"edit": {"set": "ELBSecurityPolicy-TLS13-1-2-Res-2021-06", "risk": "clients with older ciphers would be cut off"},
} if {
	input.Resource.Properties.Protocol in {"HTTPS", "TLS"}
	balancer.demands_tls12(input.Resource.Properties.SslPolicy)
	not regex.match(`^ELBSecurityPolicy-TLS13-1-(3|2-Res)-`, input.Resource.Properties.SslPolicy)
}
