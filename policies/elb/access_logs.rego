# METADATA
# title: Application and Classic Load Balancers keep access logs
# description: They are the only record of requests that a target never saw, and of each client's real address.
# custom:
#   id: elb-access-logs
#   types: [AWS::ElasticLoadBalancing::LoadBalancer, AWS::ElasticLoadBalancingV2::LoadBalancer]
#   severity: medium
#   mode: warn
#   controls: [FSBP ELB.5]
#   fix: Set access_logs.s3.enabled and access_logs.s3.bucket in LoadBalancerAttributes, or AccessLoggingPolicy on a Classic Load Balancer.
#   with: {logBucket: null}
package cfngate.elb.access_logs

import data.cfngate.lib.balancer

deny contains {
	"path": "Properties.LoadBalancerAttributes",
	"msg": "access logs are off",
	"edit": array.concat(balancer.set_attribute("access_logs.s3.enabled", "true"), balancer.set_attribute("access_logs.s3.bucket", input.With.logBucket)),
} if {
	balancer.kind == "application"
	not balancer.is_on("access_logs.s3.enabled")
}

deny contains {
	"path": "Properties.AccessLoggingPolicy",
	"msg": "access logs are off",
	"edit": [
		{"path": "Properties.AccessLoggingPolicy.Enabled", "set": true},
		{"path": "Properties.AccessLoggingPolicy.S3BucketName", "set": input.With.logBucket},
	],
} if {
	balancer.kind == "classic"
	not input.Resource.Properties.AccessLoggingPolicy.Enabled == true
}
