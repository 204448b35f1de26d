# Reads load balancers and their listeners.
package cfngate.lib.balancer

import data.cfngate.lib.edit

default kind := "application"

kind := "classic" if input.Resource.Type == "AWS::ElasticLoadBalancing::LoadBalancer"

kind := input.Resource.Properties.Type

# The entries of LoadBalancerAttributes with a key, each with the path of its value.
attributes(key) := [{"path": ["Properties", "LoadBalancerAttributes", i, "Value"], "value": attribute.Value} |
	some i, attribute in input.Resource.Properties.LoadBalancerAttributes
	attribute.Key == key
]

is_on(key) if {
	some attribute in attributes(key)
	lower(attribute.value) == "true"
}

demands_tls12(policy_name) if regex.match(`^ELBSecurityPolicy-(TLS|TLS13|FS)-1-[23]-`, policy_name)

# The edits that give an attribute a value.
set_attribute(key, value) := edit.put(["Properties", "LoadBalancerAttributes"], listed, {"Key": key}, {"Value": value})

default listed := []

listed := input.Resource.Properties.LoadBalancerAttributes
