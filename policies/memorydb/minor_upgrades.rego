# METADATA
# title: MemoryDB clusters take minor upgrades
# description: Minor versions carry the security fixes of the engine.
# custom:
#   id: memorydb-minor-upgrades
#   types: [AWS::MemoryDB::Cluster]
#   severity: medium
#   mode: warn
#   fix: Set AutoMinorVersionUpgrade to true, or leave it out.
package cfngate.memorydb.minor_upgrades

deny contains {"path": "Properties.AutoMinorVersionUpgrade", "msg": "automatic minor upgrades are turned off", "edit": {"set": true}} if {
	input.Resource.Properties.AutoMinorVersionUpgrade == false
}
