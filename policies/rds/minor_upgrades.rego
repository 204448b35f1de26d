# METADATA
# title: RDS databases take minor upgrades
# description: Minor versions carry the security fixes of the engine.
# custom:
#   id: rds-minor-upgrades
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP RDS.13, FSBP RDS.35, CIS 2.2.2]
#   fix: Set AutoMinorVersionUpgrade to true, or leave it out.
package cfngate.rds.minor_upgrades

deny contains {"path": "Properties.AutoMinorVersionUpgrade", "msg": "automatic minor upgrades are turned off", "edit": {"set": true}} if {
	input.Resource.Properties.AutoMinorVersionUpgrade == false
}
