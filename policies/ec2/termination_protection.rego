# METADATA
# title: Instances are protected from termination
# description: One mistaken call otherwise ends an instance and deletes its root volume. CloudFormation cannot replace a protected instance either.
# custom:
#   id: ec2-termination-protection
#   types: [AWS::EC2::Instance]
#   related: [AWS::EC2::LaunchTemplate]
#   severity: low
#   mode: warn
#   fix: Set DisableApiTermination to true.
package cfngate.ec2.termination_protection

import data.cfngate.lib.link

deny contains {"path": "Properties.DisableApiTermination", "msg": "termination protection is off", "edit": {"set": true}} if {
	not input.Resource.Properties.DisableApiTermination == true
	not is_inherited
}

is_inherited if {
	not input.Resource.Properties.DisableApiTermination == false
	some property in ["LaunchTemplate.LaunchTemplateId", "LaunchTemplate.LaunchTemplateName"]
	some template in link.targets("AWS::EC2::LaunchTemplate", property)
	template.Properties.LaunchTemplateData.DisableApiTermination == true
}
