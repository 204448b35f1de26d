# METADATA
# title: Lightsail databases are not in public mode
# description: A Lightsail database has no firewall of its own, so in public mode only its password keeps the internet out.
# custom:
#   id: lightsail-no-public-database
#   types: [AWS::Lightsail::Database]
#   severity: critical
#   mode: fail
#   fix: Set PubliclyAccessible to false, and reach the database from Lightsail resources in its Region.
package cfngate.lightsail.no_public_database

deny contains {
	"path": "Properties.PubliclyAccessible",
	"msg": "the database is publicly accessible",
	"edit": {"set": false, "risk": "clients outside Lightsail would be cut off"},
} if {
	input.Resource.Properties.PubliclyAccessible == true
}
