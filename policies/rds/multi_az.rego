# METADATA
# title: RDS instances have a standby in a second Availability Zone
# description: A database in one zone is down for as long as that zone or its host is.
# custom:
#   id: rds-multi-az
#   types: [AWS::RDS::DBInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP RDS.5, CIS 2.2.4]
#   fix: Set MultiAZ to true.
package cfngate.rds.multi_az

import data.cfngate.lib.rds

deny contains {"path": "Properties.MultiAZ", "msg": "the database has no standby", "edit": {"set": true}} if {
	not rds.is_cluster_member
	not input.Resource.Properties.MultiAZ == true

	# SQL Server Express cannot have one.
	not rds.engine == "sqlserver-ex"
}
