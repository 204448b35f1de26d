package change

// How a prediction cascades. The readers of a replaced resource are modified, and replaced if the reading property
// is create-only. After an update in place, a Ref, id, ARN, name or address stays, and any other attribute may change:
// a change set with property values omits those readers, yet they are often updated. The exceptions follow their own
// properties, as StreamArn follows StreamSpecification. DependsOn is ignored, and a dynamic reference is text.
//
// A replacement obeys the weaker of the old and the new UpdateReplacePolicy, because AWS does not document whether
// a policy applies to the update that brings it. A bucket that is not empty fails to delete, but counts as lost.
// The CDK's custom resources are judged as the handlers of aws-cdk-lib 2.278 act.
//
// In a saved change set, AWS's Action, Replacement, RequiresRecreation and PolicyAction win, and the contexts are
// compared only where those are absent. Import is judged as Add, Dynamic as Modify, and SyncWithActual replaces
// nothing. A Conditional replacement loses data only for the properties that a prediction calls likely.
