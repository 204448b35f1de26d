# METADATA
# title: DMS replication instances take minor upgrades
# description: Minor versions carry the security fixes of the engine.
# custom:
#   id: dms-minor-upgrades
#   types: [AWS::DMS::ReplicationInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP DMS.6]
#   fix: Set AutoMinorVersionUpgrade to true, or leave it out.
package cfngate.dms.minor_upgrades

deny contains {"path": "Properties.AutoMinorVersionUpgrade", "msg": "automatic minor upgrades are turned off", "edit": {"set": true}} if {
	input.Resource.Properties.AutoMinorVersionUpgrade == false
}
