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

// Switch is what `cfngate disable` and `cfngate enable` ask for. Its Scope narrows the deployment, and has no units.
type Switch struct {
	On bool
	Scope
	// Role, if set, is assumed in each account to reach the Hook directly.
	Role string
	// Here goes straight to the Hook called Alias in the caller's account, and looks for no stack.
	Here  bool
	Alias string
	Pace  Pace
}

// Check refuses what is wrong whatever AWS has.
func (w Switch) Check() error {
	switch {
	case w.Here && (w.Role != "" || len(w.Accounts) > 0):
		return errors.New("--here acts in the caller's own account, so it takes neither --role nor --accounts")
	case !w.Here && w.Alias != "":
		return errors.New("--alias needs --here; otherwise the alias is read from the deployment")
	default:
		return errors.Join(w.Scope.Check(), w.Pace.Check(), checkOptional("--role", "a role's name", roleName, w.Role))
	}
}

// switcher has two ways to a Hook. The direct one takes seconds, changes nothing else and needs no healthy
// stack. The one through CloudFormation needs no role in the account, and lasts through later updates.
type switcher struct {
	*Session
	Switch
	plan         *Plan
	status, verb string
	// aliases holds the Hooks that can be reached directly.
	aliases map[Place]string
	// directFailed says that some of those could not be reached after all.
	directFailed bool
}

// PlanSwitch plans turning the Hook off or on. It calls neither the function, S3 nor Organizations.
func (s *Session) PlanSwitch(ctx context.Context, request Switch) (*Plan, error) {
	w := &switcher{Session: s, Switch: request, status: disabled, verb: "Disable", aliases: map[Place]string{}}
	if request.On {
		w.status = enabled
		w.verb = "Enable"
	}
	w.plan = s.newPlan("%s %s", w.verb, s.name)
	if !request.On {
		w.plan.Next = "Nothing is checked there until you run cfngate enable with the same flags."
	}
	if request.Here {
		w.planHere()
		return w.plan, nil
	}
	d, err := s.findHook(ctx, request.Regions)
	if err != nil {
		return nil, fmt.Errorf("%w\n--here needs no stack, and reaches the Hook of the caller's own account", err)
	}
	d.describe(w.plan)
	if d.kind() == OneAccount {
		return w.plan, w.planStacks(d)
	}
	return w.plan, (&setSwitcher{switcher: w, d: d}).planSet()
}

func (w *switcher) planHere() {
	alias := cmp.Or(w.Alias, hookTemplate.complete(nil)["Alias"])
	regions := union(w.Regions)
	if len(regions) == 0 {
		regions = []string{w.config.Region}
	}
	for _, region := range regions {
		w.aliases[Place{w.account, region}] = alias
	}
	w.plan.step(fmt.Sprintf("%s %s directly in account %s, in %s", w.verb, alias, w.account, listed(regions)),
		w.directly)
	w.plan.note("The Hook's stack is not told, so its next update may undo this.")
}

func (w *switcher) eachHook(do func(Place, liveHook) error) error {
	places := slices.SortedFunc(maps.Keys(w.aliases), comparePlaces)
	clients := w.newAccountClients(w.Role, accountsOf(places))
	return each(places, func(_ int, place Place) error { return do(place, clients.hookAt(place, w.aliases[place])) })
}

// checkOff finds a Hook that was turned on behind the back of a stack that says it is off, which no update changes.
func (w *switcher) checkOff(ctx context.Context) error {
	return w.eachHook(func(place Place, hook liveHook) error {
		live, err := hook.read(ctx)
		if err == nil && live.status() == enabled {
			return fmt.Errorf("the Hook in %s is still on, though its stack says that it is off; "+
				"only the direct call can change that", place)
		}
		return nil
	})
}

func (w *switcher) directly(ctx context.Context) error {
	return w.eachHook(func(place Place, hook liveHook) error {
		changed, err := hook.set(ctx, w.status)
		if err != nil {
			return fmt.Errorf("%s: %w", place, err)
		}
		if changed {
			w.emit(Detail, "%s is now %s", place, strings.ToLower(w.status))
		}
		return nil
	})
}

// planBoth adds the steps for one way through CloudFormation, and for the direct way where it is open.
func (w *switcher) planBoth(text string, throughCloudFormation func(context.Context) error) {
	if len(w.aliases) == 0 {
		w.plan.step(text, func(ctx context.Context) error {
			err := throughCloudFormation(ctx)
			if err != nil && !w.On {
				return fmt.Errorf("%w\nto go around the stacks, add --role NAME, "+
					"or run cfngate disable --here in the account", err)
			}
			return err
		})
		return
	}
	places := terminal.Counted(len(w.aliases), "Hook")
	if w.On {
		w.plan.step(text, throughCloudFormation)
		w.plan.step("Enable "+places+" directly, if still off", w.directly)
		return
	}
	w.plan.step("Disable "+places+" directly", func(ctx context.Context) error {
		err := w.directly(ctx)
		if err != nil && ctx.Err() == nil {
			w.directFailed = true
			w.emit(Warning, "%v", err)
		}
		return ctx.Err()
	})
	w.plan.step(text, func(ctx context.Context) error {
		err := throughCloudFormation(ctx)
		if err == nil && w.directFailed {
			return w.checkOff(ctx)
		}
		// An update that rolled back, ours or a rollout's, may have turned the Hook on again.
		again := w.directly(ctx)
		if again != nil {
			return errors.Join(err, again)
		}
		if err != nil {
			w.emit(Warning, "%v\nthe Hook is off all the same, but a later update of those stacks may turn it on", err)
		}
		return nil
	})
}

func (w *switcher) planStacks(d *deployment) error {
	// A stack that is still being created will have a Hook.
	stacks := where(d.stacks, func(o *ownStack) bool {
		return o.exists() && !o.creationFailed() && (len(w.Regions) == 0 || slices.Contains(w.Regions, o.region))
	})
	if err := w.checkScope([]string{w.account}, regionsOfStacks(stacks)); err != nil {
		return err
	}
	if len(stacks) == 0 {
		return fmt.Errorf("the creation of %s failed, so it has no Hook", w.name)
	}
	for _, one := range stacks {
		w.aliases[Place{w.account, one.region}] = one.parameters()["Alias"]
	}
	title := fmt.Sprintf("Set HookStatus to %s in the stacks of %s", w.status, listed(regionsOfStacks(stacks)))
	w.planBoth(title, func(ctx context.Context) error {
		return each(stacks, func(_ int, one *ownStack) error {
			return one.change(ctx, parameters{"HookStatus": w.status})
		})
	})
	return nil
}

// checkScope refuses a mistyped account or Region, which would otherwise pass for a Hook that is off.
func (w *switcher) checkScope(accounts, regions []string) error {
	absent := slices.Concat(without(w.Accounts, accounts), without(w.Regions, regions))
	if len(absent) > 0 {
		return fmt.Errorf("%s has no Hook in %s", w.name, listed(absent))
	}
	return nil
}
