# METADATA
# title: RDS databases report operating system metrics
# description: The default metrics do not show which process is using the host.
# custom:
#   id: rds-enhanced-monitoring
#   types: [AWS::RDS::DBCluster, AWS::RDS::DBInstance]
#   related: [AWS::RDS::DBCluster]
#   severity: low
#   mode: warn
#   controls: [FSBP RDS.6]
#   fix: Set MonitoringInterval to 60 or less, with a MonitoringRoleArn.
#   with: {monitoringRoleArn: null}
package cfngate.rds.enhanced_monitoring

import data.cfngate.lib.link
import data.cfngate.lib.rds

deny contains {
	"path": "Properties.MonitoringInterval",
	"msg": "enhanced monitoring is off",
	"edit": [{"set": 60}, {"path": "Properties.MonitoringRoleArn", "set": input.With.monitoringRoleArn}],
} if {
	not is_monitored
}

is_monitored if input.Resource.Properties.MonitoringInterval > 0

is_monitored if {
	some cluster in link.targets("AWS::RDS::DBCluster", "DBClusterIdentifier")
	cluster.Properties.MonitoringInterval > 0
}

# Aurora's instances are judged in place of their cluster.
is_monitored if {
	rds.is_cluster
	not input.Resource.Properties.DBClusterInstanceClass
}
