package change

import (
	"cmp"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// readDetails returns one Detail for each value that AWS lists, which it does once for each cause.
// Values come from the contexts, where they have their types. compared is what comparing the contexts gave.
func (c *Change) readDetails(entry *cfn.Node, compared []Detail, schemas schema.Set) []Detail {
	var details []Detail
	indexes := map[string]int{}
	for _, item := range member(entry, "Details").Elements() {
		d := c.readDetail(item, compared, schemas)
		at, isListed := indexes[d.Path.String()]
		if !isListed {
			indexes[d.Path.String()] = len(details)
			details = append(details, d)
			continue
		}
		first := &details[at]
		if d.Cause != nil && (first.Cause == nil || d.Chance > first.Chance) {
			first.Cause = d.Cause
		}
		first.Chance = max(first.Chance, d.Chance)
		first.Replaces = max(first.Replaces, d.Replaces)
		first.avoidedBy = cfn.AddSymbols(first.avoidedBy, d.avoidedBy...)
		first.Reverts = first.Reverts || d.Reverts
	}
	return details
}

func (c *Change) readDetail(item *cfn.Node, compared []Detail, schemas schema.Set) Detail {
	target := member(item, "Target")
	action := Action(member(target, "AttributeChangeType").Scalar())
	d := Detail{Position: c.Position, Action: cmp.Or(action, Modify), Chance: Certain}
	d.follow(targetPath(target), c.Before, c.After)
	if member(item, "Evaluation").Scalar() == "Dynamic" {
		d.Chance = Possible
	}
	if d.Action == SyncWithActual { // only CloudFormation's record changes
		return d
	}
	d.Reverts = member(target, "Drift") != nil || member(item, "ChangeSource").Scalar() == "NoModification"
	d.Impact = ImpactOf(c, &d, schemas)
	d.Cause = c.readCause(item, d.Chance)
	switch member(target, "RequiresRecreation").Scalar() {
	case "Always":
		d.Impact = Impact{Replaces: Certain}
	case "Never":
		d.Replaces = Never
		d.Note = ""
	case "Conditionally":
		// AWS may name a whole list, of which the comparison knows the part that changes.
		isExpected := func(replaces Likelihood) bool { return replaces == Likely || replaces == Undecided }
		isConfirmed := compared == nil || slices.ContainsFunc(compared, func(own Detail) bool {
			return isExpected(own.Replaces) && overlap(own.Path, d.Path)
		})
		d.Unsupported = false
		if !isExpected(d.Replaces) || !isConfirmed {
			d.Replaces = Possible
			d.Note = ""
		}
	}
	return d
}

// overlap reports whether two paths lie in the same property.
func overlap(a, b cfn.Path) bool { return len(b) > 1 && a.HasPrefix(b.Head(2)) }

// targetPath returns the path to a Target, with every step as a key. Only a Target with values has a Path.
func targetPath(target *cfn.Node) cfn.Path {
	path := cfn.ParsePointer(member(target, "Path").Scalar())
	if len(path) == 0 {
		attribute := cmp.Or(member(target, "Attribute").Scalar(), "Properties")
		path = cfn.PathOf(attribute)
		if name := member(target, "Name").Scalar(); name != "" && name != attribute {
			path = path.Append(cfn.Key(name))
		}
	}
	if path.KeyAt(0) == "Tags" {
		return cfn.PathOf("Properties").Append(path...)
	}
	return path
}

// follow sets the Path, and the values that it leads to.
func (d *Detail) follow(path cfn.Path, before, after *cfn.Node) {
	d.Before, d.After = before, after
	for _, step := range path {
		mayBeList := len(d.Path) > 0 && !d.Before.Is(cfn.Map) && !d.After.Is(cfn.Map)
		if index, ok := step.AsIndex(); ok && mayBeList {
			step = cfn.Index(index)
		}
		d.Path = append(d.Path, step)
		d.Before, d.After = partOf(d.Before, step), partOf(d.After, step)
	}
	switch d.Action { // the index of an item that comes or goes is another item's on the other side
	case Add:
		d.Before = nil
	case Remove:
		d.After = nil
	default:
	}
}

// partOf returns the part of a value that the step leads to. A part of an unknown is that unknown.
func partOf(value *cfn.Node, step cfn.Step) *cfn.Node {
	if value.Is(cfn.Unknown) {
		return value
	}
	return value.Child(step)
}

func (c *Change) readCause(item *cfn.Node, chance Likelihood) *Cause {
	entity := member(item, "CausingEntity").Scalar()
	changes, replaced := " changes", " is replaced"
	if chance != Certain {
		changes, replaced = " may change", " may be replaced"
	}
	text := map[string]string{
		"ParameterReference": "parameter " + entity + changes,
		"ResourceReference":  entity + replaced,
		"ResourceAttribute":  entity + changes,
		"NoModification":     "it was changed outside CloudFormation",
	}[member(item, "ChangeSource").Scalar()]
	if text == "" {
		return nil
	}
	return &Cause{Text: text, Position: c.Position}
}

// isUnedited reports whether a detail's value is the same in the new template as in the deployed one.
func isUnedited(item *cfn.Node) bool {
	target := member(item, "Target")
	previous := member(member(target, "Drift"), "PreviousValue")
	return member(item, "ChangeSource").Scalar() == "NoModification" ||
		previous != nil && cfn.Same(previous, member(target, "AfterValue"))
}
