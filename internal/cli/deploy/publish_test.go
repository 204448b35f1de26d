package deploy_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/aws/published"
	"github.com/cfngate/cfngate/internal/cli/deploy"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
)

func TestPublishesToCanariesThenPromotesThenRollsBack(t *testing.T) {
	f := newFixture(t)
	first := f.bundle("first")
	next := f.bundle("next")
	bad := f.bundle("bad")
	f.deploy(f.inUnit()).works()
	f.publish(deploy.Publication{RollBack: true}).isRefused("no earlier bundle")

	f.publish(deploy.Publication{Bundle: next}).works()
	f.expectChannels(next, first, home, away)
	status := f.expectStates(deploy.Inquiry{})
	stable := status.Instances[0]
	trial := status.Instances[5]
	if stable.Channel != "stable" || trial.Channel != "canary" || stable.Bundle == trial.Bundle {
		t.Errorf("the status has %+v and %+v", stable, trial)
	}
	f.publish(deploy.Publication{Bundle: bad, Promote: true}).isRefused("not this bundle")
	f.publish(deploy.Publication{Bundle: next, Promote: true}).works()
	f.expectChannels(next, next, home, away)

	f.publish(deploy.Publication{Bundle: bad}).works()
	f.publish(deploy.Publication{RollBack: true}).works()
	f.expectChannels(next, next, home, away)
	previous := f.pointer(away, published.Canary).Previous
	if previous != (published.Ref{}) {
		t.Errorf("the withdrawn bundle is the fallback: %+v", previous)
	}
	f.publish(deploy.Publication{RollBack: true}).works()
	f.expectChannels(first, first, home, away)
}

func TestACanaryThatHasLeftIsNoCanary(t *testing.T) {
	f := newFixture(t)
	f.deploy(f.inAccounts()).works()
	f.destroy(deploy.Removal{Scope: deploy.Scope{Accounts: []string{canary}}}).works()
	f.publish(deploy.Publication{Bundle: f.bundle("next")}).isRefused("no account is a canary")
}

func TestPublishRefusesWhatTheFunctionWould(t *testing.T) {
	f := newFixture(t)
	r := f.inUnit()
	r.Canaries = nil
	expectText(t, f.deploy(r).works().Notes, "No account is a canary")
	f.publish(deploy.Publication{Bundle: f.bundle("next")}).isRefused("--canary", "--all")
	for _, bundle := range [][]byte{
		f.sign(denying("stranger"), nextKey, 5),
		f.sign(denying("revoked"), teamKey, 4),
		f.sign("deny contains no_such_function(1)", teamKey, 5),
		f.bundle("cut")[:200],
		{},
	} {
		f.publish(deploy.Publication{Bundle: bundle, All: true}).isRefused("the function would refuse the bundle")
	}
}

func TestAPromotionThatStopsHalfWayShowsAndCanGoEitherWay(t *testing.T) {
	t.Parallel()
	for _, rollBack := range []bool{false, true} {
		f := startFixture(t, map[string]map[string]bool{})
		first := f.bundle("first")
		next := f.bundle("next")
		f.deploy(f.inUnit()).works()
		f.publish(deploy.Publication{Bundle: next}).works()
		f.Do(func(w *world) {
			w.Refuse = func(action, key string) bool {
				return action == "s3:PutObject" && strings.HasSuffix(key, home+"/cfngate/channels/stable.json")
			}
		})
		f.publish(deploy.Publication{Promote: true}).fails("AccessDenied")
		f.Do(func(w *world) { w.Refuse = nil })
		f.expectStates(deploy.Inquiry{}, at(second, away)+": outdated", at(third, away)+": outdated")

		f.publish(deploy.Publication{Promote: !rollBack, RollBack: rollBack}).works()
		want := map[bool][]byte{true: first, false: next}[rollBack]
		f.expectChannels(want, want, home, away)
	}
}

func TestATamperedBundleIsNotPromotedAndPublishingRestoresIt(t *testing.T) {
	f := newFixture(t)
	f.deploy(f.inUnit()).works()
	f.publish(deploy.Publication{Bundle: f.bundle("next")}).works()
	key := "cfngate/bundles/" + f.pointer(home, published.Canary).Current.SHA256 + ".tar.gz"
	f.Do(func(w *world) { w.Buckets[prefix+"-"+home].Objects[key] = [][]byte{f.bundle("planted")} })
	f.publish(deploy.Publication{Promote: true}).isRefused("changed after it was published")
	f.publish(deploy.Publication{Bundle: f.bundle("next")}).works()
	f.publish(deploy.Publication{Promote: true}).works()
	f.expectChannels(f.bundle("next"), f.bundle("next"), home, away)
}

func TestPublishShowsEveryFileThatMayChangeAVerdict(t *testing.T) {
	t.Parallel()
	type files = evaluatortest.Files
	const rule = "package main\ndeny contains id if { input.Resources[id]; not allowed(id) }\nallowed(\"Old\")"
	const other = "package other\ndeny contains 1 if input.Resources.Other"
	const allowAll = "package main\nallowed(_)"
	const list = "lists/teams/names.yaml"
	for name, x := range map[string]struct {
		old, next files
		want      []string
	}{
		"a file without rules is added": {
			files{"a.rego": rule}, files{"a.rego": rule, "b.rego": allowAll}, []string{"+ the code in b.rego"},
		},
		"a file without rules is removed": {
			files{"a.rego": rule, "b.rego": allowAll}, files{"a.rego": rule}, []string{"- the code in b.rego"},
		},
		"a rule changes as it moves": {
			files{"a.rego": rule}, files{"b.rego": rule + "\nallowed(_)"},
			[]string{"- the code in a.rego", "+ the code in b.rego"},
		},
		"a new rule stands for its file": {
			files{"a.rego": rule}, files{"a.rego": rule, "b.rego": other}, []string{"+ rule other.deny: fail"},
		},
		"data moves to another path": {
			files{"a.rego": rule, list: "a: 1", "cfngate.yaml": "data: [lists]"},
			files{"a.rego": rule, list: "a: 1", "cfngate.yaml": "data: [lists/teams]"},
			[]string{"~ the data in " + list},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.deploy(deploy.Request{Bundle: evaluatortest.Sign(t, x.old, teamKey, 5), Trusted: public(teamKey)}).works()
			plan := f.publish(deploy.Publication{Bundle: evaluatortest.Sign(t, x.next, teamKey, 5)}).works()
			if !slices.Equal(plan.PolicyChanges, x.want) {
				t.Errorf("got %q, want %q; the notes are %q", plan.PolicyChanges, x.want, plan.Notes)
			}
		})
	}
}
