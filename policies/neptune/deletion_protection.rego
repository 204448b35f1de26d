# METADATA
# title: Neptune clusters and graphs are protected from deletion
# description: Without it, one mistaken call or stack deletion destroys the graph.
# custom:
#   id: neptune-deletion-protection
#   types: [AWS::Neptune::DBCluster, AWS::NeptuneGraph::Graph]
#   severity: medium
#   mode: warn
#   controls: [FSBP Neptune.4]
#   fix: Set DeletionProtection to true.
package cfngate.neptune.deletion_protection

deny contains {"path": "Properties.DeletionProtection", "msg": "deletion protection is off", "edit": {"set": true}} if not is_protected

is_protected if input.Resource.Properties.DeletionProtection == true

# An analytics graph is protected by default.
is_protected if {
	input.Resource.Type == "AWS::NeptuneGraph::Graph"
	not input.Resource.Properties.DeletionProtection == false
}
