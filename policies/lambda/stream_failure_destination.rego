# METADATA
# title: Lambda keeps the stream records that it gives up on
# description: Once its retries or its age limit run out, a batch is dropped without a trace unless it has a destination.
# custom:
#   id: lambda-stream-failure-destination
#   types: [AWS::Lambda::EventSourceMapping]
#   severity: low
#   mode: warn
#   fix: Set DestinationConfig.OnFailure.Destination to a queue, topic or bucket.
#   with: {destinationArn: null}
package cfngate.lambda.stream_failure_destination

deny contains {
	"path": "Properties.DestinationConfig",
	"msg": "records that keep failing are discarded",
	"edit": {"path": "Properties.DestinationConfig.OnFailure.Destination", "set": input.With.destinationArn},
} if {
	not input.Resource.Properties.DestinationConfig.OnFailure.Destination
	gives_up
}

# The default of both is -1, which never gives up.
gives_up if input.Resource.Properties.MaximumRetryAttempts >= 0

gives_up if input.Resource.Properties.MaximumRecordAgeInSeconds > 0
