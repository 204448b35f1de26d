package hook

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

// ParameterSource tells the values that a deployment gives to a template's parameters.
type ParameterSource interface {
	// Parameters returns the values of a stack's change set or, when changeSetID is empty, of a
	// stack that is being created, with the Parameter Store entries that they name. It leaves out
	// what it does not know. Its error is logged, and so must hold no value.
	Parameters(ctx context.Context, stackID, changeSetID string) (map[string]string, evaluator.Values, error)
}

var parametersLimit = sourceLimit{
	longest: 3 * time.Second, parts: 5, late: errors.New("the values did not come in time"),
}

// payloadHeadStart delays the call to the source, in case the template turns out to have no parameters.
// If the payload takes longer than this to fetch, the source is asked while the fetch goes on.
const payloadHeadStart = 200 * time.Millisecond

type parameterValues struct {
	parameters map[string]string
	outside    evaluator.Values
	err        error
}

// addTemplates gives a stack or change set request its payload, and the parameter values that can be trusted.
func (h *Handler) addTemplates(ctx context.Context, event Event, request *evaluator.Request) error {
	changeSetID := event.changeSet(request.Target)
	// AWS does not say whether a stack under update shows its old values or its new ones, so they
	// serve neither template. And a change set event is a create even when its stack exists.
	isNewStack := request.Target == evaluator.TargetStack && request.Operation == evaluator.Create
	if h.Parameters == nil || changeSetID == "" && !isNewStack {
		return h.addPayload(ctx, event, request)
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answer := make(chan parameterValues, 1)
	askNow := func() { answer <- h.askForValues(ctx, event.StackID, changeSetID) }
	timer := time.AfterFunc(payloadHeadStart, askNow)
	defer timer.Stop()
	err := h.addPayload(ctx, event, request)
	// A nested stack's update may name its parent's change set, whose event did not judge this stack.
	// Only the source's answer tells, so it is needed even for a template without parameters.
	mayBeParents := request.Target == evaluator.TargetStack && request.Operation == evaluator.Update &&
		stack.LooksNested(request.StackName)
	if err != nil || !mayBeParents && !declaresParameters(request.Template.Body) {
		return err
	}

	// Stop is true if the timer had not yet asked.
	if timer.Stop() {
		askNow()
	}
	values := <-answer
	if changeSetID != "" && errors.Is(values.err, eval.ErrOtherStack) || mayBeParents && values.err != nil {
		request.Hook.ChangeSetUnjudged = true
	}
	h.addValues(values, request)
	return nil
}

func (h *Handler) addValues(values parameterValues, request *evaluator.Request) {
	switch {
	case values.err == nil:
		request.Template.Parameters = values.parameters
		request.Values = values.outside
	case h.OnUnread != nil:
		h.OnUnread(values.err)
	}
}

func (h *Handler) askForValues(ctx context.Context, stackID, changeSetID string) parameterValues {
	values, err := ask(ctx, parametersLimit, func(ctx context.Context) (parameterValues, error) {
		parameters, outside, err := h.Parameters.Parameters(ctx, stackID, changeSetID)
		return parameterValues{parameters: parameters, outside: outside}, err
	})
	values.err = err
	return values
}

// changeSet returns the ARN of the event's change set. A change set event also has it as its target's logical id.
func (e Event) changeSet(target evaluator.Target) string {
	if target == evaluator.TargetChangeSet && strings.HasPrefix(e.TargetLogicalID, "arn:") {
		return cmp.Or(e.ChangeSetID, e.TargetLogicalID)
	}
	return e.ChangeSetID
}

// declaresParameters is false too for a template that does not parse, which the evaluator reports.
func declaresParameters(body []byte) bool {
	template, _, err := parse.Template(body)
	return err == nil && len(template.Get("Parameters").Entries()) > 0
}
