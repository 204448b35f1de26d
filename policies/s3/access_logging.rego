# METADATA
# title: S3 buckets log access
# description: Without access logs there is no record of who read or changed the objects.
# custom:
#   id: s3-access-logging
#   types: [AWS::S3::Bucket]
#   related: [AWS::S3::Bucket]
#   severity: medium
#   mode: warn
#   controls: [FSBP S3.9]
#   fix: Set LoggingConfiguration.DestinationBucketName to a bucket for logs.
#   with: {logBucket: null}
package cfngate.s3.access_logging

import data.cfngate.lib.link

# A bucket that receives access logs would log its own deliveries without end.
deny contains {
	"path": "Properties.LoggingConfiguration",
	"msg": "server access logging is off",
	"edit": {"path": "Properties.LoggingConfiguration.DestinationBucketName", "set": input.With.logBucket},
} if {
	not input.Resource.Properties.LoggingConfiguration
	count(link.referrers("AWS::S3::Bucket", "LoggingConfiguration.DestinationBucketName")) == 0
}
