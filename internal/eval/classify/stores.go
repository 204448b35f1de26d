package classify

import (
	"cmp"
	"slices"

	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

const (
	dataLossRule    = "stateful-no-data-loss"
	replacementRule = "stateful-no-replacement"
)

// storeRules all report the replacement of a store of data, and the earlier ones say more. Each has to, since
// the settings may turn off or exempt the others.
var storeRules = []string{dataLossRule, replacementRule, "stateful-retention-unseen"}

type storeChange struct {
	stack, resource string
	isRemoval       bool
}

// storeFinding is a finding of one of the storeRules.
type storeFinding struct {
	// index is its place among the drafts.
	index   int
	verdict *ruleset.Verdict
}

// noteStoreFinding takes note of the last draft, if it is a finding of one of the storeRules that is not exempt.
func (c *classifier) noteStoreFinding(rule *settings.Rule, verdict *ruleset.Verdict) {
	index := len(c.drafts) - 1
	f := &c.drafts[index].Finding
	if !rule.Builtin || !slices.Contains(storeRules, rule.ID) || f.Status == eval.StatusExempt {
		return
	}
	if c.stores == nil {
		c.stores = map[storeChange][]storeFinding{}
	}
	key := storeChange{f.Stack, f.Resource, verdict.Change.IsRemoval()}
	c.stores[key] = append(c.stores[key], storeFinding{index, verdict})
}

// withoutRepeats returns the drafts with one finding of the storeRules for each change: the gravest.
func (c *classifier) withoutRepeats() []eval.Draft {
	if len(c.stores) == 0 {
		return c.drafts
	}
	isRepeat := map[int]bool{}
	for _, findings := range c.stores {
		for _, each := range findings {
			isRepeat[each.index] = true
		}
		open := slices.DeleteFunc(slices.Clone(findings), func(each storeFinding) bool {
			return c.isDecidedAsReplacement(each, findings)
		})
		isRepeat[slices.MaxFunc(open, c.compareGravity).index] = false
	}
	var drafts []eval.Draft
	for i, draft := range c.drafts {
		if !isRepeat[i] {
			drafts = append(drafts, draft)
		}
	}
	return drafts
}

// isDecidedAsReplacement reports whether an undecided loss of data can come only of a replacement that a resource
// event will refuse. The rule about the loss does not run there.
func (c *classifier) isDecidedAsReplacement(loss storeFinding, all []storeFinding) bool {
	f := &c.drafts[loss.index].Finding
	if f.Rule != dataLossRule || f.Status != eval.StatusUnknown || !c.unit.Later.ShowsLoss(loss.verdict.Verdict) {
		return false
	}
	return slices.ContainsFunc(all, func(other storeFinding) bool {
		swap := &c.drafts[other.index].Finding
		isAsStrict := other.verdict.Settings.Enforces(loss.verdict.Settings)
		return swap.Rule == replacementRule && swap.Deferred && !swap.ByChangeSet && isAsStrict
	})
}

func (c *classifier) compareGravity(a, b storeFinding) int {
	x, y := &c.drafts[a.index].Finding, &c.drafts[b.index].Finding
	return cmp.Or(
		gravity(x)-gravity(y),
		slices.Index(storeRules, y.Rule)-slices.Index(storeRules, x.Rule),
	)
}

func gravity(f *eval.Finding) int {
	switch {
	case f.Status == eval.StatusFail:
		return 4
	case f.Status == eval.StatusUnknown && !f.Advisory:
		return 3
	case f.Status == eval.StatusWarn:
		return 2
	case !f.Deferred:
		return 1
	default:
		return 0
	}
}
