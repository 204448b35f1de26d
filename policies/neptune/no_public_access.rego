# METADATA
# title: Neptune databases have no public endpoint
# description: A public endpoint leaves only credentials between the internet and the graph.
# custom:
#   id: neptune-no-public-access
#   types: [AWS::Neptune::DBInstance, AWS::NeptuneGraph::Graph]
#   severity: high
#   mode: fail
#   fix: Set PubliclyAccessible (on an analytics graph, PublicConnectivity) to false.
package cfngate.neptune.no_public_access

deny contains {
	"path": "Properties.PubliclyAccessible",
	"msg": "the instance is publicly accessible",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.PubliclyAccessible == true
}

deny contains {
	"path": "Properties.PublicConnectivity",
	"msg": "the graph can be reached from the internet",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.PublicConnectivity == true
}
