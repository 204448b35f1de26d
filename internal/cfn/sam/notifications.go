package sam

import (
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

func bucketEvent(e event) {
	permission := e.permit("s3.amazonaws.com", object{"SourceAccount": ref("AWS::AccountId")})
	filter := e.field("Filter")
	condition := e.resource.Get("Condition")
	kinds := build(e.required("Events"), e.pos)
	bucket := e.editOf("Bucket")
	if bucket == nil {
		return
	}
	for _, kind := range listed(kinds) {
		notification := object{"Function": e.target.arn, "Event": kind, "Filter": filter}
		if condition != nil {
			notification = choose(condition, notification, noValue())
		}
		bucket.notifications = append(bucket.notifications, e.build(notification))
	}
	bucket.retagged = bucket.retagged || e.propagated != nil
	if condition == nil {
		bucket.dependsOn = append(bucket.dependsOn, e.build(permission.id))
		return
	}
	// DependsOn cannot be conditional, so SAM orders the two by a reference in a tag.
	bucket.tags = append(bucket.tags, e.build(object{
		"Key":   "sam:ConditionalDependsOn:" + permission.id,
		"Value": choose(condition, ref(permission.id), "no dependency"),
	}))
}

func topicEvent(e event) {
	topic := e.required("Topic")
	subscription := e.pick("FilterPolicy", "FilterPolicyScope", "RedrivePolicy", "Region")
	subscription["TopicArn"] = topic
	if isSet(e.literal("SqsSubscription")) {
		subscription.with(object{"Protocol": "sqs", "Endpoint": queueBetween(e, topic)})
	} else {
		subscription.with(object{"Protocol": "lambda", "Endpoint": e.target.arn})
		e.permit("sns.amazonaws.com", object{"SourceArn": topic})
	}
	e.add(e.prefix, "AWS::SNS::Subscription", subscription)
}

// queueBetween connects a topic to the function through a queue, and returns the queue's ARN.
func queueBetween(e event, topic *cfn.Field) any {
	var arn, url any
	policyID := e.prefix + "QueuePolicy"
	mapping := object{"BatchSize": 10, "Enabled": true, "FunctionName": ref(e.target.id)}
	if isMapping(e.get("SqsSubscription")) {
		given := e.section("SqsSubscription")
		arn = given.required("QueueArn")
		url = given.required("QueueUrl")
		policyID = given.logicalID("QueuePolicyLogicalId", policyID)
		mapping.with(given.pick("BatchSize"))
		// SAM enables the mapping even when Enabled is false.
		given.accept("Enabled")
	} else {
		queue := e.add(e.prefix+"Queue", queueType, object{})
		arn = arnOf(queue.id)
		url = ref(queue.id)
	}
	e.allowSending(policyID, arn, url, "*", topic)
	e.add(e.prefix+"EventSourceMapping", mappingType, mapping.with(object{"EventSourceArn": arn}))
	e.attachPolicy(queuePollerPolicy)
	return arn
}

// allowSending creates the policy that lets one source send to a queue.
func (s *settings) allowSending(id string, arn, url, principal, sourceARN any) {
	statement := allow("sqs:SendMessage", arn)
	statement["Principal"] = principal
	statement["Condition"] = object{"ArnEquals": object{"aws:SourceArn": sourceARN}}
	s.add(id, queuePolicyType, object{"Queues": list{url}, "PolicyDocument": versioned(statement)})
}

// logicalID returns the logical ID that a setting chooses, or else the usual one. Logical IDs are shown, so a
// NoEcho value chooses none.
func (s *settings) logicalID(key, usual string) string {
	id := s.literal(key)
	if !id.Is(cfn.String) || id.Text == "" {
		return usual
	}
	if id.Secret {
		s.skip(key, id.Pos, queueType, queuePolicyType)
		return usual
	}
	return id.Text
}

func logsEvent(e event) {
	group := e.required("LogGroupName")
	groupARN := regionalARN(e.partition, "logs", "log-group:${__LogGroupName__}:*")
	permission := e.permit("logs.amazonaws.com", object{"SourceArn": sub(groupARN, object{"__LogGroupName__": group})})
	properties := e.pick("FilterPattern").with(object{"LogGroupName": group, "DestinationArn": e.target.arn})
	filter := e.add(e.prefix, "AWS::Logs::SubscriptionFilter", properties)
	filter.body["DependsOn"] = list{permission.id}
}

func iotEvent(e event) {
	e.add(e.prefix, "AWS::IoT::TopicRule", object{"TopicRulePayload": e.pick("AwsIotSqlVersion", "Sql").with(object{
		"RuleDisabled": false, "Actions": list{object{"Lambda": object{"FunctionArn": e.target.arn}}},
	})})
	e.permit("iot.amazonaws.com", object{
		"SourceAccount": sub("${AWS::AccountId}", nil),
		"SourceArn":     sub(regionalARN(e.partition, "iot", "rule/${RuleName}"), object{"RuleName": ref(e.prefix)}),
	})
}

func alexaEvent(e event) {
	e.permit("alexa-appkit.amazon.com", object{"EventSourceToken": e.field("SkillId")})
}

func cognitoEvent(e event) {
	triggers := listed(e.literal("Trigger", "AWS::Cognito::UserPool"))
	pool := e.editOf("UserPool")
	if pool == nil {
		return
	}
	for _, trigger := range triggers {
		if trigger.Is(cfn.String) {
			pool.triggers[trigger.Text] = e.build(e.target.arn)
		} else {
			e.skip("Trigger", trigger.Pos, "AWS::Cognito::UserPool")
		}
	}
	e.settings.permit(e.target.id+"CognitoPermission", ref(e.target.id), "cognito-idp.amazonaws.com",
		object{"SourceArn": arnOf(intrinsic.RefName(e.get("UserPool")))})
}
