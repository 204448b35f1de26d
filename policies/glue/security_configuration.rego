# METADATA
# title: Glue jobs and crawlers have a security configuration
# description: Without one, logs, bookmarks and output are not encrypted with a key that you control.
# custom:
#   id: glue-security-configuration
#   types: [AWS::Glue::Crawler, AWS::Glue::DevEndpoint, AWS::Glue::Job]
#   severity: low
#   mode: warn
#   fix: Set SecurityConfiguration (on a crawler, CrawlerSecurityConfiguration) to the name of an AWS::Glue::SecurityConfiguration.
#   with: {securityConfiguration: null}
package cfngate.glue.security_configuration

deny contains {
	"path": ["Properties", property],
	"msg": "no security configuration is named",
	"edit": {"set": input.With.securityConfiguration},
} if {
	not input.Resource.Properties.SecurityConfiguration
	not input.Resource.Properties.CrawlerSecurityConfiguration
}

default property := "SecurityConfiguration"

property := "CrawlerSecurityConfiguration" if input.Resource.Type == "AWS::Glue::Crawler"
