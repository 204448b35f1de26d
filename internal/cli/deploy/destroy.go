package deploy

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
)

// Removal is what `cfngate destroy` asks for. With an empty Scope it is of everything.
type Removal struct {
	Scope
	DeleteRecords bool
	// Abandon leaves in place the stacks that StackSets cannot delete.
	Abandon bool
}

// Check refuses what is wrong whatever AWS has.
func (r Removal) Check() error {
	switch {
	case len(r.Regions) > 0 && len(r.Units)+len(r.Accounts) > 0:
		return errors.New("the Hook is in the same Regions of every account, " +
			"so remove Regions and accounts in separate runs")
	case r.DeleteRecords && !r.isEmpty():
		return errors.New("--delete-records deletes the records of all accounts and Regions, " +
			"so it takes no --ou, --accounts or --regions")
	default:
		return r.Scope.Check()
	}
}

// destroyer works out the Plan for a Removal.
type destroyer struct {
	*deployment
	request Removal
	plan    *Plan
	// removing is the part of the deployment that is to be removed.
	removing Scope
}

// PlanDestroy plans the removal of the Hooks, and only then of the buckets that they read.
func (s *Session) PlanDestroy(ctx context.Context, r Removal) (*Plan, error) {
	found, err := s.find(ctx, r.Regions)
	if err != nil {
		return nil, err
	}
	d := &destroyer{deployment: found, request: r, plan: s.newPlan("Destroy %s", s.name)}
	records, err := d.readOwn(ctx, d.recordsName(), d.home)
	switch {
	case err != nil:
		return nil, err
	case d.kind() == "" && !d.homeStack.exists() && !records.exists():
		return nil, d.notFound()
	}
	if err := errors.Join(d.checkOwner(), d.checkSetIsGone(ctx), d.chooseScope()); err != nil {
		return nil, err
	}
	d.planHooks()
	if records.exists() && r.DeleteRecords {
		name := recordsBucket(records.parameters()["BucketPrefix"])
		title := "Delete every record in " + name + ", and the bucket, for good"
		d.plan.step(title, func(ctx context.Context) error {
			return d.removeBucket(ctx, records, name, recordsFolder)
		})
	} else if records.wasCreated() && r.isEmpty() {
		d.plan.note("The records in s3://%s stay until they expire. "+
			"To delete them and their bucket, run cfngate destroy --region %s --delete-records.",
			recordsBucket(records.parameters()["BucketPrefix"]), d.home)
	}
	if !r.isEmpty() {
		return d.plan, d.planNarrowing(ctx, records)
	}
	if d.kind() == ServiceManaged || d.kind() == SelfManaged {
		d.plan.note("A service control policy is not removed: delete its stack in the management account.")
	}
	return d.plan, d.planBuckets(ctx, union([]string{d.home}, d.regions))
}

// checkSetIsGone keeps the buckets of Hooks that the caller cannot see. Only the management account sees them all.
func (d *destroyer) checkSetIsGone(ctx context.Context) error {
	if !d.mayHideSet() {
		return nil
	}
	o, err := d.readOrganization(ctx, nil)
	if err == nil && o.management != d.account {
		return fmt.Errorf("%w\nHooks may still read those buckets, so they are not deleted", d.notFound())
	}
	return err
}

func (d *destroyer) chooseScope() error {
	r := d.request
	all := Scope{d.units(), d.accounts(), d.regions}
	absent := slices.Concat(without(r.Units, all.Units), without(r.Accounts, all.Accounts),
		without(r.Regions, all.Regions))
	if len(absent) > 0 {
		return fmt.Errorf("%s was not deployed to %s", d.name, listed(absent))
	}
	d.removing = all
	parts := []struct{ asked, removing *[]string }{
		{&r.Units, &d.removing.Units},
		{&r.Accounts, &d.removing.Accounts},
		{&r.Regions, &d.removing.Regions},
	}
	for _, part := range parts {
		if len(*part.asked) == 0 {
			continue
		}
		if len(without(*part.removing, *part.asked)) == 0 {
			return errors.New("that is the whole deployment; to remove it, give no --ou, --accounts or --regions")
		}
		*part.removing = union(*part.asked)
	}
	if d.kind() != "" {
		d.describe(d.plan)
	}
	d.plan.fact("Units", listed(d.removing.Units))
	d.plan.fact("Accounts", listed(d.removing.Accounts))
	d.plan.fact("Regions", strings.Join(d.removing.Regions, ", "))
	return nil
}

func (d *destroyer) planHooks() {
	stacks := where(d.stacks, func(o *ownStack) bool {
		return o.exists() && slices.Contains(d.removing.Regions, o.region)
	})
	if len(stacks) > 0 {
		title := "Delete the Hook, its function and its log in " + listed(regionsOfStacks(stacks))
		d.plan.step(title, func(ctx context.Context) error {
			return each(stacks, func(_ int, one *ownStack) error { return one.remove(ctx) })
		})
	}
	if !d.set.exists() {
		return
	}
	// Even an empty unit must stop being followed, or an account that joins it would fetch code from a bucket whose
	// name is free.
	selected := d.selected()
	if len(selected) > 0 || !d.request.isEmpty() && len(among(d.removing.Units, d.set.units())) > 0 {
		d.plan.step("Delete the Hook, its function and its log in "+terminal.Counted(len(selected), "instance"),
			d.removeInstances)
	}
	if d.request.isEmpty() {
		d.plan.step("Delete the StackSet "+d.name, d.set.remove)
	}
}

// selected returns the instances that the request removes.
func (d *destroyer) selected() []instance {
	return where(d.set.in(d.request.Accounts, d.request.Regions), func(i instance) bool {
		return len(d.request.Units) == 0 || slices.Contains(d.request.Units, i.unit())
	})
}

func (d *destroyer) removeInstances(ctx context.Context) error {
	if err := d.set.waitUntilIdle(ctx, false); err != nil {
		return err
	}
	err := d.deleteSelected(ctx, false)
	if err != nil && (!d.request.Abandon || ctx.Err() != nil) {
		return fmt.Errorf("%w\nto leave those stacks where they are, add --abandon", err)
	}
	if err := d.set.waitUntilIdle(ctx, false); err != nil {
		return err
	}
	left := distinct(d.selected(), instance.String)
	switch {
	case len(left) == 0:
		return nil
	case !d.request.Abandon:
		return fmt.Errorf("StackSets did not delete the stacks in %s; to leave them where they are, add --abandon",
			listed(left))
	default:
		d.emit(Warning, "leaving the stacks in %s. Delete each in its own account: its Hook may still be on",
			strings.Join(left, ", "))
		return d.deleteSelected(ctx, true)
	}
}

func (d *destroyer) deleteSelected(ctx context.Context, retainStacks bool) error {
	targets := targetsOf(d.selected(), d.regions)
	// Whole units, so that automatic deployment stops following them. AWS refuses one that the StackSet never reached.
	units := among(d.removing.Units, d.set.units())
	if len(units) > 0 {
		targets = []target{{units: units, regions: d.removing.Regions}}
	}
	var errs []error
	for _, t := range targets {
		errs = append(errs, d.set.removeInstances(ctx, t, retainStacks))
	}
	return errors.Join(errs...)
}

// planBuckets deletes the first Region's last, since it may say where the others are.
func (d *destroyer) planBuckets(ctx context.Context, regions []string) error {
	stacks, err := d.readAll(ctx, d.artifactsName(), regions)
	if err != nil {
		return err
	}
	stacks = where(stacks, (*ownStack).exists)
	if len(stacks) > 0 {
		title := "Delete the zips, the published bundles and their bucket in " + listed(regionsOfStacks(stacks))
		d.plan.step(title, func(ctx context.Context) error {
			return firstLast(stacks, func(one *ownStack) error {
				name := artifactsBucket(one.parameters()["BucketPrefix"], one.region)
				return d.removeBucket(ctx, one, name, artifactsFolder)
			})
		})
	}
	return nil
}

func (d *destroyer) removeBucket(ctx context.Context, stack *ownStack, name, folder string) error {
	if err := stack.waitUntilIdle(ctx); err != nil {
		return err
	}
	// A stack that was never created may have failed because the bucket was someone else's.
	if stack.wasCreated() {
		deleted, err := d.bucket(name, stack.region).empty(ctx, folder)
		if err != nil {
			return err
		}
		d.emit(Detail, "s3://%s: %s deleted", name, terminal.Counted(deleted, "object version"))
	}
	return stack.remove(ctx)
}

// planNarrowing takes what is gone out of the buckets' policies, and out of what the next deploy covers.
func (d *destroyer) planNarrowing(ctx context.Context, records *ownStack) error {
	r := d.request
	if !d.homeStack.exists() {
		return nil
	}
	if err := d.planBuckets(ctx, without(r.Regions, []string{d.home})); err != nil {
		return err
	}
	regions := without(d.regions, r.Regions)
	stacks, err := d.readAll(ctx, d.artifactsName(), union([]string{d.home}, regions))
	if err != nil {
		return err
	}
	changes := parameters{"Regions": strings.Join(regions, ",")}
	if len(r.Units) > 0 {
		changes = parameters{"Units": strings.Join(without(d.homeStack.parameters().list("Units"), r.Units), ",")}
	} else if len(r.Accounts) > 0 {
		changes = parameters{"Accounts": strings.Join(without(d.accounts(), r.Accounts), ",")}
		stacks = append(stacks, records)
	}
	stacks = where(stacks, (*ownStack).wasCreated)
	d.plan.step("Take them out of the settings of the buckets that stay", func(ctx context.Context) error {
		return firstLast(stacks, func(one *ownStack) error { return one.change(ctx, changes) })
	})
	return nil
}
