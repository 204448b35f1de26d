package plan

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// newAccess returns what the changes newly allow, with what they open to outsiders first.
func (w writer) newAccess(before, after *stack.Stack, changes []change.Change) []Access {
	all := []Access{}
	if !slices.ContainsFunc(changes, mayAllowMore) {
		return all
	}
	isAdded := map[string]bool{}
	for _, c := range changes {
		isAdded[c.Name()] = c.Action == change.Add
	}
	for _, account := range input.Accounts(after, before) {
		all = append(all, w.accessIn(account, isAdded)...)
	}
	slices.SortStableFunc(all, func(a, b Access) int { return a.urgency() - b.urgency() })
	return all
}

// inertProperties change no policy. A tag can meet a condition, but the policy allowed that request before.
var inertProperties = []string{"Tags", "Description", "MaxSessionDuration"}

func mayAllowMore(c change.Change) bool {
	matters := func(d change.Detail) bool {
		return d.Path.KeyAt(0) == "Properties" && !slices.Contains(inertProperties, d.Path.KeyAt(1))
	}
	isType := access.BearsOnAccess(c.Type) || access.BearsOnAccess(c.Before.Get("Type").Scalar())
	return isType && (c.Action != change.Modify || len(c.Details) == 0 || len(c.Otherwise)+len(c.Failures) > 0 ||
		slices.ContainsFunc(c.Details, matters))
}

func (a Access) urgency() int {
	return slices.Index([]bool{a.Public, a.Through == ResourcePolicy && a.isToOutsider, true}, true)
}

// accessIn has one Access for each identity, and for each resource one for each set of actions that it opens.
func (w writer) accessIn(account input.Account, isAdded map[string]bool) []Access {
	type key struct {
		on, party         string
		isCertain, isDeny bool
	}
	var all []Access
	at := map[key]int{}
	for _, gain := range account.Gains() {
		// Every role trusts its service, and every key its account.
		isRole := gain.Resource != "" && typeIn(account, gain.Resource) == "AWS::IAM::Role"
		isRoutine := isRole && gain.Kind == access.Service || !isRole && gain.Kind == access.OwnAccount
		if isRoutine && isAdded[gain.Resource] {
			continue
		}
		k := key{gain.On, gain.Name, gain.DependsOn == nil, gain.IsLifted}
		if _, isListed := at[k]; !isListed {
			at[k] = len(all)
			all = append(all, w.access(account, gain))
		}
		w.addTo(&all[at[k]], gain)
	}
	return withPrincipalsJoined(all)
}

func typeIn(account input.Account, id string) string {
	if holder := account.Now.Of(id); holder != nil {
		return input.ResourceType(holder, path.Base(id))
	}
	return ""
}

func (w writer) access(account input.Account, gain access.Gain) Access {
	stacks := account.Now
	if gain.IsLifted {
		stacks = account.Before
	}
	a := Access{
		Resource: w.secrets.Text(cmp.Or(gain.On, gain.Name)), Through: IdentityPolicy,
		Principals: []string{w.secrets.Text(gain.Name)}, Public: gain.Kind == access.Public,
		Actions: []string{}, Example: w.secrets.Example(gain.Example),
		RefusedBy: string(gain.RefusedBy), LiftsDeny: gain.IsLifted, Certain: gain.DependsOn == nil,
		Position: positionOf(change.Position{File: stacks.Of(gain.Source.Resource).File, Pos: gain.Source.Pos}),

		isToOutsider:  gain.ID == "" && gain.Kind != access.Service && gain.Kind != access.OwnAccount,
		isConditional: gain.Kind == access.Conditional,
	}
	if gain.On != "" {
		a.Through = ResourcePolicy
	}
	if gain.Resource != "" {
		a.Stack, a.Resource = path.Split(gain.Resource)
		a.Stack, a.Type = strings.TrimSuffix(a.Stack, "/"), typeIn(account, gain.Resource)
	}
	return a
}

func (w writer) addTo(a *Access, gain access.Gain) {
	actions := gain.Actions
	switch {
	case gain.Source.Managed != "":
		a.Policies = withNew(a.Policies, w.secrets.Text(gain.Source.Managed))
	case actions == nil:
		a.MoreActions = true
		actions = slices.DeleteFunc([]string{gain.Example.Action}, func(action string) bool { return action == "" })
	}
	for _, action := range actions {
		a.Actions = withNew(a.Actions, w.secrets.Text(action))
	}
	for _, symbol := range gain.DependsOn {
		a.WaitsFor = withNew(a.WaitsFor, Unknown{Name: w.secrets.Text(symbol.Name), Supply: w.supply(symbol)})
	}
}

func withNew[T comparable](items []T, item T) []T {
	if slices.Contains(items, item) {
		return items
	}
	return append(items, item)
}

// withPrincipalsJoined makes one Access of those that let several principals do the same to one resource.
func withPrincipalsJoined(all []Access) []Access {
	type key struct {
		stack, resource, actions                                     string
		hasMoreActions, isPublic, isConditional, isCertain, isLifted bool
	}
	var joined []Access
	at := map[key]int{}
	for _, a := range all {
		actions := strings.Join(slices.Sorted(slices.Values(a.Actions)), " ")
		k := key{a.Stack, a.Resource, actions, a.MoreActions, a.Public, a.isConditional, a.Certain, a.LiftsDeny}
		i, isListed := at[k]
		if !isListed || a.Through == IdentityPolicy {
			if a.Through == ResourcePolicy {
				at[k] = len(joined)
			}
			joined = append(joined, a)
			continue
		}
		joined[i].Principals = append(joined[i].Principals, a.Principals...)
		joined[i].isToOutsider = joined[i].isToOutsider || a.isToOutsider
		for _, unknown := range a.WaitsFor {
			joined[i].WaitsFor = withNew(joined[i].WaitsFor, unknown)
		}
	}
	return joined
}
