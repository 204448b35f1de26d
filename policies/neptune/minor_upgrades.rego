# METADATA
# title: Neptune instances take minor upgrades
# description: Minor versions carry the security fixes of the engine.
# custom:
#   id: neptune-minor-upgrades
#   types: [AWS::Neptune::DBInstance]
#   severity: medium
#   mode: warn
#   fix: Set AutoMinorVersionUpgrade to true, or leave it out.
package cfngate.neptune.minor_upgrades

deny contains {"path": "Properties.AutoMinorVersionUpgrade", "msg": "automatic minor upgrades are turned off", "edit": {"set": true}} if {
	input.Resource.Properties.AutoMinorVersionUpgrade == false
}
