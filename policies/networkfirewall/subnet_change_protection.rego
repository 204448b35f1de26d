# METADATA
# title: Firewalls are protected from changes of subnet
# description: Removing a subnet removes the firewall's endpoint there, and with it that zone's route.
# custom:
#   id: networkfirewall-subnet-change-protection
#   types: [AWS::NetworkFirewall::Firewall]
#   severity: medium
#   mode: warn
#   controls: [FSBP NetworkFirewall.10]
#   fix: Set SubnetChangeProtection to true, or AvailabilityZoneChangeProtection for a firewall on a transit gateway.
package cfngate.networkfirewall.subnet_change_protection

deny contains {"path": "Properties.SubnetChangeProtection", "msg": "subnet change protection is off", "edit": {"set": true}} if {
	not input.Resource.Properties.TransitGatewayId
	not input.Resource.Properties.SubnetChangeProtection == true
}

deny contains {"path": "Properties.AvailabilityZoneChangeProtection", "msg": "zone change protection is off", "edit": {"set": true}} if {
	input.Resource.Properties.TransitGatewayId
	not input.Resource.Properties.AvailabilityZoneChangeProtection == true
}
