# METADATA
# title: EventBridge global endpoints replicate events
# description: Without replication, an endpoint that has failed over does not return to its primary Region by itself.
# custom:
#   id: events-endpoint-replication
#   types: [AWS::Events::Endpoint]
#   severity: low
#   mode: warn
#   controls: [SecurityHub EventBridge.4]
#   fix: Set ReplicationConfig.State to ENABLED, with a RoleArn.
#   with: {roleArn: null}
package cfngate.events.endpoint_replication

deny contains {
	"path": "Properties.ReplicationConfig.State",
	"msg": "event replication is turned off",
	"edit": [{"set": "ENABLED"}, {"path": "Properties.RoleArn", "set": input.With.roleArn}],
} if {
	input.Resource.Properties.ReplicationConfig.State == "DISABLED"
}
