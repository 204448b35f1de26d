# METADATA
# title: Classic Load Balancers balance across zones
# description: Otherwise a zone that loses instances still gets its full share of the traffic.
# custom:
#   id: elb-cross-zone
#   types: [AWS::ElasticLoadBalancing::LoadBalancer]
#   severity: low
#   mode: warn
#   controls: [FSBP ELB.9]
#   fix: Set CrossZone to true.
package cfngate.elb.cross_zone

deny contains {
	"path": "Properties.CrossZone",
	"msg": "traffic is not balanced across zones",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.CrossZone == true
}
