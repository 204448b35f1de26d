# METADATA
# title: EC2 instances require IMDSv2
# description: >-
#   With IMDSv1, one forged request can read the instance role's credentials. Unless the
#   template requires tokens, the image and the account's default decide.
# related_resources:
#   - ref: https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/configuring-instance-metadata-service.html
# custom:
#   id: ec2-require-imdsv2
#   types:
#     - AWS::AutoScaling::LaunchConfiguration
#     - AWS::EC2::EC2Fleet
#     - AWS::EC2::Instance
#     - AWS::EC2::LaunchTemplate
#   severity: medium
#   mode: warn
#   controls: [FSBP EC2.8, FSBP EC2.170, FSBP AutoScaling.3, CIS 5.7]
#   fix: >-
#     Set MetadataOptions.HttpTokens to required.
package cfngate.ec2.require_imdsv2

import data.cfngate.lib.fleet

deny contains {
	"path": array.concat(path, ["MetadataOptions", "HttpTokens"]),
	"msg": "IMDSv2 is not required",
	"edit": {"set": "required", "risk": "software that knows only IMDSv1 would lose its credentials"},
} if {
	not options.HttpTokens == "required"
	not options.HttpEndpoint == "disabled"
	not inherited
}

deny contains {
	"path": array.concat(override.path, ["MetadataOptions", "HttpTokens"]),
	"msg": "IMDSv2 is not required",
	"edit": {"set": "required", "risk": "software that knows only IMDSv1 would lose its credentials"},
} if {
	some override in fleet.overrides
	override.value.MetadataOptions.HttpTokens == "optional"
	not override.value.MetadataOptions.HttpEndpoint == "disabled"
}

default options := {}

options := input.Resource.Properties.LaunchTemplateData.MetadataOptions if {
	input.Resource.Type == "AWS::EC2::LaunchTemplate"
}

options := input.Resource.Properties.MetadataOptions if input.Resource.Type != "AWS::EC2::LaunchTemplate"

default path := ["Properties"]

path := ["Properties", "LaunchTemplateData"] if input.Resource.Type == "AWS::EC2::LaunchTemplate"

# The launch template is judged on its own.
inherited if {
	input.Resource.Properties.LaunchTemplate
	not options.HttpTokens
}

inherited if input.Resource.Type == "AWS::EC2::EC2Fleet"
