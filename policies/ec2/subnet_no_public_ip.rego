# METADATA
# title: Subnets do not hand out public addresses
# description: Whatever is launched in such a subnet gets an address on the internet without asking for one.
# custom:
#   id: ec2-subnet-no-public-ip
#   types: [AWS::EC2::Subnet]
#   severity: medium
#   mode: warn
#   controls: [FSBP EC2.15]
#   fix: Set MapPublicIpOnLaunch and AssignIpv6AddressOnCreation to false. Load balancers and NAT gateways need neither.
package cfngate.ec2.subnet_no_public_ip

deny contains {
	"path": "Properties.MapPublicIpOnLaunch",
	"msg": "every instance in the subnet gets a public IPv4 address",
	"edit": {"set": false, "risk": "new instances would have no way to the internet without a NAT gateway"},
} if {
	input.Resource.Properties.MapPublicIpOnLaunch == true
}

deny contains {
	"path": "Properties.AssignIpv6AddressOnCreation",
	"msg": "every interface in the subnet gets an IPv6 address",
	"edit": {"set": false, "risk": "new instances would have no way to the internet without a NAT gateway"},
} if {
	input.Resource.Properties.AssignIpv6AddressOnCreation == true

	# An IPv6-only subnet has no other address to give.
	not input.Resource.Properties.Ipv6Native == true
}
