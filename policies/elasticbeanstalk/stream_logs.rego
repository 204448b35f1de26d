# METADATA
# title: Environments stream logs to CloudWatch
# description: Logs that stay on an instance are lost with it, and can be erased by an intruder.
# custom:
#   id: elasticbeanstalk-stream-logs
#   types: [AWS::ElasticBeanstalk::Environment]
#   related: [AWS::ElasticBeanstalk::ConfigurationTemplate]
#   severity: medium
#   mode: warn
#   controls: [FSBP ElasticBeanstalk.3]
#   fix: Set the option StreamLogs of aws:elasticbeanstalk:cloudwatch:logs to true.
package cfngate.elasticbeanstalk.stream_logs

import data.cfngate.lib.beanstalk

deny contains {
	"path": "Properties.OptionSettings",
	"msg": "log streaming is not asked for",
	"edit": beanstalk.set_option("aws:elasticbeanstalk:cloudwatch:logs", "StreamLogs", "true"),
} if {
	beanstalk.lacks("aws:elasticbeanstalk:cloudwatch:logs", "StreamLogs", "true")
}
