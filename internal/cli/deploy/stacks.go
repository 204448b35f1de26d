package deploy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
)

var capabilities = []types.Capability{types.CapabilityCapabilityIam}

// ownStack is a stack in the caller's account, which may not exist yet.
type ownStack struct {
	session      *Session
	name, region string
	// state is as last read, and nil if there was no such stack.
	state *types.Stack
}

func (s *Session) readStack(ctx context.Context, name, region string) (*ownStack, error) {
	o := &ownStack{session: s, name: name, region: region}
	return o, o.refresh(ctx)
}

func (o *ownStack) String() string { return "stack " + o.name + " in " + o.region }

func (o *ownStack) client() *cloudformation.Client { return o.session.cloudFormation(o.region) }

func (o *ownStack) refresh(ctx context.Context) error {
	var err error
	o.state, err = describeStack(ctx, o.client(), o.name)
	return failed("read the "+o.String(), err)
}

func describeStack(ctx context.Context, client *cloudformation.Client, nameOrID string) (*types.Stack, error) {
	reply, err := client.DescribeStacks(ctx, &cloudformation.DescribeStacksInput{StackName: &nameOrID})
	switch {
	case isInvalid(err, "does not exist"):
		return nil, nil
	case err != nil:
		return nil, err
	case len(reply.Stacks) == 0 || reply.Stacks[0].StackStatus == types.StackStatusDeleteComplete:
		return nil, nil
	default:
		return &reply.Stacks[0], nil
	}
}

func (o *ownStack) exists() bool { return o.state != nil }

func (o *ownStack) is(statuses ...types.StackStatus) bool {
	return o.exists() && slices.Contains(statuses, o.state.StackStatus)
}

// isBusy leaves out a stack under review, which waits for a person and not for CloudFormation.
func (o *ownStack) isBusy() bool {
	return o.exists() && strings.HasSuffix(string(o.state.StackStatus), "_IN_PROGRESS") &&
		!o.is(types.StackStatusReviewInProgress)
}

// creationFailed says that the stack's creation failed, so it has nothing and can only be deleted.
func (o *ownStack) creationFailed() bool {
	return o.is(types.StackStatusRollbackInProgress, types.StackStatusRollbackComplete, types.StackStatusRollbackFailed,
		types.StackStatusCreateFailed, types.StackStatusReviewInProgress)
}

// wasCreated says that the stack's resources are its own.
func (o *ownStack) wasCreated() bool {
	return o.exists() && !o.creationFailed() && !o.is(types.StackStatusCreateInProgress)
}

func (o *ownStack) parameters() parameters {
	if !o.exists() {
		return nil
	}
	return parametersOf(o.state.Parameters)
}

// matches reports whether apply would have nothing to do.
func (o *ownStack) matches(ctx context.Context, t template, values parameters, wanted tags) (bool, error) {
	isStable := o.is(types.StackStatusCreateComplete, types.StackStatusUpdateComplete,
		types.StackStatusUpdateRollbackComplete)
	if !isStable || !maps.Equal(t.complete(o.parameters()), values) || !wanted.areMetBy(o.state.Tags) {
		return false, nil
	}
	reply, err := o.client().GetTemplate(ctx, &cloudformation.GetTemplateInput{
		StackName:     &o.name,
		TemplateStage: types.TemplateStageOriginal,
	})
	if err != nil {
		return false, failed("read the template of the "+o.String(), err)
	}
	return aws.ToString(reply.TemplateBody) == t.body, nil
}

// waitUntilIdle waits until no operation is under way, such as one that an interrupted run began.
func (o *ownStack) waitUntilIdle(ctx context.Context) error {
	waiting := false
	return poll(ctx, func() (bool, error) {
		err := o.refresh(ctx)
		if o.isBusy() && !waiting {
			waiting = true
			o.session.emit(Detail, "waiting for the %s, which is %s", o, o.state.StackStatus)
		}
		return !o.isBusy(), err
	})
}

// apply creates or updates the stack.
func (o *ownStack) apply(ctx context.Context, t template, values parameters, with stackSettings) error {
	planned := o.parameters()
	if err := o.waitUntilIdle(ctx); err != nil {
		return err
	}
	if o.creationFailed() {
		if err := o.remove(ctx); err != nil {
			return err
		}
	}
	if o.exists() {
		return o.update(ctx, &cloudformation.UpdateStackInput{
			TemplateBody: &t.body,
			Parameters:   values.givenOver(planned),
			RoleARN:      optional(with.role),
			Tags:         with.tags.given(),
		})
	}
	token := newToken()
	_, err := o.client().CreateStack(ctx, &cloudformation.CreateStackInput{
		StackName:          &o.name,
		TemplateBody:       &t.body,
		Parameters:         values.given(),
		Capabilities:       capabilities,
		RoleARN:            optional(with.role),
		Tags:               with.firstTags.given(),
		ClientRequestToken: &token,
	})
	if err != nil && !hasCode(err, "TokenAlreadyExistsException") {
		return failed("create the "+o.String(), err)
	}
	return o.finish(ctx, "create", token, types.StackStatusCreateComplete)
}

// change sets some parameters, and leaves the template and the others as they are.
func (o *ownStack) change(ctx context.Context, changes parameters) error {
	if err := o.waitUntilIdle(ctx); err != nil {
		return err
	}
	return o.update(ctx, &cloudformation.UpdateStackInput{
		UsePreviousTemplate: new(true),
		Parameters:          o.parameters().keptBut(changes),
	})
}

func (o *ownStack) update(ctx context.Context, input *cloudformation.UpdateStackInput) error {
	token := newToken()
	input.StackName = &o.name
	input.Capabilities = capabilities
	input.ClientRequestToken = &token
	_, err := o.client().UpdateStack(ctx, input)
	switch {
	case isInvalid(err, "No updates are to be performed"):
		return nil
	case err != nil && !hasCode(err, "TokenAlreadyExistsException"):
		return failed("update the "+o.String(), err)
	}
	return o.finish(ctx, "update", token, types.StackStatusUpdateComplete)
}

func (o *ownStack) remove(ctx context.Context) error {
	err := o.waitUntilIdle(ctx)
	if err != nil || !o.exists() {
		return err
	}
	token := newToken()
	_, err = o.client().DeleteStack(ctx, &cloudformation.DeleteStackInput{
		StackName:          &o.name,
		ClientRequestToken: &token,
	})
	if err != nil && !hasCode(err, "TokenAlreadyExistsException") {
		return failed("delete the "+o.String(), err)
	}
	return o.finish(ctx, "delete", token, types.StackStatusDeleteComplete)
}

// finish waits for the operation that has the token.
func (o *ownStack) finish(ctx context.Context, verb, token string, want types.StackStatus) error {
	before := o.state
	staleReads := 0
	err := poll(ctx, func() (bool, error) {
		err := o.refresh(ctx)
		// A read just after the call may still show the stack as it was.
		if err == nil && staleReads < maxStaleReads && isSameState(before, o.state) {
			staleReads++
			return false, nil
		}
		return !o.isBusy(), err
	})
	switch {
	case err != nil:
		return err
	case o.is(want), !o.exists() && want == types.StackStatusDeleteComplete:
		o.session.emit(Detail, "%s: %s", o, want)
		return nil
	case !o.exists():
		return fmt.Errorf("cannot %s the %s: it is gone", verb, o)
	default:
		reason := string(o.state.StackStatus) + ": " + o.failure(ctx, token)
		return fmt.Errorf("cannot %s the %s: %s", verb, o, withRemedy(reason))
	}
}

func isSameState(a, b *types.Stack) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.StackStatus == b.StackStatus && aws.ToTime(a.LastUpdatedTime).Equal(aws.ToTime(b.LastUpdatedTime))
}

// optional returns nil for an empty text, which the SDK then leaves out of a request.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
