# METADATA
# title: Amazon MQ brokers take patch upgrades
# description: Patch versions carry the security fixes of the engine.
# custom:
#   id: mq-minor-upgrades
#   types: [AWS::AmazonMQ::Broker]
#   severity: medium
#   mode: warn
#   controls: [FSBP MQ.3]
#   fix: Set AutoMinorVersionUpgrade to true, or leave it out.
package cfngate.mq.minor_upgrades

deny contains {"path": "Properties.AutoMinorVersionUpgrade", "msg": "automatic minor upgrades are turned off", "edit": {"set": true}} if {
	input.Resource.Properties.AutoMinorVersionUpgrade == false
}
