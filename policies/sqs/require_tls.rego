# METADATA
# title: SQS queues refuse plain HTTP
# description: SQS accepts requests over HTTP unless the queue is encrypted or its policy demands TLS, and not every queue is encrypted by default.
# custom:
#   id: sqs-require-tls
#   types: [AWS::SQS::Queue]
#   related: [AWS::SQS::QueueInlinePolicy, AWS::SQS::QueuePolicy]
#   severity: low
#   mode: warn
#   fix: Set SqsManagedSseEnabled or KmsMasterKeyId, or add a queue policy that denies sqs:* when aws:SecureTransport is false.
package cfngate.sqs.require_tls

import data.cfngate.lib.link
import data.cfngate.lib.transport

deny contains {
	"path": "Properties",
	"msg": "nothing in the template makes the queue refuse plain HTTP",
	"edit": {"path": "Properties.SqsManagedSseEnabled", "set": true},
} if {
	not input.Resource.Properties.SqsManagedSseEnabled == true
	object.get(input.Resource, ["Properties", "KmsMasterKeyId"], "") == ""
	not is_enforced
}

is_enforced if {
	some queue_policy in object.union(link.referrers("AWS::SQS::QueuePolicy", "Queues"), link.referrers("AWS::SQS::QueueInlinePolicy", "Queue"))
	transport.protects_subject(queue_policy, "sqs:SendMessage")
	transport.protects_subject(queue_policy, "sqs:ReceiveMessage")
}
