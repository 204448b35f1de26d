package change

import (
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Listings holds the type of each resource that exists, by the path of its stack and then by its logical ID.
// The root's path is "". A stack that was asked about in vain has a nil entry.
type Listings map[string]map[string]string

// WithListedResources adds, after the other changes, the removals inside each removed nested stack that was
// listed. Those removals then carry the loss in place of that stack.
func WithListedResources(changes []Change, listings Listings, schemas schema.Set) []Change {
	changes = slices.Clone(changes)
	for i := 0; i < len(changes); i++ { // the list grows
		parent := &changes[i]
		listing := listings[parent.Name()]
		if parent.Action != Remove || parent.Type != nestedStack || listing == nil {
			continue
		}
		parent.holdsStores = listings.holdsStores(parent.Name(), schemas)
		if parent.holdsStores && parent.AttributesHidden { // it may be retained, which the stack event will show
			continue
		}
		parent.Stateful = false
		parent.Loss = Never
		if parent.Retention.InForce != Retain {
			changes = append(changes, removalsInside(parent, listing, schemas)...)
		}
	}
	return changes
}

func (l Listings) holdsStores(path string, schemas schema.Set) bool {
	for id, kind := range l[path] {
		inner := path + "/" + id
		if l[inner] == nil && updatesOf(kind, schemas).Stateful || l.holdsStores(inner, schemas) {
			return true
		}
	}
	return false
}

func removalsInside(parent *Change, listing map[string]string, schemas schema.Set) []Change {
	inside := Change{
		Stack:    append(slices.Clip(parent.Stack), parent.Resource),
		Position: parent.Position,
		Chance:   parent.Chance,
		Cause: &Cause{
			Text:     "nested stack " + parent.Name() + " is removed",
			Position: parent.Position,
			Next:     parent.Cause,
		},
	}
	if !parent.onlyListed && len(parent.WaitsFor) > 0 { // its DeletionPolicy may turn out to be Retain
		inside.Chance = min(inside.Chance, Undecided)
	}
	if inside.Chance == Undecided {
		inside.WaitsFor = parent.WaitsFor
	}
	return listedRemovals(inside, slices.Sorted(maps.Keys(listing)), listing, schemas)
}

// listedRemovals returns a Remove like the given one for each of some resources of which only the type is known.
func listedRemovals(like Change, ids []string, listing map[string]string, schemas schema.Set) []Change {
	removals := make([]Change, len(ids))
	for i, id := range ids {
		c := like
		c.Resource = id
		c.Type = listing[id]
		c.Action = Remove
		c.onlyListed = true
		c.Before = unknownResource(c.Type, c.Pos, "<not shown>", c.unlisted)
		c.Assess(schemas)
		// A handler that would empty a protected store has a removal of its own.
		if c.Chance == Undecided && updatesOf(c.Type, schemas).IsProtectedByType() {
			c.Loss = Never
		}
		removals[i] = c
	}
	return removals
}

// unlisted returns the symbol for a part of a resource that a listing does not show.
func (c *Change) unlisted(part string) *cfn.Symbol {
	name := "whether " + c.Name() + " is retained"
	if part == "Properties" {
		name = "the properties of " + c.Name()
	}
	// A change set shows no more of a removed nested stack than a listing does.
	isNeverShown := len(c.Stack) > 0 && c.Chance == Certain
	return &cfn.Symbol{Key: "unlisted " + c.Name() + " " + part, Name: name, Hidden: isNeverShown}
}
