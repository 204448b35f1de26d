# METADATA
# title: DMS replication has a standby in a second Availability Zone
# description: Without one, replication stops when the zone or host fails.
# custom:
#   id: dms-multi-az
#   types: [AWS::DMS::ReplicationConfig, AWS::DMS::ReplicationInstance]
#   severity: low
#   mode: warn
#   controls: [FSBP DMS.13]
#   fix: Set MultiAZ (for a serverless replication, ComputeConfig.MultiAZ) to true.
package cfngate.dms.multi_az

deny contains {"path": "Properties.MultiAZ", "msg": "the instance has no standby", "edit": {"set": true}} if {
	input.Resource.Type == "AWS::DMS::ReplicationInstance"
	not input.Resource.Properties.MultiAZ == true
}

deny contains {"path": "Properties.ComputeConfig.MultiAZ", "msg": "the replication has no standby", "edit": {"set": true}} if {
	input.Resource.Type == "AWS::DMS::ReplicationConfig"
	not input.Resource.Properties.ComputeConfig.MultiAZ == true
}
