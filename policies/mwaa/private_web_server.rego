# METADATA
# title: Airflow web servers are reached only from the VPC
# description: Whoever takes over the web server can run code with the environment's role.
# custom:
#   id: mwaa-private-web-server
#   types: [AWS::MWAA::Environment]
#   severity: medium
#   mode: warn
#   fix: Set WebserverAccessMode to PRIVATE_ONLY, or leave it out.
package cfngate.mwaa.private_web_server

deny contains {
	"path": "Properties.WebserverAccessMode",
	"msg": "the web server can be reached from the internet",
	"edit": {"set": "PRIVATE_ONLY", "risk": "clients outside the VPC would be cut off"},
} if {
	input.Resource.Properties.WebserverAccessMode != "PRIVATE_ONLY"
}
