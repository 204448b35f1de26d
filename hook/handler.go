// Package hook answers the events of a CloudFormation Hook, whether a Lambda Hook or a registered one.
package hook

import (
	"context"
	"net/http"
	"time"

	"github.com/cfngate/cfngate/evaluator"
)

// Evaluator judges a Request, as *evaluator.Evaluator does.
type Evaluator interface {
	Evaluate(context.Context, evaluator.Request) (evaluator.Decision, error)
}

// Handler answers Hook events. Only Evaluator is required. It is safe for concurrent use.
type Handler struct {
	Evaluator Evaluator
	// Client fetches payloads, and defaults to http.DefaultClient. Its redirect policy is replaced.
	Client *http.Client
	// Now is the time that rules and exemptions see, and defaults to time.Now.
	Now func() time.Time
	// OnDecision is called with each Decision before it is answered, unless the deadline has passed.
	// The Request may hold secrets.
	OnDecision func(evaluator.Request, evaluator.Decision)
	// Region stands in for the stack's at Cloud Control events, which name none.
	Region string
	// SeesResources promises that the Hook also gets the create and update events of every
	// resource, so that an unknown in a template can be left to them.
	SeesResources bool
	// SkipsChangeSets says that the Hook gets no change set events, so that nothing can be left to one.
	SkipsChangeSets bool
	// SkipsStacks says that the Hook gets no stack events, so that a resource event blocks what it cannot decide.
	SkipsStacks bool
	// Payload, unless nil, is used instead of fetching the event's payload.
	Payload []byte
	// Parameters, unless nil, is asked for the parameter values of each template that has some, and whether the
	// change set that a nested stack executes is its own.
	Parameters ParameterSource
	// OnUnread is called with the error of Parameters, before OnDecision and on the same goroutine.
	// The event is still judged, with the values unknown.
	OnUnread func(error)
	// Resources, unless nil, is asked what exists where that can rule out a removal.
	Resources ResourceSource
	// OnUnlisted is OnUnread for the first error of Resources. What could not be listed may hold anything.
	OnUnlisted func(error)
	// Templates, unless nil, is asked for the stack's template when a resource event would block for an IAM policy
	// that another resource may confine.
	Templates TemplateSource
	// OnTemplateUnread is OnUnread for the error of Templates. The event then blocks.
	OnTemplateUnread func(error)
	// Stacks, unless nil, is asked for the stack's alias where the settings could then be stricter, and for its tags
	// where a finding depends on them. Without it, the stack has neither.
	Stacks StackSource
	// OnStackUnread is OnUnread for the errors of Stacks.
	OnStackUnread func(error)
}

// Handle answers an event within TimeLimit, and before the context's deadline.
// The Response is always valid and should always be sent. An error means that no decision was
// reached, and the Response then says so with InternalFailure.
func (h *Handler) Handle(ctx context.Context, event Event) (Response, error) {
	ctx, cancel := withAnswerDeadline(ctx)
	defer cancel()

	response, err := watch(ctx, func() (Response, error) { return h.answer(ctx, event) })
	if err != nil {
		return Failure(event, err), err
	}
	return response, nil
}

func (h *Handler) answer(ctx context.Context, event Event) (Response, error) {
	request, err := h.request(ctx, event)
	if err != nil {
		return Response{}, err
	}
	h.addListings(ctx, &request)
	decision, err := h.Evaluator.Evaluate(ctx, request)
	if err == nil && decision.AwaitsNames && h.addNames(ctx, &request) {
		decision, err = h.Evaluator.Evaluate(ctx, request)
	}
	if err == nil && decision.AwaitsTags && h.addTags(ctx, event, &request) {
		decision, err = h.Evaluator.Evaluate(ctx, request)
	}
	if err == nil && awaitsTemplate(decision) && h.addStackTemplate(ctx, event, &request) {
		decision, err = h.Evaluator.Evaluate(ctx, request)
	}
	if ctx.Err() != nil {
		return Response{}, outOfTime(ctx)
	}
	if err != nil {
		return Response{}, err
	}
	if h.OnDecision != nil {
		h.OnDecision(request, decision)
	}
	return verdict(event, decision), nil
}
