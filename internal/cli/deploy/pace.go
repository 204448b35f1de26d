package deploy

import (
	"fmt"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfngate/cfngate/internal/cli/terminal"
)

// Pace is how fast a StackSet operation goes.
type Pace struct {
	// Concurrency is how many accounts change at once.
	Concurrency int
	// Tolerance is how many accounts may fail in a Region before the rest are left alone.
	Tolerance int
	// everywhere ignores both limits, and changes all accounts and Regions at once.
	everywhere bool
}

// DefaultPace is a few accounts at a time, until one fails.
var DefaultPace = Pace{Concurrency: 3}

var atOnce = Pace{everywhere: true}

// forCanaries lets no failure pass.
func (p Pace) forCanaries() Pace { return Pace{Concurrency: p.Concurrency} }

func (p Pace) String() string {
	limit := "one fails"
	if p.Tolerance > 0 {
		limit = fmt.Sprintf("%d fail in a Region", p.Tolerance+1)
	}
	return fmt.Sprintf("one Region and %s at a time, stopping if %s", terminal.Counted(p.Concurrency, "account"), limit)
}

func (p Pace) preferences(regions []string) *types.StackSetOperationPreferences {
	if p.everywhere {
		return &types.StackSetOperationPreferences{
			RegionConcurrencyType:      types.RegionConcurrencyTypeParallel,
			ConcurrencyMode:            types.ConcurrencyModeSoftFailureTolerance,
			MaxConcurrentPercentage:    new(int32(100)),
			FailureTolerancePercentage: new(int32(100)),
		}
	}
	// The strict mode would hold the concurrency to the tolerance plus one.
	return &types.StackSetOperationPreferences{
		RegionConcurrencyType: types.RegionConcurrencyTypeSequential,
		RegionOrder:           regions,
		ConcurrencyMode:       types.ConcurrencyModeSoftFailureTolerance,
		MaxConcurrentCount:    new(int32(p.Concurrency)),
		FailureToleranceCount: new(int32(p.Tolerance)),
	}
}

// Check refuses a Pace that AWS would.
func (p Pace) Check() error {
	const most = 10_000
	if p.Concurrency < 1 || p.Concurrency > most || p.Tolerance < 0 || p.Tolerance > most {
		return fmt.Errorf("--concurrency takes 1 to %d, and --failure-tolerance 0 to %[1]d", most)
	}
	return nil
}
