# METADATA
# title: S3 buckets have a lifecycle rule
# description: Without one, old objects, old versions and abandoned uploads are kept, and paid for, for ever.
# custom:
#   id: s3-lifecycle
#   types: [AWS::S3::Bucket, AWS::S3Express::DirectoryBucket]
#   severity: low
#   mode: warn
#   controls: [FSBP S3.13, FSBP S3.25, SecurityHub S3.10]
#   fix: Add a rule with Status Enabled to LifecycleConfiguration.Rules.
package cfngate.s3.lifecycle

deny contains {
	"path": "Properties.LifecycleConfiguration",
	"msg": "no lifecycle rule is enabled",
	"edit": {"path": "Properties.LifecycleConfiguration.Rules", "append": abort_uploads},
} if {
	not has_rule
}

has_rule if {
	some rule in input.Resource.Properties.LifecycleConfiguration.Rules
	rule.Status == "Enabled"
}

# This is the one rule that deletes no object.
abort_uploads := {"Id": "AbortIncompleteUploads", "Status": "Enabled", "AbortIncompleteMultipartUpload": {"DaysAfterInitiation": 7}}
