# METADATA
# title: Transit gateways do not accept attachments by themselves
# description: Any account that the gateway is shared with can otherwise join a VPC to the network unreviewed.
# custom:
#   id: ec2-transit-gateway-no-auto-accept
#   types: [AWS::EC2::TransitGateway]
#   severity: high
#   mode: warn
#   controls: [FSBP EC2.23]
#   fix: Set AutoAcceptSharedAttachments to disable.
package cfngate.ec2.transit_gateway_no_auto_accept

deny contains {
	"path": "Properties.AutoAcceptSharedAttachments",
	"msg": "attachments from other accounts are accepted automatically",
	"edit": {"set": "disable"},
} if {
	input.Resource.Properties.AutoAcceptSharedAttachments == "enable"
}
