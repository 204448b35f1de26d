package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
)

// setSwitcher sets HookStatus through a StackSet. Any update gives an instance the StackSet's whole
// definition, so only the direct call can switch one that a rollout has not reached, and do no more.
type setSwitcher struct {
	*switcher
	d    *deployment
	pace Pace
	// directOnly holds the instances that are left to the direct call.
	directOnly map[Place]bool
}

func (w *setSwitcher) planSet() error {
	instances := w.instances()
	places := placesOf(instances)
	if err := w.checkScope(accountsOf(places), regionsOf(places)); err != nil {
		return err
	}
	w.plan.fact("Accounts", listed(accountsOf(places)))
	w.plan.fact("Regions", strings.Join(regionsOf(places), ", "))
	for _, one := range instances {
		if w.Role != "" && !one.isSuspended() && one.summary.StackId != nil {
			w.aliases[one.Place] = w.d.hook()["Alias"]
		}
	}
	behind := len(where(instances, instance.isBehind))
	switch {
	case behind == 0:
	case w.Role == "":
		w.plan.note("This also gives the StackSet's latest code and settings to the %s behind it. "+
			"To change only the switch, add --role NAME.",
			terminal.Counted(behind, "instance"))
	case w.On:
		w.plan.note("The StackSet has %s behind it. Those get its latest code and settings only if their next "+
			"update would turn them off.",
			terminal.Counted(behind, "instance"))
	default:
		w.plan.note("The StackSet has %s behind it. Those get only the direct call, "+
			"so the next deploy may turn them on.", terminal.Counted(behind, "instance"))
	}
	how := "everywhere at once, stopping any rollout that is under way"
	w.pace = atOnce
	if w.On {
		w.pace = w.Pace
		how = w.Pace.String()
	}
	w.planBoth(fmt.Sprintf("Set HookStatus to %s through the StackSet: %s", w.status, how), w.run)
	return nil
}

func (w *setSwitcher) instances() []instance { return w.d.set.in(w.Accounts, w.Regions) }

func (w *setSwitcher) run(ctx context.Context) error {
	if err := w.d.set.waitUntilIdle(ctx, !w.On); err != nil {
		return err
	}
	w.directOnly = map[Place]bool{}
	for _, one := range where(w.instances(), instance.isBehind) {
		_, isReached := w.aliases[one.Place]
		if w.Role != "" && !w.directFailed && (isReached || one.summary.StackId == nil) {
			w.directOnly[one.Place] = true
		}
	}
	var setErr error
	if w.isEmpty() {
		setErr = w.switchSet(ctx)
		if w.stopsAt(ctx, setErr) {
			return setErr
		}
	}
	return errors.Join(setErr, w.switchInstances(ctx))
}

// stopsAt lets disabling go on past a failure, for as long as the StackSet can be read.
func (w *setSwitcher) stopsAt(ctx context.Context, err error) bool {
	return err != nil && (w.On || ctx.Err() != nil || !w.d.set.exists())
}

// switchSet sets the StackSet's own value, which new accounts get too. Enabling starts with the canary accounts.
func (w *setSwitcher) switchSet(ctx context.Context) error {
	set := w.d.set
	regions := w.d.regions
	updatable := where(set.instances, func(i instance) bool {
		return !w.directOnly[i.Place] && !i.isSuspended() && !i.isInoperable()
	})
	if w.d.hook()["HookStatus"] == w.status && !slices.ContainsFunc(updatable, instance.isBehind) {
		return nil
	}
	// A StackSet cannot change without updating some instance.
	if len(w.directOnly) > 0 && len(updatable) == 0 {
		if !w.On {
			w.emit(Warning,
				"every instance is behind, so the StackSet still says %s: an account that joins gets the Hook", enabled)
			return nil
		}
		updatable = where(set.instances, instance.isBehind)
		w.directOnly = nil
	}
	change := definition{parameters: set.parameters().keptBut(parameters{"HookStatus": w.status})}
	if w.On {
		canaries := w.d.hook().list("CanaryAccounts")
		isCanary := func(i instance) bool { return slices.Contains(canaries, i.Account) }
		for _, t := range targetsOf(where(updatable, isCanary), regions) {
			if err := set.update(ctx, change, t, t.regions, w.pace.forCanaries()); err != nil {
				return err
			}
		}
	}
	if len(w.directOnly) == 0 {
		return errors.Join(set.updateAll(ctx, change, regions, w.pace), set.refresh(ctx))
	}
	var errs []error
	for _, t := range targetsOf(updatable, regions) {
		err := set.update(ctx, change, t, t.regions, w.pace)
		errs = append(errs, err)
		if w.stopsAt(ctx, err) {
			break
		}
	}
	return errors.Join(joinSome(errs), set.refresh(ctx))
}

// switchInstances overrides HookStatus where an instance must differ from the StackSet, and drops
// the override where it need not. An instance keeps its other overrides.
func (w *setSwitcher) switchInstances(ctx context.Context) error {
	inherited := w.d.hook()["HookStatus"]
	instances := where(w.instances(), func(i instance) bool {
		return !i.isSuspended() && (w.On || !w.directOnly[i.Place])
	})
	overrides, err := w.d.set.overrides(ctx, instances)
	if err != nil {
		return err
	}
	var errs []error
	byOtherKeys := map[string][]instance{}
	for i, one := range instances {
		own := overrides[i]["HookStatus"]
		delete(overrides[i], "HookStatus")
		switch {
		case one.isInoperable():
			errs = append(errs, fmt.Errorf("StackSets no longer updates %s, since a deletion failed there", one.Place))
		case cmp.Or(own, inherited) != w.status, !w.isEmpty() && one.isBehind() && !w.directOnly[one.Place]:
			key := strings.Join(overrides[i].keys(), ",")
			byOtherKeys[key] = append(byOtherKeys[key], one)
		}
	}
	for _, keys := range slices.Sorted(maps.Keys(byOtherKeys)) {
		others := parameters{}
		for _, key := range splitList(keys) {
			others[key] = ""
		}
		for _, t := range targetsOf(byOtherKeys[keys], w.d.regions) {
			err := w.override(ctx, t, others)
			errs = append(errs, err)
			if w.stopsAt(ctx, err) {
				return joinSome(errs)
			}
		}
	}
	return joinSome(errs)
}

// override drops the instances' own HookStatus if the StackSet's will do. AWS has documented a parameter
// that is left out both as reset and as kept, so one that stays is then given the value.
func (w *setSwitcher) override(ctx context.Context, t target, others parameters) error {
	set := w.d.set
	if w.d.hook()["HookStatus"] == w.status {
		if err := set.override(ctx, t, others.keptBut(nil), w.pace); err != nil {
			return err
		}
		left, err := set.overrides(ctx, set.in(t.accounts, t.regions))
		differs := func(own parameters) bool { return cmp.Or(own["HookStatus"], w.status) != w.status }
		if err != nil || !slices.ContainsFunc(left, differs) {
			return err
		}
	}
	return set.override(ctx, t, others.keptBut(parameters{"HookStatus": w.status}), w.pace)
}
