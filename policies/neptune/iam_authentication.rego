# METADATA
# title: Neptune clusters demand IAM authentication
# description: >-
#   Neptune has no other sign-in: without IAM, anyone who can reach the port can read and change the graph.
# custom:
#   id: neptune-iam-authentication
#   types: [AWS::Neptune::DBCluster]
#   severity: high
#   mode: warn
#   controls: [FSBP Neptune.7]
#   fix: Set IamAuthEnabled to true.
package cfngate.neptune.iam_authentication

deny contains {
	"path": "Properties.IamAuthEnabled",
	"msg": "the cluster accepts unsigned requests",
	"edit": {"set": true, "risk": "clients that do not sign their requests would be cut off"},
} if {
	not input.Resource.Properties.IamAuthEnabled == true
}
