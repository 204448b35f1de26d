# METADATA
# title: Firewalls are protected from deletion
# description: Deleting a firewall cuts off, or leaves unguarded, every network that is routed through it.
# custom:
#   id: networkfirewall-deletion-protection
#   types: [AWS::NetworkFirewall::Firewall]
#   severity: medium
#   mode: warn
#   controls: [FSBP NetworkFirewall.9]
#   fix: Set DeleteProtection to true.
package cfngate.networkfirewall.deletion_protection

deny contains {
	"path": "Properties.DeleteProtection",
	"msg": "deletion protection is off",
	"edit": {"set": true},
} if {
	not input.Resource.Properties.DeleteProtection == true
}
