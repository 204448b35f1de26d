package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Retention is what becomes of a resource that is removed or replaced.
type Retention struct {
	// Attribute is DeletionPolicy for a Remove and UpdateReplacePolicy for a Modify.
	Attribute string
	// Written is the value in the template, if it has one.
	Written string
	// InForce is what CloudFormation will do. It is empty where the template cannot be seen.
	InForce Policy
	// Note says why InForce is not what the new template suggests.
	Note string
}

// Policy is a value of DeletionPolicy or UpdateReplacePolicy, as it acts in an update.
type Policy string

// The policies.
const (
	Delete   Policy = "Delete"
	Snapshot Policy = "Snapshot"
	Retain   Policy = "Retain"
)

// Keeps reports whether the data outlives the resource.
func (r Retention) Keeps() bool { return r.InForce == Snapshot || r.InForce == Retain }

// Assess works out Stateful, Retention and Loss from the rest of the Change. A Retention.InForce
// that is already set, as it is from AWS's PolicyAction, is kept.
func (c *Change) Assess(schemas schema.Set) {
	resource := cmp.Or(c.Before, c.After)
	updates := updatesOf(cmp.Or(resource.Get("Type").Scalar(), c.Type), schemas)
	deletesData, hangsOn := updates.DeletesData(resource.Get("Properties"))
	inCluster, mayJoin := updates.InCluster(resource.Get("Properties"))
	hangsOn = cfn.AddSymbols(hangsOn, mayJoin...)
	c.Stateful = updates.Stateful && deletesData && !inCluster
	isAtStake := c.Stateful || updates.Empties != nil && deletesData
	var deleted Likelihood
	switch c.Action {
	case Remove:
		c.Retention.Attribute = "DeletionPolicy"
		deleted = c.Chance
	case Modify:
		c.Retention.Attribute = "UpdateReplacePolicy"
		deleted = c.Replaced
		// CloudFormation is reported to replace some resources whose update is documented to fail.
		if slices.ContainsFunc(c.Details, func(d Detail) bool { return d.Unsupported }) {
			deleted = max(deleted, Possible)
		}
	default:
		return
	}
	if c.Retention.InForce == "" && c.AttributesHidden {
		deleted = min(deleted, Possible)
	} else if c.Retention.InForce == "" {
		hangsOn = cfn.AddSymbols(hangsOn, c.findRetention(updates, inCluster)...)
	}
	c.Loss = Never
	if !isAtStake || c.Retention.Keeps() {
		return
	}
	c.Loss = deleted
	if updates.HandlerDeletes != "" && deleted != Never {
		c.Retention.Note = cmp.Or(c.Retention.Note, "its handler deletes "+updates.HandlerDeletes)
	}
	if len(hangsOn) > 0 && deleted >= Undecided {
		c.Loss = Undecided
		c.WaitsFor = cfn.AddSymbols(slices.Clip(c.WaitsFor), hangsOn...)
	}
}

func canSnapshot(resource *cfn.Node, updates *schema.Updates) bool {
	engine := resource.Get("Properties").Get("Engine").Scalar()
	return updates.Snapshots && (updates.NoSnapshotOf == "" || !strings.EqualFold(engine, updates.NoSnapshotOf))
}

// findRetention sets the Retention from the templates, and returns the unknowns that could yet make it keep the data.
func (c *Change) findRetention(updates *schema.Updates, inCluster bool) []*cfn.Symbol {
	r := &c.Retention
	snapshots := canSnapshot(c.Before, updates)
	fallback := Delete
	if c.Action == Remove && updates.SnapshotsByDefault && !inCluster {
		fallback = Snapshot
	}
	if c.Action == Remove && updates.RetainedByDefault {
		fallback = Retain
	}
	old := c.Before.Get(r.Attribute)
	next := old
	if c.Action == Modify && c.After != nil {
		next = c.After.Get(r.Attribute)
	}
	if c.Before == nil {
		old = next
	}
	oldWeakest, oldStrongest := policyRange(old, fallback, snapshots)
	weakest, strongest := policyRange(next, fallback, snapshots)
	r.Written = next.Scalar()
	r.InForce = weaker(oldWeakest, weakest)
	switch {
	case r.InForce != weakest:
		r.Note = "the deployed template does not have this " + r.Attribute +
			" yet, so it may not apply to this update"
	case r.Written == string(Snapshot) && !snapshots:
		r.Note = "CloudFormation cannot snapshot this resource, so Snapshot means Delete"
	case r.Written == "" && c.Action == Modify && !r.Keeps() && c.After.Get("DeletionPolicy") != nil:
		r.Note = "DeletionPolicy does not apply to a replacement"
	}
	if r.Keeps() || weaker(oldStrongest, strongest) == Delete {
		return nil
	}
	return cfn.NewList(cfn.Pos{}, old, next).Symbols()
}

var byStrength = []Policy{Delete, Snapshot, Retain}

func weaker(a, b Policy) Policy {
	return byStrength[min(slices.Index(byStrength, a), slices.Index(byStrength, b))]
}

// policyRange returns the least and the most that a written policy can turn out to keep.
func policyRange(written *cfn.Node, fallback Policy, snapshots bool) (weakest, strongest Policy) {
	text := written.Scalar()
	switch {
	case written.IsAbsent():
		return fallback, fallback
	case written.IsChoice():
		weakest, strongest = Retain, Delete
		for _, option := range written.Symbolic.Options {
			least, most := policyRange(option, fallback, snapshots)
			weakest = weaker(weakest, least)
			if weaker(strongest, most) == strongest {
				strongest = most
			}
		}
		return weakest, strongest
	case written.Is(cfn.Unknown):
		return Delete, Retain
	case text == string(Retain) || text == "RetainExceptOnCreate":
		return Retain, Retain
	case text == string(Snapshot) && snapshots:
		return Snapshot, Snapshot
	default:
		return Delete, Delete
	}
}

// Advice says what to do before an update that would delete data. It is empty if none would be.
func (c *Change) Advice(schemas schema.Set) string {
	kind := cmp.Or(c.Before.Get("Type").Scalar(), c.Type)
	updates := updatesOf(kind, schemas)
	keep := ": Retain"
	if canSnapshot(c.Before, updates) {
		keep = ": Snapshot or Retain"
	}
	switch {
	case c.Loss == Never:
		return ""
	case c.onlyListed && len(c.Stack) > 0:
		return "take " + c.Resource + " out of the nested stack's own template first, or deploy DeletionPolicy: " +
			"Retain on " + c.Stack[0] + " first"
	case c.onlyListed:
		return "exempt " + c.Resource + " if its DeletionPolicy keeps its data"
	case updates.IsTaggedToEmpty(c.Before.Get("Properties")): // a policy alone would not keep the data
		return "undo the change, or first deploy " + c.Resource + " with " + c.Retention.Attribute + keep +
			" and without its " + updates.EmptiedByTag + " tag, in an update of its own (" + updates.ToKeep + ")"
	case IsCustom(kind) && updates.ToKeep != "":
		return "undo the change, or first " + updates.ToKeep + ", in an update of its own"
	case c.RenamedTo != "" && CanRefactor(c.Type, schemas):
		return "keep the logical ID " + c.Resource + ", or rename it to " + c.RenamedTo +
			" with a stack refactoring first"
	case c.RenamedTo != "":
		return "keep the logical ID " + c.Resource + ", or " + retainAndImport + " as " + c.RenamedTo
	case kind != c.Type:
		return "undo the change, or deploy DeletionPolicy" + keep + " on " + c.Resource +
			" before a new logical ID takes its place"
	case c.Chance == Undecided && (c.Action == Remove || c.MayBeRestored(schemas)):
		return "give " + c.Resource + " " + c.Retention.Attribute + keep +
			", which counts once a change set has deployed it"
	case c.Action == Remove:
		return "deploy " + c.Retention.Attribute + keep + " on " + c.Resource +
			" first, and remove it in a later update"
	default:
		return "undo the change, or deploy " + c.Retention.Attribute + keep + " on " + c.Resource +
			" first, in an update of its own; the new resource starts empty"
	}
}
