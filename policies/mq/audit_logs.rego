# METADATA
# title: ActiveMQ brokers publish their audit log
# description: The audit log is the only record of what was done through the web console and JMX.
# custom:
#   id: mq-audit-logs
#   types: [AWS::AmazonMQ::Broker]
#   severity: medium
#   mode: warn
#   controls: [FSBP MQ.2]
#   fix: Set Logs.Audit to true.
package cfngate.mq.audit_logs

deny contains {"path": "Properties.Logs.Audit", "msg": "the audit log is not published", "edit": {"set": true}} if {
	not input.Resource.Properties.Logs.Audit == true
	upper(input.Resource.Properties.EngineType) == "ACTIVEMQ"
}
