package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/aws/account"
	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/eval"
)

// readDeployed gives a Request the account, Region, name and previous side of the stack that --stack names.
func (t *templateFlags) readDeployed(ctx context.Context, r *eval.Request) error {
	if t.stack == "" {
		return errors.New("--stack takes the name or ARN of a deployed stack")
	}
	return readStack(ctx, t.stack, r)
}

// everyStack is the value of --stack that stands for the deployed stack of each template.
const everyStack = "*"

// readEveryStack is readDeployed for the stack that each Request names. One that does not exist is created.
func readEveryStack(ctx context.Context, requests []*eval.Request) []error {
	errs := make([]error, len(requests))
	parallel.For(len(requests), func(i int) {
		r := requests[i]
		given := r.Previous.Parameters
		if errs[i] = readStack(ctx, r.StackName, r); errs[i] == nil && r.Previous.Body != nil {
			r.Previous.Parameters = overlaid(r.Previous.Parameters, given)
			r.Template.Parameters = overlaid(r.Previous.Parameters, r.Template.Parameters)
			r.Template.Hidden = r.Previous.Hidden
		}
	})
	callersAccount := sync.OnceValues(func() (string, error) {
		if found := slices.Index(errs, nil); found >= 0 {
			return requests[found].Account, nil
		}
		return account.OfCaller(ctx)
	})
	results := slices.Clone(errs)
	for i, r := range requests {
		if !errors.Is(errs[i], account.ErrNoStack) || r.Previous.Name != "" {
			continue
		}
		// The credentials of another account find nothing, and that must not pass for a creation.
		if results[i] = nil; r.Account == "" {
			continue
		}
		if found, err := callersAccount(); err != nil {
			results[i] = err
		} else if found != r.Account {
			const format = "stack %s is in account %s, but the credentials are for %s"
			results[i] = fmt.Errorf(format, r.StackName, r.Account, found)
		}
	}
	return results
}

func readStack(ctx context.Context, name string, r *eval.Request) error {
	regionName := r.Region
	_, _, inARN, isARN := stack.ParseID(name)
	if isARN {
		regionName = inARN
	}
	region, err := account.OpenRegion(regionName)
	if err != nil {
		return diag.Worded(err, cli.Flags)
	}
	deployed, err := region.Stack(ctx, name)
	// A stack that has no resources yet is about to be created.
	if err == nil && deployed.HasResources() {
		r.Previous, err = region.Deployed(ctx, deployed)
	}
	if err != nil {
		return fmt.Errorf("stack %s in %s: %w", name, region.Name, err)
	}
	accountSource := "--account"
	if r.Template.Code != nil {
		accountSource = "the manifest or --account"
	}
	r.StackAlias = deployed.Alias
	r.RootStackName = deployed.Root
	if r.StackName == deployed.Alias {
		r.StackName = deployed.Name
	}
	facts := []struct {
		flag, found string
		given       *string
	}{
		{"--stack-name", deployed.Name, &r.StackName},
		{accountSource, deployed.Account, &r.Account},
		{"--region", region.Name, &r.Region},
	}
	for _, fact := range facts {
		if *fact.given != "" && *fact.given != fact.found {
			return fmt.Errorf("%s says %s, but --stack found %s", fact.flag, *fact.given, fact.found)
		}
		*fact.given = fact.found
	}
	return nil
}

// overlaid returns the values of base, with those of top in their place where it has any.
func overlaid(base, top map[string]string) map[string]string {
	values := map[string]string{}
	maps.Copy(values, base)
	maps.Copy(values, top)
	return values
}
