package deploy

import (
	"context"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
)

// pageSize is the most that StackSets lists at once.
const pageSize = 100

// stackSet is the Hook's StackSet, which may not exist yet.
type stackSet struct {
	session *Session
	client  *cloudformation.Client
	callAs  types.CallAs
	// state is as last read, and nil if there was no such StackSet.
	state     *types.StackSet
	instances []instance
}

// instance is the StackSet's stack in one Place.
type instance struct {
	Place
	summary types.StackInstanceSummary
}

func (i instance) unit() string { return aws.ToString(i.summary.OrganizationalUnitId) }

func (i instance) detail() types.StackInstanceDetailedStatus {
	if i.summary.StackInstanceStatus == nil {
		return ""
	}
	return i.summary.StackInstanceStatus.DetailedStatus
}

func (i instance) isSuspended() bool {
	return i.detail() == types.StackInstanceDetailedStatusSkippedSuspendedAccount
}

func (i instance) isInoperable() bool { return i.summary.Status == types.StackInstanceStatusInoperable }

// isBehind says that an update could bring the instance up to date, and has yet to.
func (i instance) isBehind() bool {
	return i.summary.Status == types.StackInstanceStatusOutdated && !i.isSuspended()
}

func (s *Session) newStackSet(region string, callAs types.CallAs) *stackSet {
	return &stackSet{session: s, client: s.cloudFormation(region), callAs: callAs}
}

func (s *stackSet) name() *string { return &s.session.name }

func (s *stackSet) exists() bool { return s != nil && s.state != nil }

func (s *stackSet) isServiceManaged() bool {
	return s.state.PermissionModel == types.PermissionModelsServiceManaged
}

func (s *stackSet) parameters() parameters { return parametersOf(s.state.Parameters) }

// units includes one that is no longer a target, but where an instance could not be deleted.
func (s *stackSet) units() []string {
	if !s.exists() {
		return nil
	}
	return union(s.state.OrganizationalUnitIds, unitsOf(s.instances))
}

func unitsOf(instances []instance) []string {
	return without(distinct(instances, instance.unit), []string{""})
}

func (s *stackSet) refresh(ctx context.Context) error {
	reply, err := s.client.DescribeStackSet(ctx, &cloudformation.DescribeStackSetInput{
		StackSetName: s.name(),
		CallAs:       s.callAs,
	})
	s.state = nil
	s.instances = nil
	if hasCode(err, "StackSetNotFoundException") || err == nil && reply.StackSet.Status == types.StackSetStatusDeleted {
		return nil
	} else if err != nil {
		return failed("read the StackSet "+*s.name(), err)
	}
	s.state = reply.StackSet
	input := &cloudformation.ListStackInstancesInput{
		StackSetName: s.name(),
		CallAs:       s.callAs,
		MaxResults:   new(int32(pageSize)),
	}
	for pages := cloudformation.NewListStackInstancesPaginator(s.client, input); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return failed("list the StackSet's instances", err)
		}
		for _, summary := range page.Summaries {
			place := Place{aws.ToString(summary.Account), aws.ToString(summary.Region)}
			s.instances = append(s.instances, instance{Place: place, summary: summary})
		}
	}
	slices.SortFunc(s.instances, func(a, b instance) int { return comparePlaces(a.Place, b.Place) })
	return nil
}

// overrides returns the parameter values that each instance has of its own. No call lists them.
func (s *stackSet) overrides(ctx context.Context, instances []instance) ([]parameters, error) {
	overrides := make([]parameters, len(instances))
	return overrides, each(instances, func(i int, one instance) error {
		reply, err := s.client.DescribeStackInstance(ctx, &cloudformation.DescribeStackInstanceInput{
			StackSetName:         s.name(),
			CallAs:               s.callAs,
			StackInstanceAccount: &one.Account,
			StackInstanceRegion:  &one.Region,
		})
		if err == nil {
			overrides[i] = parametersOf(reply.StackInstance.ParameterOverrides)
		} else if !hasCode(err, "StackInstanceNotFoundException") { // the account has just left
			return failed("read the instance in "+one.String(), err)
		}
		return nil
	})
}

// missing returns the pairs of the accounts and Regions that have no instance.
func (s *stackSet) missing(accounts, regions []string) []Place {
	present := map[Place]bool{}
	for _, one := range s.instances {
		present[one.Place] = true
	}
	var places []Place
	for _, account := range accounts {
		for _, region := range regions {
			place := Place{account, region}
			if !present[place] {
				places = append(places, place)
			}
		}
	}
	return places
}

// in returns the instances in the accounts and Regions. An empty list sets no limit.
func (s *stackSet) in(accounts, regions []string) []instance {
	return where(s.instances, func(i instance) bool {
		inAccounts := len(accounts) == 0 || slices.Contains(accounts, i.Account)
		inRegions := len(regions) == 0 || slices.Contains(regions, i.Region)
		return inAccounts && inRegions
	})
}
