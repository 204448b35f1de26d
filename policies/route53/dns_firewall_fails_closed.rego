# METADATA
# title: DNS Firewall blocks queries that it cannot judge
# description: Failing open answers queries for blocked domains whenever the firewall is impaired.
# custom:
#   id: route53-dns-firewall-fails-closed
#   types: [AWS::Route53Resolver::FirewallConfig]
#   severity: medium
#   mode: warn
#   fix: Set FirewallFailOpen to DISABLED.
package cfngate.route53.dns_firewall_fails_closed

deny contains {
	"path": "Properties.FirewallFailOpen",
	"msg": "queries pass unfiltered when the firewall fails",
	"edit": {"set": "DISABLED"},
} if {
	input.Resource.Properties.FirewallFailOpen == "ENABLED"
}
