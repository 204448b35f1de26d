package deploy

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// rollout brings a StackSet's instances to one definition, in stages. Each stage reads the
// StackSet again, so it does only what an earlier run left undone.
type rollout struct {
	set        *stackSet
	definition definition
	// pending says that the StackSet does not have the definition yet.
	pending bool
	// filtered says that instances were added by account, and their units have yet to be added whole.
	filtered                    bool
	scope                       Scope
	members, canaries, excluded []string
	pace                        Pace
}

func (d *deployer) planRollout(c *contents) {
	r := d.request
	values := d.valuesOver(d.hook())
	first := definition{hookTemplate.body, values.given(), r.AdminRole, r.ExecutionRole, d.stackSettings().firstTags}
	deployed := values
	if d.set.exists() {
		deployed = d.set.parameters()
	}
	o := &rollout{
		set:        d.set,
		definition: definition{hookTemplate.body, values.givenOver(deployed), r.AdminRole, r.ExecutionRole, r.Tags},
		pending:    d.set.exists() && !d.isDefinedAs(values),
		scope:      d.scope,
		members:    d.members,
		canaries:   d.canaries,
		excluded:   d.excluded,
		pace:       r.Pace,
	}
	c.canary.around(d.plan, func() {
		if !d.set.exists() {
			title := fmt.Sprintf("Create the %s %s", d.wanted, d.name)
			d.plan.step(title, func(ctx context.Context) error { return d.set.create(ctx, first, d.wanted) })
		} else if aws.ToString(d.set.state.TemplateBody) != hookTemplate.body {
			d.plan.fact("Changes", "the template")
		}
		if len(o.canaries) > 0 && (o.pending || o.hasWork(o.canaries)) {
			d.plan.step("Roll out to the canary accounts: "+o.pace.forCanaries().String(), o.toCanaries)
		}
	})
	inoperable := where(d.set.instances, instance.isInoperable)
	if len(inoperable) > 0 {
		d.plan.note("StackSets no longer updates %s, since a deletion failed there. See cfngate status.",
			listed(distinct(inoperable, instance.String)))
	}
	if r.CanaryOnly {
		d.plan.note("An account that joins meanwhile gets the new settings too.")
		return
	}
	unwanted := d.set.excludedInstances(d.excluded)
	if len(unwanted) > 0 {
		d.plan.note("The rollout deletes the Hook, its function and its log in %s.",
			listed(accountsOf(placesOf(unwanted))))
	}
	c.stable.around(d.plan, func() {
		if o.pending || len(unwanted) > 0 || o.hasWork(nil) || len(without(o.scope.Units, d.set.units())) > 0 {
			d.plan.step("Roll out to every account: "+o.pace.String(), o.toAll)
		}
	})
}

// hasWork reports whether an instance of the accounts is outdated or missing. Nil stands for all accounts.
func (o *rollout) hasWork(accounts []string) bool {
	behind := slices.ContainsFunc(o.set.in(accounts, nil), instance.isBehind)
	if accounts == nil {
		accounts = o.members
	}
	return behind || len(o.set.missing(accounts, o.scope.Regions)) > 0
}

func (o *rollout) toCanaries(ctx context.Context) error {
	if err := o.set.waitUntilIdle(ctx, false); err != nil {
		return err
	}
	switch {
	case !o.pending || len(o.set.in(o.canaries, nil)) > 0:
	case len(o.set.instances) == 0:
		if err := o.updateAll(ctx); err != nil {
			return err
		}
	default:
		// A StackSet cannot change without changing some instance, so a new canary first gets the old
		// definition, in the Regions whose buckets have its zip.
		if err := o.add(ctx, o.canaries, regionsOf(placesOf(o.set.instances)), o.pace.forCanaries()); err != nil {
			return err
		}
	}
	existing := o.set.in(o.canaries, nil)
	unusable := where(existing, func(i instance) bool { return i.isInoperable() || i.isSuspended() })
	if len(unusable) > 0 {
		return fmt.Errorf("StackSets cannot update %s, so it proves nothing; "+
			"choose other canary accounts with --canary", unusable[0].Place)
	}
	if o.pending || slices.ContainsFunc(existing, instance.isBehind) {
		for _, t := range targetsOf(existing, o.scope.Regions) {
			if err := o.set.update(ctx, o.definition, t, t.regions, o.pace.forCanaries()); err != nil {
				return err
			}
			o.pending = false
		}
	}
	return o.add(ctx, o.canaries, o.scope.Regions, o.pace.forCanaries())
}

func (o *rollout) toAll(ctx context.Context) error {
	if err := o.set.waitUntilIdle(ctx, false); err != nil {
		return err
	}
	if err := o.removeExcluded(ctx); err != nil {
		return err
	}
	if o.pending || slices.ContainsFunc(o.set.instances, instance.isBehind) {
		if err := o.updateAll(ctx); err != nil {
			return err
		}
	}
	if len(o.scope.Units) == 0 {
		return o.add(ctx, o.members, o.scope.Regions, o.pace)
	}
	// Whole units are what automatic deployment follows. Instances that exist stay as they are.
	lacksInstances := len(o.set.missing(o.members, o.scope.Regions)) > 0
	lacksUnits := len(without(o.scope.Units, o.set.units())) > 0
	if lacksInstances || lacksUnits || o.filtered {
		all := target{units: o.scope.Units, excluded: o.excluded, regions: o.scope.Regions}
		return o.set.addInstances(ctx, all, o.pace)
	}
	return nil
}

func (o *rollout) updateAll(ctx context.Context) error {
	err := o.set.updateAll(ctx, o.definition, o.scope.Regions, o.pace)
	o.pending = o.pending && err != nil
	return err
}

// add creates the instances that the accounts lack in the Regions.
func (o *rollout) add(ctx context.Context, accounts, regions []string, pace Pace) error {
	targets := targetsFor(o.set.missing(accounts, regions), o.scope.Units, o.scope.Regions)
	for _, t := range targets {
		if err := o.set.addInstances(ctx, t, pace); err != nil {
			return err
		}
		o.filtered = true
	}
	if len(targets) == 0 {
		return nil
	}
	return o.set.refresh(ctx)
}

// isDefinedAs reports whether the StackSet has this template, these values, these tags and these roles.
func (d *deployer) isDefinedAs(values parameters) bool {
	state := d.set.state
	r := d.request
	keeps := func(wanted string, deployed *string) bool {
		return wanted == "" || deployed != nil && wanted == *deployed
	}
	return keeps(hookTemplate.body, state.TemplateBody) && maps.Equal(d.hook(), values) &&
		tags(r.Tags).areMetBy(state.Tags) &&
		keeps(r.AdminRole, state.AdministrationRoleARN) && keeps(r.ExecutionRole, state.ExecutionRoleName)
}
