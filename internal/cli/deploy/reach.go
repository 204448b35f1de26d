package deploy

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
)

// reach is the part of a deployment that --ou, --accounts and --regions name. A deployment has one set of
// settings, so a command that would change anything beyond that part is refused.
type reach struct {
	// accounts and regions are those named. Nil sets no limit.
	accounts, regions []string
	// leftOut lists the units, accounts and Regions of the deployment that are not named.
	leftOut []string
}

func (r reach) hasRegion(region string) bool {
	return r.regions == nil || slices.Contains(r.regions, region)
}

func (r reach) has(place Place) bool {
	return r.hasRegion(place.Region) && (r.accounts == nil || slices.Contains(r.accounts, place.Account))
}

func (d *deployer) chooseReach(ctx context.Context) error {
	named := d.request.Scope
	if d.kind() == "" {
		return nil
	}
	switch {
	case len(named.Accounts) > 0:
		d.reach = reach{accounts: named.Accounts, leftOut: without(d.scope.Accounts, named.Accounts)}
	case len(named.Units) > 0 && len(without(d.scope.Units, named.Units)) > 0:
		o, err := d.readOrganization(ctx, named.Units)
		if err != nil {
			return err
		}
		d.reach = reach{accounts: append([]string{}, o.members...), leftOut: without(d.scope.Units, o.units)}
	}
	if len(named.Regions) > 0 {
		d.reach.regions = named.Regions
		d.reach.leftOut = append(d.reach.leftOut, without(d.scope.Regions, named.Regions)...)
	}
	return nil
}

// bookkeeping holds the parameters that follow from where the deployment is, or that name their own accounts.
var bookkeeping = []string{"CanaryAccounts", "AdminAccount", "AdminStacks", "RecordStack"}

// checkReach refuses a plan that goes beyond what the flags name.
func (d *deployer) checkReach(c *contents) error {
	if len(d.reach.leftOut) == 0 {
		return nil
	}
	flags := d.request.flags()
	if changes := d.sharedChanges(c); len(changes) > 0 {
		err := fmt.Errorf("%s cannot narrow a change of %s: %s has one set of settings, which %s would get too. "+
			"To change it everywhere, leave out %[1]s. To try it in some accounts first, "+
			"give --canary IDS --canary-only", flags, listed(changes), d.name, listed(d.reach.leftOut))
		if slices.Contains(changes, "FailureMode") {
			err = fmt.Errorf("%w. To block in some places only, set mode: warn for the others in cfngate.yaml, "+
				"publish that, and run cfngate deploy --mode FAIL", err)
		}
		return err
	}
	if !d.set.exists() {
		return nil
	}
	pending := append(placesOf(where(d.set.instances, instance.isBehind)), d.set.missing(d.members, d.scope.Regions)...)
	beyond := where(pending, func(place Place) bool { return !d.reach.has(place) })
	if len(beyond) == 0 {
		return nil
	}
	return fmt.Errorf("this would also add or update the Hook in %s beyond %s, such as %s, since every account has "+
		"the same Regions and settings. Finish any rollout with a plain cfngate deploy, and add accounts and Regions "+
		"in separate commands, or else name %s too",
		terminal.Counted(len(beyond), "place"), flags, beyond[0], listed(d.reach.leftOut))
}

// sharedChanges names what the plan changes for every account and Region.
func (d *deployer) sharedChanges(c *contents) []string {
	deployed := d.hook()
	if deployed == nil {
		return nil
	}
	values := d.valuesOver(deployed)
	maps.DeleteFunc(values, func(key, value string) bool { return deployed[key] == value })
	changes := without(values.keys(), bookkeeping)
	replaces := func(s regionChannels) bool { return s.exists }
	if d.request.Bundle != nil && slices.ContainsFunc(c.stable.to, replaces) {
		changes = append(changes, "the bundle")
	}
	if d.set.exists() && !d.isDefinedAs(deployed) {
		changes = append(changes, "the StackSet's template, tags or roles")
	} else if d.homeStack.exists() && !tags(d.request.Tags).areMetBy(d.homeStack.state.Tags) {
		changes = append(changes, "the tags")
	}
	return changes
}

// flags names those that gave the Scope.
func (s Scope) flags() string {
	var given []string
	for flag, values := range map[string][]string{"--ou": s.Units, "--accounts": s.Accounts, "--regions": s.Regions} {
		if len(values) > 0 {
			given = append(given, flag)
		}
	}
	slices.Sort(given)
	return strings.Join(given, " and ")
}
