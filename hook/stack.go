package hook

import (
	"context"
	"errors"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// StackSource tells what an event leaves out about its stack. Its errors are logged, and so must hold no value.
type StackSource interface {
	// Names returns the stack's alias or "", and the name of its root stack, which is its own unless it is nested.
	Names(ctx context.Context, stackID string) (alias, root string, err error)
	// Tags returns those that a stack's change set lists or, when changeSetID is empty, those that the stack shows.
	Tags(ctx context.Context, stackID, changeSetID string) (map[string]string, error)
}

var stackLimit = sourceLimit{
	longest: 3 * time.Second, parts: 5, late: errors.New("the stack was not described in time"),
}

// addNames gives a request its stack's alias and root, and reports whether they could change the decision.
func (h *Handler) addNames(ctx context.Context, request *evaluator.Request) bool {
	stackID := request.Hook.StackID
	isNewStack := request.Target == evaluator.TargetStack && request.Operation == evaluator.Create
	looksNested := stack.LooksNested(request.StackName)
	if h.Stacks == nil || stackID == "" || isNewStack && !looksNested {
		return false
	}
	type names struct{ alias, root string }
	read := askAboutStack(ctx, h, func(ctx context.Context) (names, error) {
		alias, root, err := h.Stacks.Names(ctx, stackID)
		return names{alias, root}, err
	})
	request.StackAlias, request.RootStackName = read.alias, read.root
	return read.alias != "" || looksNested && read.root != ""
}

// addTags gives a request the tags that its stack will have, and reports whether they can be told.
func (h *Handler) addTags(ctx context.Context, event Event, request *evaluator.Request) bool {
	changeSetID := event.changeSet(request.Target)
	// Before an update has begun, a stack may still show its old tags.
	showsNewTags := request.Target == evaluator.TargetResource ||
		request.Target == evaluator.TargetStack && request.Operation != evaluator.Update
	if !showsNewTags && changeSetID == "" {
		return false
	}
	request.Template.Tags = askAboutStack(ctx, h, func(ctx context.Context) (map[string]string, error) {
		if changeSetID != "" {
			tags, err := h.Stacks.Tags(ctx, event.StackID, changeSetID)
			if len(tags) > 0 || err != nil && !showsNewTags {
				return tags, err
			}
		}
		tags, err := h.Stacks.Tags(ctx, event.StackID, "")
		switch {
		case len(tags) == 0:
			return map[string]string{}, err
		case showsNewTags:
			return tags, err
		default: // a change set that lists none may keep the stack's, or remove them
			return nil, err
		}
	})
	return request.Template.Tags != nil
}

// askAboutStack returns the zero value if the source fails.
func askAboutStack[T any](ctx context.Context, h *Handler, question func(context.Context) (T, error)) (none T) {
	answer, err := ask(ctx, stackLimit, question)
	if err == nil {
		return answer
	}
	if h.OnStackUnread != nil {
		h.OnStackUnread(err)
	}
	return none
}
