# METADATA
# title: S3 buckets are encrypted with a KMS key
# description: Every bucket is encrypted, but with S3's own keys nothing beyond S3 permissions guards the objects, and no use of the key is logged.
# custom:
#   id: s3-kms-encryption
#   types: [AWS::S3::Bucket]
#   related: [AWS::S3::Bucket]
#   severity: low
#   mode: warn
#   controls: [SecurityHub S3.17]
#   fix: Set ServerSideEncryptionByDefault.SSEAlgorithm to aws:kms under BucketEncryption, with a KMSMasterKeyID.
#   with: {kmsKey: null}
package cfngate.s3.kms_encryption

import data.cfngate.lib.link

# S3 cannot deliver access logs under a KMS key.
deny contains {
	"path": "Properties.BucketEncryption",
	"msg": "objects are encrypted with S3's own keys",
	"edit": {"set": {"ServerSideEncryptionConfiguration": [encryption]}},
} if {
	not uses_kms
	count(link.referrers("AWS::S3::Bucket", "LoggingConfiguration.DestinationBucketName")) == 0
}

uses_kms if {
	some rule in input.Resource.Properties.BucketEncryption.ServerSideEncryptionConfiguration
	rule.ServerSideEncryptionByDefault.SSEAlgorithm in {"aws:kms", "aws:kms:dsse"}
}

encryption := {"BucketKeyEnabled": true, "ServerSideEncryptionByDefault": {"SSEAlgorithm": "aws:kms", "KMSMasterKeyID": input.With.kmsKey}}
