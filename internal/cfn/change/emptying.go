package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// emptier is a custom resource whose handler deletes what another resource holds.
type emptier struct {
	*Change
	*schema.Emptying
	// store is what is known of the other resource's type.
	store *schema.Updates
}

// storeFate is what an update does to the store of an emptier. Any field may be nil.
type storeFate struct {
	// going is the outcome in which the store leaves the stack, with its old tags.
	going *Change
	// staying is the store as it is when CloudFormation cleans up, if it stays.
	staying *cfn.Node
}

// markEmptied settles the Loss of the emptiers in the stack at path, which Assess leaves at the chance that their
// handlers run. The loss goes to the store where that is removed or replaced, so that it is told once.
// deployed returns a resource of the old template, and is nil where there is no such template.
func markEmptied(changes []Change, path []string, deployed func(id string) *cfn.Node, schemas schema.Set) {
	var own []*Change
	var emptiers []emptier
	for i := range changes {
		c := &changes[i]
		if len(c.Stack) != len(path) {
			continue
		}
		own = append(own, c)
		emptying := updatesOf(c.Type, schemas).Empties
		if emptying != nil && c.Before != nil {
			emptiers = append(emptiers, emptier{c, emptying, schemas.Updates(emptying.Type)})
		}
	}
	if emptiers == nil {
		return
	}
	stores := newStoreIndex(own, schemas)
	ids := make([]string, len(emptiers))
	for i, e := range emptiers {
		ids[i] = stores.namedBy(e)
	}
	for i, e := range emptiers {
		id := ids[i]
		if id == "" && e.Prefix == "" && e.Loss != Never {
			id = stores.nextUnclaimed(e)
		}
		fate := stores.fateOf(id, deployed)
		if e.Prefix == "" {
			e.emptyWhole(fate)
		} else {
			e.emptyPrefix(fate, schemas)
		}
	}
}

// emptyWhole follows the handlers of autoDeleteObjects and autoDeleteImages, which act while the store has their tag.
func (e emptier) emptyWhole(fate storeFate) {
	runs := e.Loss
	e.Loss = Never
	if runs == Never || runs == Possible && e.Action == Modify {
		return
	}
	if store := fate.going; store != nil {
		goes := store.goes()
		if e.store.IsTaggedToEmpty(store.Before.Get("Properties")) && min(runs, goes) > store.Loss {
			store.Loss = min(runs, goes)
			store.WaitsFor = cfn.AddSymbols(slices.Clip(store.WaitsFor), e.WaitsFor...)
			store.Retention.Note = e.Resource + " empties it, whatever the policy"
		}
		if goes >= runs {
			return
		}
	}
	properties := e.Before.Get("Properties")
	switch {
	case fate.staying == nil && properties.Is(cfn.Unknown):
		e.Loss = min(runs, Undecided)
		e.WaitsFor = cfn.AddSymbols(slices.Clip(e.WaitsFor), properties.Symbols()...)
	case fate.staying == nil: // the CDK tags every store that it gives an emptier
		e.Loss = min(runs, Likely)
	case e.store.IsTaggedToEmpty(fate.staying.Get("Properties")):
		e.Loss = runs
	default:
		return
	}
	e.Retention.Note = "its handler empties the resource that " + e.NamedBy + " names, which keeps its " +
		e.store.EmptiedByTag + " tag"
}

// emptyPrefix follows the handler of a bucket deployment. It deletes the old objects when it is given another
// destination, and when it is removed and no deployment's tag claims them.
func (e emptier) emptyPrefix(fate storeFate, schemas schema.Set) {
	store := fate.staying
	if fate.going != nil {
		store = fate.going.Before
	}
	switch {
	case fate.going != nil && fate.going.DataLoss():
		e.Loss = Never
	case e.Action == Modify:
		e.Loss = Never
		deletes, waitsFor := updatesOf(e.Change.Type, schemas).DeletesData(e.After.Get("Properties"))
		moved := surestAmong(e.Details, func(d *Detail) bool { return d.isIn(e.NamedBy, e.Prefix) })
		if deletes && moved != nil && moved.Chance > Possible && !moved.mayKeepValue() {
			e.Loss = moved.Chance
			if len(waitsFor) > 0 {
				e.Loss = Undecided
				e.WaitsFor = cfn.AddSymbols(slices.Clip(e.WaitsFor), waitsFor...)
			}
		}
	case e.isClaimedIn(store):
		e.Loss = Never
	}
	if e.Loss != Never {
		e.Retention.Note = "its handler deletes every object at the old destination"
	}
}

func (e emptier) isClaimedIn(store *cfn.Node) bool {
	start := e.OwnerTag
	prefix := e.Before.Get("Properties").Get(e.Prefix).Scalar()
	if prefix != "" && prefix != "/" {
		start += ":" + prefix
	}
	claims := func(tag *cfn.Node) bool { return strings.HasPrefix(tag.Get("Key").Scalar(), start) }
	return slices.ContainsFunc(schema.Tags(store.Get("Properties")), claims)
}

// goes is how sure it is that the resource which is there leaves the stack.
func (c *Change) goes() Likelihood {
	switch {
	case c.Action == Remove:
		return c.Chance
	case c.Replaced > Possible:
		return c.Replaced
	default:
		return Never
	}
}

// storeIndex finds the stores of emptiers among the changes of a stack.
type storeIndex struct {
	outcomes map[string][]*Change
	// named holds logical IDs by the hash of their type and custom name.
	named map[storeName]string
	// unnamed lists, by type, the tagged stores with a generated name that go or lose their tag.
	unnamed map[string][]string
	claimed map[string]bool
}

type storeName struct {
	kind string
	hash uint64
}

func newStoreIndex(changes []*Change, schemas schema.Set) *storeIndex {
	s := &storeIndex{
		outcomes: map[string][]*Change{},
		named:    map[storeName]string{},
		unnamed:  map[string][]string{},
		claimed:  map[string]bool{},
	}
	for _, c := range changes {
		updates := updatesOf(c.Type, schemas)
		if updates.EmptiedByTag == "" || c.Before == nil {
			continue
		}
		s.outcomes[c.Resource] = append(s.outcomes[c.Resource], c)
		name := customName(c.Before, updates)
		keepsTag := c.goes() == Never && updates.IsTaggedToEmpty(c.After.Get("Properties"))
		if name != nil {
			s.named[storeName{c.Type, cfn.Hash(name.Items[0])}] = c.Resource
		} else if updates.IsTaggedToEmpty(c.Before.Get("Properties")) && !keepsTag {
			s.unnamed[c.Type] = append(s.unnamed[c.Type], c.Resource)
		}
	}
	return s
}

// namedBy returns the logical ID of the store that an emptier refers to or names, if there is one.
func (s *storeIndex) namedBy(e emptier) string {
	name := e.Before.Get("Properties").Get(e.NamedBy)
	if name == nil {
		return ""
	}
	id := cmp.Or(referredTo(name), s.named[storeName{e.Emptying.Type, cfn.Hash(name)}])
	if e.Prefix == "" {
		s.claimed[id] = true
	}
	return id
}

// referredTo returns the logical ID of the resource whose Ref a value is, or "".
func referredTo(value *cfn.Node) string {
	if value.IsResourceReference() {
		return intrinsic.RefName(value.Symbolic.Written)
	}
	if value.Origin != nil {
		return intrinsic.RefName(value.Origin.Reference)
	}
	return ""
}

// nextUnclaimed returns a store for an emptier that has only a generated name for it, as in what AWS reports.
// The CDK makes one emptier for each tagged store, so however they are paired, the same number are left over.
func (s *storeIndex) nextUnclaimed(e emptier) string {
	for len(s.unnamed[e.Emptying.Type]) > 0 {
		id := s.unnamed[e.Emptying.Type][0]
		s.unnamed[e.Emptying.Type] = s.unnamed[e.Emptying.Type][1:]
		if !s.claimed[id] {
			s.claimed[id] = true
			return id
		}
	}
	return ""
}

func (s *storeIndex) fateOf(id string, deployed func(id string) *cfn.Node) storeFate {
	var fate storeFate
	if deployed != nil {
		fate.staying = deployed(id)
	}
	for _, c := range s.outcomes[id] {
		if c.Action == Modify {
			fate.staying = c.After
		}
		if c.goes() != Never && (fate.going == nil || c.goes() > fate.going.goes()) {
			fate.going = c
		}
	}
	return fate
}
