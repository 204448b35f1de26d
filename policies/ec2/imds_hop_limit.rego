# METADATA
# title: Metadata tokens do not travel far from the instance
# description: Each extra hop lets a container, or a host behind a misrouted instance, get the instance role's credentials. Bridged containers need two.
# custom:
#   id: ec2-imds-hop-limit
#   types: [AWS::AutoScaling::LaunchConfiguration, AWS::EC2::EC2Fleet, AWS::EC2::Instance, AWS::EC2::LaunchTemplate]
#   severity: medium
#   mode: warn
#   fix: Set MetadataOptions.HttpPutResponseHopLimit to 1, or to 2 on a container host.
#   with: {hops: 2}
package cfngate.ec2.imds_hop_limit

import data.cfngate.lib.fleet

deny contains {
	"path": entry.path,
	"msg": sprintf("the hop limit is above %v", [input.With.hops]),
	"edit": {"set": input.With.hops, "risk": "containers that are more hops away would lose their credentials"},
} if {
	some entry in options
	entry.value.HttpPutResponseHopLimit > input.With.hops
	not entry.value.HttpEndpoint == "disabled"
}

options contains {"path": "Properties.MetadataOptions.HttpPutResponseHopLimit", "value": input.Resource.Properties.MetadataOptions}

options contains {
	"path": "Properties.LaunchTemplateData.MetadataOptions.HttpPutResponseHopLimit",
	"value": input.Resource.Properties.LaunchTemplateData.MetadataOptions,
}

options contains {"path": array.concat(override.path, ["MetadataOptions", "HttpPutResponseHopLimit"]), "value": override.value.MetadataOptions} if {
	some override in fleet.overrides
}
