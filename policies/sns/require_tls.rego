# METADATA
# title: SNS topics refuse plain HTTP
# description: SNS accepts messages over HTTP unless the topic is encrypted or its policy demands TLS.
# custom:
#   id: sns-require-tls
#   types: [AWS::SNS::Topic]
#   related: [AWS::SNS::TopicInlinePolicy, AWS::SNS::TopicPolicy]
#   severity: low
#   mode: warn
#   fix: Set KmsMasterKeyId, or add a topic policy that denies sns:Publish when aws:SecureTransport is false.
package cfngate.sns.require_tls

import data.cfngate.lib.link
import data.cfngate.lib.transport

deny contains {"path": "Properties", "msg": "messages can be published over plain HTTP"} if {
	object.get(input.Resource, ["Properties", "KmsMasterKeyId"], "") == ""
	not is_enforced
}

is_enforced if {
	some topic_policy in object.union(link.referrers("AWS::SNS::TopicPolicy", "Topics"), link.referrers("AWS::SNS::TopicInlinePolicy", "TopicArn"))
	transport.protects_subject(topic_policy, "sns:Publish")
}
