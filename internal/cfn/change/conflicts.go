package change

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// conflicts finds what an update gives to one resource while another still holds it. CloudFormation deletes what it
// removes or replaces only in the clean-up, after all else is done.
type conflicts struct {
	schemas schema.Set
	// byName holds the change that is surest to make each resource a new one.
	byName map[string]*Change
	// deployed holds the types that the update adds or modifies.
	deployed map[string]bool
	held     map[heldKey]holder
}

// heldKey adds the StackSet, if any, since that deploys to other accounts and Regions.
type heldKey struct {
	stackSet string
	claimKey
}

type holder struct {
	*Change
	claim claim
}

// markConflicts adds a Failure to each resource that needs what an old one holds.
func markConflicts(changes []Change, schemas schema.Set) {
	x := conflicts{
		schemas: schemas, byName: map[string]*Change{}, deployed: map[string]bool{}, held: map[heldKey]holder{},
	}
	for i := range changes {
		c := &changes[i]
		if other := x.byName[c.Name()]; other == nil || c.chanceOf(Add) > other.chanceOf(Add) {
			x.byName[c.Name()] = c
		}
		x.deployed[c.Type] = x.deployed[c.Type] || c.Action != Remove
	}
	for i := range changes {
		x.hold(&changes[i])
	}
	for i := 0; i < len(changes) && len(x.held) > 0; i++ {
		x.take(&changes[i])
	}
}

// chanceOf is how sure it is that a change amounts to an Add or a Remove, as a replacement does to both.
func (c *Change) chanceOf(action Action) Likelihood {
	if c.Action == action {
		return c.Chance
	}
	return c.Replaced
}

func (x *conflicts) stackSetOf(c *Change) string {
	for length := len(c.Stack); length > 0; length-- {
		name := strings.Join(c.Stack[:length], "/")
		if parent := x.byName[name]; parent != nil && parent.Type == stackSet {
			return name
		}
	}
	return ""
}

// hold notes the claims of a resource that stays until the clean-up.
func (x *conflicts) hold(c *Change) {
	isTypeChanged := len(c.Failures) > 0 && c.Failures[0].Kind == TypeChanged
	deletesFirst := c.Action != Remove && updatesOf(c.Type, x.schemas).DeletesFirst
	if c.chanceOf(Remove) <= Possible || deletesFirst || isTypeChanged {
		return
	}
	where := x.stackSetOf(c)
	for _, own := range claimsOf(c.Before, x.schemas) {
		for _, key := range own.holds {
			other, isHeld := x.held[heldKey{where, key}]
			if !isHeld || c.chanceOf(Remove) > other.chanceOf(Remove) {
				x.held[heldKey{where, key}] = holder{c, own}
			}
		}
	}
}

// take finds the conflicts of a resource that is created, or that makes a new claim in place.
func (x *conflicts) take(c *Change) {
	if c.Action != Add && c.Action != Modify {
		return
	}
	where := x.stackSetOf(c)
	had := map[claimKey]bool{}
	for _, old := range claimsOf(c.Before, x.schemas) {
		had[old.holds[0]] = true
	}
	for _, wanted := range claimsOf(c.After, x.schemas) {
		chance := c.chanceOf(Add)
		if c.Action == Modify && !had[wanted.holds[0]] {
			chance = max(chance, c.editChance(wanted.path.KeyAt(1)), c.editChance(wanted.Key...))
		}
		if chance <= Possible || x.deployed[wanted.FreedBy] {
			continue
		}
		for _, key := range wanted.excludes {
			if old, isHeld := x.held[heldKey{where, key}]; isHeld {
				c.addFailure(x.conflict(c, wanted, old, chance))
			}
		}
	}
}

// editChance is how sure it is that one of the properties changes.
func (c *Change) editChance(properties ...string) Likelihood {
	if d := surestAmong(c.Details, func(d *Detail) bool { return d.isIn(properties...) }); d != nil {
		return d.Chance
	}
	return Never
}

// conflict returns the Failure of a resource that makes a claim, with the given chance, against an old holder.
func (x *conflicts) conflict(c *Change, wanted claim, old holder, chance Likelihood) Failure {
	values := slices.DeleteFunc(slices.Concat(wanted.values, old.claim.values), (*cfn.Node).IsAbsent)
	sameness, waitsFor := x.sameness(values)
	failure := Failure{
		Kind:     NameTaken,
		Chance:   min(chance, old.chanceOf(Remove), sameness),
		Path:     wanted.path,
		Position: Position{c.File, wanted.values[0].Pos},
	}
	name := wanted.name()
	what := "the same " + name
	if wanted.As == schema.AddressRange {
		what = "an overlapping " + name
	}
	verb := "created"
	if c.chanceOf(Add) <= Possible {
		verb = "updated"
	}
	fate := " is removed"
	if old.Action == Modify {
		fate = "'s old copy is removed"
	}
	failure.Message = "it is " + verb + " before " + old.Name() + fate + ", and cannot have " + what
	switch {
	case old.Change == c:
		failure.Message = "the replacement is created first, and cannot have " + what
		failure.Fix = "undo the change, or change " + name + " too"
		if wanted.followsEditIn(c) {
			failure.Chance = Never
		}
	case old.Name() == c.Name(): // two outcomes of one condition
		failure.Chance = Never
	case old.Action == Modify || c.Action == Modify || old.Type != c.Type:
		failure.Fix = "choose another " + name + ", or free this one in an earlier update"
	case CanRefactor(c.Type, x.schemas):
		failure.Fix = "keep the logical ID " + old.Resource + ", or move the resource with a stack refactoring"
	default:
		failure.Fix = "keep the logical ID " + old.Resource + ", or " + retainAndImport
	}
	if failure.Chance == Undecided {
		c.WaitsFor = cfn.AddSymbols(slices.Clip(c.WaitsFor), slices.Concat(waitsFor, old.WaitsFor)...)
	}
	return failure
}

// name joins the properties of the key that are set.
func (c *claim) name() string {
	var names []string
	for i, name := range c.Key {
		if !c.values[i].IsAbsent() && (i == 0 || c.As != schema.DNSRecord) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " and ")
}

// followsEditIn reports whether a value of the claim looks the same on both sides, but reads something that changes.
func (c *claim) followsEditIn(resource *Change) bool {
	return slices.ContainsFunc(resource.Details, func(d Detail) bool {
		return d.Chance > Possible && d.Before == d.After && (d.isIn(c.Key...) || d.isIn(c.Within...))
	})
}

// sameness is how sure it is that values which are written alike on both sides will be equal. It also returns the
// inputs that could tell.
func (x *conflicts) sameness(values []*cfn.Node) (Likelihood, []*cfn.Symbol) {
	chance := Certain
	var waitsFor []*cfn.Symbol
	for _, symbol := range cfn.NewList(cfn.Pos{}, values...).Symbols() {
		source := x.byName[symbol.Resource]
		switch {
		case strings.HasPrefix(symbol.Key, "AWS::"): // a stack keeps its name, account and Region
		case isInput(symbol): // to give a parameter another value is a way out of the conflict
			chance = min(chance, Undecided)
			waitsFor = cfn.AddSymbols(waitsFor, symbol)
		case symbol.Resource == "":
			chance = min(chance, Likely)
		case source == nil, source.chanceOf(Add) <= Possible:
		case source.chanceOf(Add) == Undecided:
			chance = min(chance, Undecided)
			waitsFor = cfn.AddSymbols(waitsFor, source.WaitsFor...)
		default:
			return Never, nil
		}
	}
	return chance, waitsFor
}
