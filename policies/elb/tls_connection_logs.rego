# METADATA
# title: Network Load Balancers that end TLS log their connections
# description: The log is the only record of each client's handshake. A Network Load Balancer writes none for its other listeners.
# custom:
#   id: elb-tls-connection-logs
#   types: [AWS::ElasticLoadBalancingV2::LoadBalancer]
#   related: [AWS::ElasticLoadBalancingV2::Listener, AWS::Logs::DeliverySource]
#   severity: low
#   mode: warn
#   fix: Set access_logs.s3.enabled and access_logs.s3.bucket in LoadBalancerAttributes.
#   with: {logBucket: null}
package cfngate.elb.tls_connection_logs

import data.cfngate.lib.balancer
import data.cfngate.lib.link

deny contains {
	"path": "Properties.LoadBalancerAttributes",
	"msg": "TLS connections are not logged",
	"edit": array.concat(balancer.set_attribute("access_logs.s3.enabled", "true"), balancer.set_attribute("access_logs.s3.bucket", input.With.logBucket)),
} if {
	not balancer.is_on("access_logs.s3.enabled")
	count(link.referrers("AWS::Logs::DeliverySource", "ResourceArn")) == 0
	some listener in link.referrers("AWS::ElasticLoadBalancingV2::Listener", "LoadBalancerArn")
	listener.Properties.Protocol == "TLS"
}
