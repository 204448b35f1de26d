package change

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// likelihoodOf grades a replacement that the schema does not promise. It is Undecided if a setting that would avoid
// it is not known, and the symbols are then those of that setting.
func likelihoodOf(rule *schema.UpdateRule, c *Change, d *Detail) (Likelihood, []*cfn.Symbol) {
	likely := rule.Likely
	if likely == nil || d.isExceptionTo(likely) || d.staysAt(rule.Default) {
		return Never, nil
	}
	var inPlacePolicy schema.Settings
	if likely.UnlessUpdatePolicy != "" {
		inPlacePolicy = schema.Settings{likely.UnlessUpdatePolicy: "true"}
	}
	properties, policy := c.After.Get("Properties"), c.After.Get("UpdatePolicy")
	switch {
	case likely.Unless.AnyHolds(properties):
		return Never, nil
	case d.mayKeepValue(): // the service goes by the values, not by where they come from
		return Possible, nil
	case inPlacePolicy.AnyHolds(policy):
		return Never, nil
	case inPlacePolicy != nil && c.AttributesHidden:
		return Possible, nil
	}
	waitsFor := cfn.AddSymbols(likely.Unless.WaitsFor(properties), inPlacePolicy.WaitsFor(policy)...)
	if len(waitsFor) > 0 {
		return Undecided, waitsFor
	}
	return Likely, nil
}

// isExceptionTo reports whether this is one of the edits that a service makes in place after all.
func (d *Detail) isExceptionTo(likely *schema.LikelyReplacement) bool {
	inPlace, listed := likely.Except[d.Before.Scalar()]
	isFree := func(step cfn.Step) bool { return slices.Contains(likely.ExceptIn, step.Key) }
	isListed := func(edit schema.Edit) bool { return slices.Contains(likely.When, edit) }
	return d.reordered ||
		listed && inPlace == d.After.Scalar() ||
		slices.ContainsFunc(d.Path, isFree) ||
		likely.When != nil && !slices.ContainsFunc(d.editsOf(likely.Path), isListed)
}

var editsByAction = map[Action]schema.Edit{Add: schema.Added, Modify: schema.Edited, Remove: schema.Removed}

// editsOf returns what the detail may do to the property at a path, which holds it, is it, or lies inside it.
func (d *Detail) editsOf(path []string) []schema.Edit {
	rest := path
	for _, step := range d.Path[1:] {
		if len(rest) == 0 {
			return []schema.Edit{schema.Edited}
		}
		if !step.IsIndex {
			rest = rest[1:]
		}
	}
	if d.Before == nil && d.After == nil { // the values were not reported
		return []schema.Edit{editsByAction[d.Action]}
	}
	wasSet, wasUnset := states(d.Before, rest)
	isSet, isUnset := states(d.After, rest)
	var edits []schema.Edit
	if wasUnset && isSet {
		edits = append(edits, schema.Added)
	}
	if wasSet && isSet {
		edits = append(edits, schema.Edited)
	}
	if wasSet && isUnset {
		edits = append(edits, schema.Removed)
	}
	return edits
}

// states reports whether the value at a path may be set, and whether it may be unset. An unknown counts as set.
func states(value *cfn.Node, path []string) (bool, bool) {
	var parts []*cfn.Node
	switch {
	case value.IsChoice():
		parts = value.Symbolic.Options
	case len(path) == 0 || value.Is(cfn.Unknown):
		return !schema.IsUnset(value), schema.IsUnset(value)
	case len(value.Elements()) > 0:
		parts = value.Items
	default:
		return states(value.Get(path[0]), path[1:])
	}
	var maySet, mayUnset bool
	for _, part := range parts {
		set, unset := states(part, path)
		maySet = maySet || set
		mayUnset = mayUnset || unset
	}
	return maySet, mayUnset
}
