package sam

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
)

// target is the function, state machine or alias that events invoke.
type target struct {
	id  string
	arn object
	// qualifier, role and httpGrants belong to a function.
	httpGrants []httpGrant
	qualifier  any
	role       *role
	// boundary limits the roles that start a state machine.
	isMachine bool
	boundary  *cfn.Field
}

// event is one entry of Events. Its settings are the entry's Properties.
type event struct {
	*settings
	// prefix starts the logical IDs of the event's resources.
	prefix string
	target *target
}

var functionEvents = map[string]func(event){
	"S3":               bucketEvent,
	"SNS":              topicEvent,
	"CloudWatchLogs":   logsEvent,
	"IoTRule":          iotEvent,
	"AlexaSkill":       alexaEvent,
	"Cognito":          cognitoEvent,
	"SQS":              queueEvent,
	"Kinesis":          streamEvent("AWSLambdaKinesisExecutionRole"),
	"DynamoDB":         streamEvent("AWSLambdaDynamoDBExecutionRole"),
	"MSK":              managedKafkaEvent,
	"SelfManagedKafka": ownKafkaEvent,
	"MQ":               brokerEvent,
	"DocumentDB":       documentEvent,
	"Schedule":         scheduleEvent,
	"ScheduleV2":       schedulerEvent,
	"EventBridgeRule":  patternEvent,
	"CloudWatchEvent":  patternEvent,
	"Api":              restEvent,
	"HttpApi":          httpEvent,
}

var machineEvents = map[string]func(event){
	"Schedule":        scheduleEvent,
	"ScheduleV2":      schedulerEvent,
	"EventBridgeRule": patternEvent,
	"CloudWatchEvent": patternEvent,
	"Api":             restEvent,
}

func addEvents(s *settings, invoked *target, kinds map[string]func(event)) {
	events := s.section("Events")
	// The order shows in the role's policies, which SAM adds by the name of the event.
	for _, entry := range slices.SortedFunc(slices.Values(events.node.Entries()), byKey) {
		events.accept(entry.Key)
		kind := entry.Value.Get("Type").Scalar()
		name := "the " + kind + " event " + entry.Key + " of " + s.id
		if kind == "" {
			name = "the event " + entry.Key + " of " + s.id
		}
		if kinds[kind] == nil || isLeftToMacro(entry.Value) {
			s.addGap(s.id, entry.Pos, name, nil)
			continue
		}
		kinds[kind](event{s.read(name, entry.Pos, entry.Value.Get("Properties"), nil), s.id + entry.Key, invoked})
	}
}

// permit lets a service invoke the function.
func (e event) permit(principal string, limits object) *generated {
	return e.settings.permit(e.prefix+"Permission", ref(e.target.id), principal, limits)
}

// invocationRole creates the role with which a service starts the state machine, and returns its ARN.
func (e event) invocationRole(service string) object {
	invoker := &role{}
	policy := document(allow("states:StartExecution", e.target.arn))
	invoker.embed(e.build(inlinePolicy(e.prefix+"RoleStartExecutionPolicy", policy)))
	properties := object{"AssumeRolePolicyDocument": trustPolicy(service), "PermissionsBoundary": e.target.boundary}
	return arnOf(invoker.create(e.settings, e.prefix+"Role", properties).id)
}
