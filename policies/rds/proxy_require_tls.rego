# METADATA
# title: RDS proxies refuse connections without TLS
# description: A proxy accepts plain connections even when the database behind it does not.
# custom:
#   id: rds-proxy-require-tls
#   types: [AWS::RDS::DBProxy]
#   severity: medium
#   mode: warn
#   controls: [FSBP RDS.43]
#   fix: Set RequireTLS to true.
package cfngate.rds.proxy_require_tls

deny contains {
	"path": "Properties.RequireTLS",
	"msg": "the proxy accepts connections without TLS",
	"edit": {"set": true, "risk": "clients that do not use TLS would be cut off"},
} if {
	not input.Resource.Properties.RequireTLS == true
}
