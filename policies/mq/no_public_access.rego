# METADATA
# title: Amazon MQ brokers have no public address
# description: A public broker leaves its passwords facing the internet, and a public RabbitMQ broker cannot have a security group.
# custom:
#   id: mq-no-public-access
#   types: [AWS::AmazonMQ::Broker]
#   severity: high
#   mode: fail
#   fix: Set PubliclyAccessible to false before the broker is created.
package cfngate.mq.no_public_access

deny contains {
	"path": "Properties.PubliclyAccessible",
	"msg": "the broker is publicly accessible",
	"edit": {"set": false, "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.PubliclyAccessible == true
}
