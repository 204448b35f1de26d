# METADATA
# title: Distributions keep access logs
# description: Requests that are answered from the cache leave no other record.
# custom:
#   id: cloudfront-access-logs
#   types: [AWS::CloudFront::Distribution]
#   related: [AWS::Logs::DeliverySource]
#   severity: medium
#   mode: warn
#   controls: [FSBP CloudFront.5]
#   fix: Set Logging.Bucket, or add an AWS::Logs::DeliverySource for the distribution with a delivery.
#   with: {logBucketDomain: null}
package cfngate.cloudfront.access_logs

import data.cfngate.lib.link

deny contains {
	"path": "Properties.DistributionConfig.Logging",
	"msg": "access logs are off",
	"edit": {"path": "Properties.DistributionConfig.Logging.Bucket", "set": input.With.logBucketDomain},
} if {
	not is_logged
}

is_logged if input.Resource.Properties.DistributionConfig.Logging.Bucket != ""

is_logged if {
	some source in link.referrers("AWS::Logs::DeliverySource", "ResourceArn")
	source.Properties.LogType == "ACCESS_LOGS"
}
