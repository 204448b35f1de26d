# METADATA
# title: Transfer servers and connectors log activity
# description: Without logs, nothing records who signed in or which files moved.
# custom:
#   id: transfer-logging
#   types: [AWS::Transfer::Connector, AWS::Transfer::Server]
#   severity: medium
#   mode: warn
#   controls: [FSBP Transfer.3]
#   fix: Set StructuredLogDestinations on a server, or LoggingRole on a connector.
#   with: {logRoleArn: null}
package cfngate.transfer.logging

deny contains {"path": "Properties.LoggingRole", "msg": "transfers are not logged", "edit": {"set": input.With.logRoleArn}} if {
	not input.Resource.Properties.LoggingRole
	not input.Resource.Properties.StructuredLogDestinations[0]
}
