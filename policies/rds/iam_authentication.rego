# METADATA
# title: RDS databases accept IAM authentication
# description: Without it, every client needs a long-lived database password, which IAM can neither expire nor revoke.
# custom:
#   id: rds-iam-authentication
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   severity: medium
#   mode: warn
#   controls: [FSBP RDS.10, FSBP RDS.12]
#   fix: Set EnableIAMDatabaseAuthentication to true. For Aurora, set it on the cluster.
package cfngate.rds.iam_authentication

import data.cfngate.lib.rds

deny contains {"path": "Properties.EnableIAMDatabaseAuthentication", "msg": "IAM authentication is off", "edit": {"set": true}} if {
	not rds.is_cluster_member
	not input.Resource.Properties.EnableIAMDatabaseAuthentication == true
	not input.Resource.Properties.WithExpressConfiguration == true
	not input.Resource.Properties.EngineMode == "serverless"
	rds.engine in {"aurora", "aurora-mysql", "aurora-postgresql", "mariadb", "mysql", "postgres"}
}
