package hook

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"sync"
	"time"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// ResourceSource tells which resources a stack has.
type ResourceSource interface {
	// Resources maps the logical ID of each resource that exists to its type, and that of each nested stack among
	// them to its ARN. It is called from several goroutines. Its error is logged, and so must hold no value.
	Resources(ctx context.Context, stackID string) (types, nested map[string]string, err error)
}

const (
	// maxListedStacks bounds the calls of one event, and listedAtOnce keeps them clear of AWS's throttling.
	maxListedStacks = 100
	listedAtOnce    = 4
)

// listingsLimit is for a stack and all those below it together.
var listingsLimit = sourceLimit{
	longest: 5 * time.Second, parts: 4, late: errors.New("the resources were not listed in time"),
}

var errTooManyStacks = errors.New("there are too many nested stacks to list")

// listing is a stack to be listed, and then the answer.
type listing struct {
	path, stackID string
	types, nested map[string]string
	err           error
}

// addListings gives a request what exists in its stack, and in each nested stack that the update may remove.
func (h *Handler) addListings(ctx context.Context, request *evaluator.Request) {
	if h.Resources == nil || request.Template.Body == nil || request.Hook.StackID == "" {
		return
	}
	mayGo := input.Removable(*request)
	if mayGo == nil {
		return
	}
	ctx, cancel := listingsLimit.start(ctx)
	defer cancel()

	listings := map[string]map[string]string{}
	var failure error
	for level := []listing{{stackID: request.Hook.StackID}}; len(level) > 0; {
		if len(listings)+len(level) > maxListedStacks {
			failure = cmp.Or(failure, errTooManyStacks)
			level = level[:maxListedStacks-len(listings)]
		}
		h.listAll(ctx, level)
		for _, each := range level {
			listings[each.path] = each.types
			failure = cmp.Or(failure, each.err)
		}
		level = stacksBelow(level, mayGo)
	}
	request.Hook.Listings = listings
	if failure != nil && h.OnUnlisted != nil {
		h.OnUnlisted(failure)
	}
}

// stacksBelow returns the nested stacks of some stacks. Of the root's, it takes only those that may go.
func stacksBelow(parents []listing, mayGo func(id string) bool) []listing {
	var below []listing
	for _, parent := range parents {
		for _, id := range slices.Sorted(maps.Keys(parent.nested)) {
			if parent.path != "" || mayGo(id) {
				below = append(below, listing{path: path.Join(parent.path, id), stackID: parent.nested[id]})
			}
		}
	}
	return below
}

func (h *Handler) listAll(ctx context.Context, stacks []listing) {
	var calls sync.WaitGroup
	slots := make(chan struct{}, listedAtOnce)
	for i := range stacks {
		slots <- struct{}{}
		calls.Go(func() {
			h.list(ctx, &stacks[i])
			<-slots
		})
	}
	calls.Wait()
}

func (h *Handler) list(ctx context.Context, stack *listing) {
	stackID := stack.stackID
	answer, err := watch(ctx, func() (listing, error) {
		types, nested, err := h.Resources.Resources(ctx, stackID)
		return listing{types: types, nested: nested}, err
	})
	switch {
	case err != nil && ctx.Err() != nil:
		stack.err = listingsLimit.late
	case err != nil:
		stack.err = err
	default:
		// The copy is never nil, which would say that the stack was not listed.
		stack.types = map[string]string{}
		maps.Copy(stack.types, answer.types)
		stack.nested = answer.nested
	}
}
