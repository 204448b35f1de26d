package main

import (
	"context"
	"fmt"
)

// comparison is the fastest build of a peer against cfngate, with the least ratio that meets the target.
type comparison struct {
	peer   string
	builds []func(ruleSet, input) command
	rules  ruleSet
	in     input
	target float64
}

func builds(all ...func(ruleSet, input) command) []func(ruleSet, input) command { return all }

func (b *bench) againstPeers(ctx context.Context, w workload) (table, error) {
	guards := builds(b.cfnGuard, b.cfnGuardCrate)
	return b.run(ctx, "The same rules in the peers", []comparison{
		{"cfn-guard", guards, w.controlTower, w.controlTower.oneResource, 5},
		{"cfn-guard", guards, w.controlTower, w.large, 30},
		{"cfn-guard", guards, w.controlTower, w.corpus, 25},
		{"cfn-guard", guards, w.controlTower, w.real, 40},
		{"cfn-guard", guards, w.denseGuard, w.dense, 5},
		{"conftest", builds(b.conftest), w.rego, w.rego.oneResource, 2},
		{"conftest", builds(b.conftest), w.rego, w.large, 2},
		{"conftest", builds(b.conftest), w.rego, w.corpus, 20},
		{"conftest", builds(b.conftest), w.denseRego, w.dense, 3},
	}, b.cfngateCheck)
}

// firstRun times what a CI job does, which starts with an empty cache.
func (b *bench) firstRun(ctx context.Context, w workload) (table, error) {
	guards := builds(b.cfnGuard, b.cfnGuardCrate)
	return b.run(ctx, "The first run, with an empty cache", []comparison{
		{"cfn-guard", guards, w.controlTower, w.typical, 2},
		{"cfn-guard", guards, w.controlTower, w.large, 15},
	}, func(rules ruleSet, in input) command {
		check := b.cfngateCheck(rules, in)
		check.emptyCache = true
		return check
	})
}

func (b *bench) run(
	ctx context.Context, title string, comparisons []comparison, check func(ruleSet, input) command,
) (table, error) {
	t := newTable(title,
		"Peer", "Rules", "Input", "Peer's time", "cfngate's time", "Findings (peer, cfngate)", "Ratio", "Target")
	for _, row := range comparisons {
		commands := []command{check(row.rules, row.in)}
		for _, build := range row.builds {
			commands = append(commands, build(row.rules, row.in))
		}
		samples, err := b.measure(ctx, commands...)
		if err != nil {
			return t, err
		}
		ours := samples[0]
		peer := fastest(samples[1:])
		// cfngate may count more: it also checks the templates written inside StackSets.
		if ours.templates < peer.templates {
			return t, fmt.Errorf("%s: %s checked %d templates and cfngate %d",
				row.in.name, row.peer, peer.templates, ours.templates)
		}
		ratio := float64(peer.elapsed) / float64(ours.elapsed)
		t.add(row.peer, row.rules.name, row.in.name, duration(peer.elapsed), duration(ours.elapsed),
			fmt.Sprintf("%d, %d", peer.findings, ours.findings), times(ratio), atLeast(ratio, row.target))
	}
	return t, nil
}
