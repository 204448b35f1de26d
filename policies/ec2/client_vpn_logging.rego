# METADATA
# title: Client VPN endpoints log connections
# description: Without the log, nobody can say who was on the network, or when.
# custom:
#   id: ec2-client-vpn-logging
#   types: [AWS::EC2::ClientVpnEndpoint]
#   severity: low
#   mode: warn
#   controls: [FSBP EC2.51]
#   fix: Set ConnectionLogOptions.Enabled to true, and name a CloudwatchLogGroup.
#   with: {logGroup: null}
package cfngate.ec2.client_vpn_logging

deny contains {
	"path": "Properties.ConnectionLogOptions.Enabled",
	"msg": "connections are not logged",
	"edit": [{"set": true}, {"path": "Properties.ConnectionLogOptions.CloudwatchLogGroup", "set": input.With.logGroup}],
} if {
	not input.Resource.Properties.ConnectionLogOptions.Enabled == true
}
