package hook

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/cfngate/cfngate/evaluator"
)

// TemplateSource tells what a stack is being made of.
type TemplateSource interface {
	// Template returns a stack's template as its transforms left it. Its error is logged, and so must hold no value.
	Template(ctx context.Context, stackID string) ([]byte, error)
}

var templateLimit = sourceLimit{
	longest: 5 * time.Second, parts: 4, late: errors.New("the template did not come in time"),
}

// awaitsTemplate reports whether a resource event is blocked by something that the stack's template could undo.
func awaitsTemplate(decision evaluator.Decision) bool {
	return slices.ContainsFunc(decision.Findings, func(f evaluator.Finding) bool { return f.AwaitsTemplate })
}

// addStackTemplate gives a resource request its stack's template, with the values that the stack's own event had.
// It reports whether it could.
func (h *Handler) addStackTemplate(ctx context.Context, event Event, request *evaluator.Request) bool {
	body, err := ask(ctx, templateLimit, func(ctx context.Context) ([]byte, error) {
		return h.Templates.Template(ctx, event.StackID)
	})
	if err != nil {
		if h.OnTemplateUnread != nil {
			h.OnTemplateUnread(err)
		}
		return false
	}
	tags := request.Template.Tags
	request.Template = template("template", string(body))
	request.Template.Tags = tags
	mayBeKnown := event.ChangeSetID != "" || request.Operation == evaluator.Create
	if h.Parameters != nil && mayBeKnown && declaresParameters(body) {
		h.addValues(h.askForValues(ctx, event.StackID, event.ChangeSetID), request)
	}
	return true
}
