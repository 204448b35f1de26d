# METADATA
# title: Amazon Connect instances log their flows
# description: Flow logs are the record of how each contact was handled, and of where it went wrong.
# custom:
#   id: connect-flow-logs
#   types: [AWS::Connect::Instance]
#   severity: low
#   mode: warn
#   controls: [FSBP Connect.2]
#   fix: Set Attributes.ContactflowLogs to true.
package cfngate.connect.flow_logs

deny contains {"path": "Properties.Attributes.ContactflowLogs", "msg": "flow logs are off", "edit": {"set": true}} if {
	not input.Resource.Properties.Attributes.ContactflowLogs == true
}
