# METADATA
# title: Environments report enhanced health
# description: Basic health misses failing requests and processes, and managed updates cannot run with it.
# custom:
#   id: elasticbeanstalk-enhanced-health
#   types: [AWS::ElasticBeanstalk::Environment]
#   related: [AWS::ElasticBeanstalk::ConfigurationTemplate]
#   severity: low
#   mode: warn
#   controls: [FSBP ElasticBeanstalk.1]
#   fix: Set the option SystemType of aws:elasticbeanstalk:healthreporting:system to enhanced.
package cfngate.elasticbeanstalk.enhanced_health

import data.cfngate.lib.beanstalk

deny contains {
	"path": "Properties.OptionSettings",
	"msg": "enhanced health reporting is not asked for",
	"edit": beanstalk.set_option("aws:elasticbeanstalk:healthreporting:system", "SystemType", "enhanced"),
} if {
	beanstalk.lacks("aws:elasticbeanstalk:healthreporting:system", "SystemType", "enhanced")
}
