# METADATA
# title: CloudTrail trails are recording
# description: A stopped trail looks like an audit log and holds nothing.
# custom:
#   id: cloudtrail-logging
#   types: [AWS::CloudTrail::Trail]
#   severity: high
#   mode: fail
#   controls: [FSBP CloudTrail.1, CIS 3.1]
#   fix: Set IsLogging to true.
package cfngate.cloudtrail.logging

deny contains {
	"path": "Properties.IsLogging",
	"msg": "the trail is stopped",
	"edit": {"set": true},
} if {
	input.Resource.Properties.IsLogging == false
}
