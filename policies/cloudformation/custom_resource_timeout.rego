# METADATA
# title: Custom resources set a ServiceTimeout
# description: When the provider crashes before it answers, CloudFormation waits a full hour, and then another to roll back.
# custom:
#   id: cloudformation-custom-resource-timeout
#   types: ["*"]
#   severity: low
#   mode: warn
#   fix: Set ServiceTimeout to a little more than the provider needs, in seconds.
#   with: {seconds: null}
package cfngate.cloudformation.custom_resource_timeout

import data.cfngate.lib.extension

deny contains {
	"path": "Properties.ServiceTimeout",
	"msg": "there is no ServiceTimeout, so a silent provider holds the stack for an hour",
	"edit": {"set": input.With.seconds},
} if {
	extension.is_custom
	not input.Resource.Properties.ServiceTimeout
	not regex.match(added_by_cdk, input.Resource.Type)
}

# CDK adds these to a stack by itself, and gives no way to set their timeout.
added_by_cdk := concat("", [
	"^Custom::(AWSCDK.*|CDKBucketDeployment|CrossRegionExport(Reader|Writer)|DynamoDBReplica|ECRAutoDeleteImages|LogRetention",
	"|S3AutoDeleteObjects|S3BucketNotifications|VpcRestrictDefaultSG)$",
])
