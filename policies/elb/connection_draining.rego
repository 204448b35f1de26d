# METADATA
# title: Classic Load Balancers drain connections
# description: Without draining, requests in flight are cut whenever an instance is replaced.
# custom:
#   id: elb-connection-draining
#   types: [AWS::ElasticLoadBalancing::LoadBalancer]
#   severity: low
#   mode: warn
#   controls: [FSBP ELB.7]
#   fix: Set ConnectionDrainingPolicy.Enabled to true.
package cfngate.elb.connection_draining

deny contains {
	"path": "Properties.ConnectionDrainingPolicy",
	"msg": "connections are not drained",
	"edit": {"path": "Properties.ConnectionDrainingPolicy.Enabled", "set": true},
} if {
	not input.Resource.Properties.ConnectionDrainingPolicy.Enabled == true
}
