package change

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

func constraintsOf(kind string) []schema.Constraint {
	if IsCustom(kind) {
		kind = customResource
	}
	return schema.FailuresOf(kind).Constraints
}

// edit is a Detail as one path of a constraint sees it.
type edit struct {
	*Detail
	// name is the constraint's path, and below the steps that the Detail takes past it.
	name  string
	below cfn.Path
	// before and after are the Detail's values or, if it holds the path, their parts there.
	before, after *cfn.Node
}

// editAt reports whether a Detail changes the value at a dotted path of properties, or a part of it.
func editAt(path string, d *Detail) (edit, bool) {
	e := edit{Detail: d, name: path, before: d.Before, after: d.After}
	if len(d.Path) < 2 || d.Path[0].Key != "Properties" || d.reordered || d.Chance <= Possible {
		return e, false
	}
	steps := d.Path[1:]
	for key := range strings.SplitSeq(path, ".") {
		for len(steps) > 0 && steps[0].IsIndex {
			steps = steps[1:]
		}
		switch {
		case len(steps) == 0:
			e.before = partOf(e.before, cfn.Key(key))
			e.after = partOf(e.after, cfn.Key(key))
		case steps[0].Key == key:
			steps = steps[1:]
		default:
			return e, false
		}
	}
	e.below = steps
	isReported := d.Before != nil || d.After != nil
	return e, !isReported || e.before != nil || e.after != nil
}

// isRefused reports whether a constraint with no caveat stands against a Detail.
func (c *Change) isRefused(d *Detail) bool {
	return c.hasConstraint(d, func(constraint schema.Constraint, e edit) bool {
		return c.binds(constraint) == Certain && c.refusal(constraint, e).Chance >= Likely
	})
}

// isImmutable reports whether the provider refuses an edit of a value rather than replace the resource.
func (c *Change) isImmutable(d *Detail) bool {
	return c.hasConstraint(d, func(constraint schema.Constraint, _ edit) bool {
		return constraint.Kind == schema.Immutable && constraint.Caveat == ""
	})
}

func (c *Change) hasConstraint(d *Detail, holds func(schema.Constraint, edit) bool) bool {
	// An Impact says what a change would take, so the value is supposed to change however unsure that is.
	supposed := *d
	supposed.Chance = Certain
	for _, constraint := range constraintsOf(c.Type) {
		for _, path := range constraint.Paths {
			if e, ok := editAt(path, &supposed); ok && holds(constraint, e) {
				return true
			}
		}
	}
	return false
}

// binds is how sure it is that a constraint applies to the resource.
func (c *Change) binds(constraint schema.Constraint) Likelihood {
	chance := Certain
	if constraint.Caveat != "" {
		chance = Likely
	}
	switch properties := c.After.Get("Properties"); {
	case constraint.Unless.AnyHolds(properties):
		return Never
	case len(constraint.Unless.WaitsFor(properties)) > 0:
		return min(chance, Undecided)
	default:
		return chance
	}
}

// refusal returns the Failure that a constraint makes of one edit. Its Chance is Never if the edit is allowed.
func (c *Change) refusal(constraint schema.Constraint, e edit) Failure {
	switch constraint.Kind {
	case schema.Immutable:
		return unchangeable(e.Detail, e.name, e.differenceGivenDefault(constraint.Defaults[e.name]))
	case schema.Fixed:
		return e.fixedRefusal()
	case schema.AppendOnly:
		return unsupported(e.Detail, e.removal(constraint.Values), "an item cannot be removed from "+e.name,
			"keep the item in the template, even if nothing uses it")
	case schema.Alone:
		chance := Never
		if other := surestAmong(c.Details, func(d *Detail) bool { return d.isIn(constraint.Values...) }); other != nil {
			chance = min(e.Chance, other.Chance)
		}
		others := strings.Join(constraint.Values, " or ")
		return unsupported(e.Detail, chance, e.name+" cannot change in the same update as "+others,
			"change "+e.name+" in an update of its own")
	default:
		return c.stepRefusal(constraint, e)
	}
}

// differenceGivenDefault is difference for a value that means the fallback when it is left out.
func (e edit) differenceGivenDefault(fallback string) Likelihood {
	if !e.isPartial() || len(e.below) > 0 {
		return e.difference()
	}
	value := cmp.Or(e.before, e.after)
	isEmpty := !value.Is(cfn.Unknown) && value.Text == "" && len(value.Items)+len(value.Fields) == 0
	switch {
	case isEmpty, fallback != "" && value.Scalar() == fallback:
		return Never
	case value.Is(cfn.Unknown) && fallback != "":
		return min(e.Chance, Undecided)
	case e.after == nil && !value.Is(cfn.List): // a provider may read a missing value as "leave it"
		return min(e.Chance, Likely)
	default:
		return e.Chance
	}
}

// isPartial reports whether the value is there on one side only.
func (e edit) isPartial() bool { return (e.before == nil) != (e.after == nil) }

// difference is how sure it is that the deployed values differ. CloudFormation takes any rewritten reference for a
// change, but the service sees only what it comes to.
func (e edit) difference() Likelihood {
	old, next := identified(e.before), identified(e.after)
	isShared := slices.ContainsFunc(old, func(id string) bool { return slices.Contains(next, id) })
	switch {
	case e.Before == nil && e.After == nil: // a change set with no values may list a default that is written out
		return min(e.Chance, Likely)
	case e.mayKeepValue(), e.Before != e.After && isShared:
		return min(e.Chance, Possible)
	case e.Before == e.After, e.isPartial(), len(old) > 0 && len(next) > 0:
		return e.Chance
	case holdsResults(e.before) || holdsResults(e.after):
		return min(e.Chance, Likely)
	default:
		return e.Chance
	}
}

// identified lists the resources whose ids, names or ARNs a value holds.
func identified(value *cfn.Node) []string {
	var resources []string
	for _, symbol := range value.Symbols() {
		if symbol.Resource != "" {
			resources = append(resources, symbol.Resource)
		}
	}
	return resources
}

func (e edit) fixedRefusal() Failure {
	chance := e.difference()
	if len(e.below) == 0 && (e.before == nil || e.after == nil) {
		chance = Never
	}
	if len(e.Path) > 3 && e.Path[2].IsIndex {
		return unsupported(e.Detail, chance, e.Path[1:4].String()+" cannot be changed once that item exists",
			"undo the change, and add an item under another name")
	}
	return unchangeable(e.Detail, e.name, chance)
}

// itemsMoved returns the items that an edit of a list adds or removes.
func (e edit) itemsMoved() []*cfn.Node {
	switch {
	case !e.isPartial(), len(e.below) > 1:
		return nil
	case len(e.below) == 1:
		return []*cfn.Node{cmp.Or(e.before, e.after)}
	default:
		return cmp.Or(e.before, e.after).Elements()
	}
}

// removal is how sure it is that a list loses an item whose name is not among those that may go.
func (e edit) removal(mayGo []string) Likelihood {
	chance := Never
	for _, item := range e.itemsMoved() {
		name := item.Get("Name")
		switch {
		case e.after != nil, slices.Contains(mayGo, name.Scalar()):
		case !name.IsScalar():
			chance = max(chance, Undecided)
		case len(e.below) == 0: // a provider may read a missing list as "leave it"
			chance = max(chance, Likely)
		default:
			chance = Certain
		}
	}
	return min(chance, e.Chance)
}

// stepRefusal is refusal for the constraints that weigh a new scalar against the old.
func (c *Change) stepRefusal(constraint schema.Constraint, e edit) Failure {
	const undo = "undo the change, or move the data to a new resource under another logical ID"
	old, next := e.before.Scalar(), e.after.Scalar()
	engine := c.After.Get("Properties").Get("Engine")
	keepsEngine := cfn.Hash(engine) == cfn.Hash(c.Before.Get("Properties").Get("Engine"))
	var isRefused bool
	var message, fix string
	switch constraint.Kind {
	case schema.GrowsOnly:
		isRefused = compareNumbers(old, next) > 0
		message = " cannot be lowered"
	case schema.OneWay:
		rank := slices.Index(constraint.Values, next)
		isRefused = rank >= 0 && rank < slices.Index(constraint.Values, old)
		message = " can move only in the order " + strings.Join(constraint.Values, ", ")
	case schema.NoDowngrade:
		isRefused = keepsEngine && compareNumbers(old, next) > 0
		message = " cannot go back to an earlier version"
	case schema.SameMajor:
		isRefused = keepsEngine && isMajorUpgrade(old, next, engine.Scalar(), constraint.Values)
		message = " moves to another major version, and AllowMajorVersionUpgrade is not true"
		fix = "set AllowMajorVersionUpgrade to true in the same update"
	case schema.NextMinor:
		isRefused = skipsMinor(old, next)
		message = " can move by only one minor version in an update"
		fix = "deploy each minor version in turn"
	default:
		return Failure{}
	}
	chance := Never
	switch {
	case e.before == nil || e.after == nil:
	case e.before.Is(cfn.Unknown) || e.after.Is(cfn.Unknown):
		chance = min(e.Chance, Undecided)
	case isRefused:
		chance = e.Chance
	}
	return unsupported(e.Detail, chance, e.name+message, cmp.Or(fix, undo))
}

var leadingNumbers = regexp.MustCompile(`^\d+(\.\d+)*`)

// numbersOf returns the numbers with which a version starts: 8 and 0 for 8.0.mysql_aurora.3.04.0.
func numbersOf(version string) []int {
	var numbers []int
	for part := range strings.SplitSeq(leadingNumbers.FindString(version), ".") {
		number, err := strconv.Atoi(part)
		if err != nil {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// compareNumbers compares sizes or versions as far as both go, since 16 stands for any 16.x.
func compareNumbers(a, b string) int {
	x, y := numbersOf(a), numbersOf(b)
	shared := min(len(x), len(y))
	return slices.Compare(x[:shared], y[:shared])
}

// isMajorUpgrade takes the engines whose major versions have two numbers, as PostgreSQL's had before 10.
func isMajorUpgrade(old, next, engine string, twoNumbers []string) bool {
	const firstSimplePostgres = 10
	x, y := numbersOf(old), numbersOf(next)
	family, _, _ := strings.Cut(strings.ToLower(engine), "-")
	length := 1
	if slices.Contains(twoNumbers, family) || family == "postgres" && len(x) > 0 && x[0] < firstSimplePostgres {
		length = 2
	}
	length = min(length, len(x), len(y))
	return slices.Compare(x[:length], y[:length]) < 0
}

func skipsMinor(old, next string) bool {
	x, y := numbersOf(old), numbersOf(next)
	return len(x) > 1 && len(y) > 1 && x[0] == y[0] && max(x[1]-y[1], y[1]-x[1]) > 1
}
