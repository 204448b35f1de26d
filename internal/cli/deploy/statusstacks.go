package deploy

import (
	"context"
	"errors"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
)

func (d *deployment) readStacks(ctx context.Context, q Inquiry, status *Status) {
	status.Instances = make([]Instance, len(d.stacks))
	clients := d.newAccountClients(q.Role, []string{d.account})
	hook := d.hook() // it reads every stack, and each may be read anew below
	_ = each(d.stacks, func(i int, one *ownStack) error {
		row := &status.Instances[i]
		*row = Instance{Place: Place{d.account, one.region}, State: Current}
		if !one.exists() {
			row.mark(Missing, "run cfngate deploy")
			return nil
		}
		text := string(one.state.StackStatus)
		switch {
		case one.isBusy():
			row.mark(InProgress, text)
		case !one.is(types.StackStatusCreateComplete, types.StackStatusUpdateComplete, types.StackStatusImportComplete):
			row.mark(Failed, withRemedy(strings.TrimSuffix(text+": "+aws.ToString(one.state.StackStatusReason), ": ")))
		}
		if !one.wasCreated() {
			return nil
		}
		if q.Drift && !one.isBusy() {
			if err := one.detectDrift(ctx); err != nil {
				row.mark(Unreadable, err.Error())
			}
		}
		if !one.exists() { // it could not be read again
			return nil
		}
		if one.state.DriftInformation != nil {
			row.markDrift(one.state.DriftInformation.StackDriftStatus)
		}
		row.show(one.parameters())
		values := hookTemplate.complete(one.parameters())
		wanted := hook.with(parameters{"HookStatus": values["HookStatus"]})
		changes := wanted.changesFrom(values)
		if len(changes) > 0 {
			row.mark(Outdated, "cfngate deploy would change "+listed(changes))
		}
		row.compareWith(ctx, clients, one.state)
		return nil
	})
}

func (o *ownStack) detectDrift(ctx context.Context) error {
	started, err := o.client().DetectStackDrift(ctx, &cloudformation.DetectStackDriftInput{StackName: &o.name})
	if err == nil {
		input := &cloudformation.DescribeStackDriftDetectionStatusInput{
			StackDriftDetectionId: started.StackDriftDetectionId,
		}
		err = poll(ctx, func() (bool, error) {
			reply, err := o.client().DescribeStackDriftDetectionStatus(ctx, input)
			if err == nil && reply.DetectionStatus == types.StackDriftDetectionStatusDetectionFailed {
				err = errors.New(aws.ToString(reply.DetectionStatusReason))
			}
			return err != nil || reply.DetectionStatus != types.StackDriftDetectionStatusDetectionInProgress, err
		})
	}
	if err != nil {
		return failed("detect drift", err)
	}
	return o.refresh(ctx)
}
