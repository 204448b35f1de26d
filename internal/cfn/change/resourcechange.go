package change

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

var supplyValues = hint.Text(
	"save the change set with aws cloudformation describe-change-set --include-property-values")

var (
	actions      = []Action{Add, Modify, Remove, Import, Dynamic, SyncWithActual}
	replacements = map[string]Likelihood{"true": Certain, "false": Never, "conditional": Possible}
)

// readChange reads one ResourceChange. Whatever AWS states wins over what could be worked out.
func (s *Set) readChange(entry *cfn.Node, schemas schema.Set) (*Change, error) {
	c, err := newReported(entry, s.File, s.Stack)
	if err != nil {
		return nil, err
	}
	action := member(entry, "Action")
	c.Action = Action(action.Scalar())
	if !slices.Contains(actions, c.Action) {
		pos := cmp.Or(action, entry).Pos
		return nil, diag.Errorf(pos, "the Action of %s is %q, not one of %v", c.Resource, c.Action, actions)
	}
	if err := c.readContexts(entry, schemas); err != nil {
		return nil, err
	}
	if c.Action == SyncWithActual { // the resource stays as it is
		c.Before, c.After = cmp.Or(c.Before, c.After), cmp.Or(c.After, c.Before)
	}
	if c.Action == Modify {
		if err := c.readModification(entry, schemas); err != nil {
			return nil, err
		}
	}
	if err := c.readDrift(entry, schemas); err != nil {
		return nil, err
	}
	s.LacksValues = c.fillMissingSides() || s.LacksValues
	importsExisting := strings.EqualFold(member(s.Root, "ImportExistingResources").Scalar(), "true")
	c.AutoImport = c.Action == Import && importsExisting
	policy := Policy(strings.TrimPrefix(member(entry, "PolicyAction").Scalar(), "ReplaceAnd"))
	if slices.Contains(byStrength, policy) {
		c.Retention.InForce = policy
	}
	c.assessReported(schemas)
	c.Retention.Written = cmp.Or(c.After, c.Before).Get(c.Retention.Attribute).Scalar()
	return c, nil
}

func (c *Change) readModification(entry *cfn.Node, schemas schema.Set) error {
	compared := *c
	if c.Before != nil && c.After != nil {
		compared.compareContexts(schemas)
	}
	c.Details = c.readDetails(entry, compared.Details, schemas)
	if c.Details == nil {
		c.Details = compared.Details
	}
	for i := range c.Details {
		c.Replaced = max(c.Replaced, c.Details[i].Replaced())
	}
	word := member(entry, "Replacement")
	stated, isKnown := replacements[strings.ToLower(word.Scalar())]
	switch {
	case word != nil && !isKnown:
		return diag.Errorf(word.Pos,
			"the Replacement of %s is %q, not True, False or Conditional", c.Resource, word.Scalar())
	case stated == Possible && c.Replaced == Likely: // AWS has no word for it
	case stated == Possible && c.Replaced == Undecided && c.waitForSettings():
	case word != nil:
		c.Replaced = stated
	case c.Details == nil && (c.Before == nil || c.After == nil):
		c.Replaced = Undecided
		c.WaitsFor = []*cfn.Symbol{c.missing("Replacement")}
	default:
		c.WaitsFor = compared.WaitsFor
	}
	for i := range c.Details {
		if d := &c.Details[i]; d.Replaced() > c.Replaced {
			d.Replaces = c.Replaced
		}
	}
	// AWS may name a whole list, of which the comparison knows the items that change.
	if c.Before != nil && c.After != nil {
		c.findFailures(compared.Details, schemas)
	} else {
		c.findFailures(c.Details, schemas)
	}
	return nil
}

// missing returns the symbol for a part of the change that the file leaves out.
func (c *Change) missing(part string) *cfn.Symbol {
	return &cfn.Symbol{
		Key:    "unsaved " + c.Name() + " " + part,
		Name:   "the values of " + c.Resource + " that the file leaves out",
		Supply: supplyValues,
	}
}

// fillMissingSides puts a resource of unknowns where the Action has a side that was not reported,
// and reports whether there was one.
func (c *Change) fillMissingSides() bool {
	lacksBefore := c.Before == nil && c.Action != Add && c.Action != Import
	if lacksBefore {
		c.Before = c.unreported("before")
	}
	lacksAfter := c.After == nil && c.Action != Remove
	if lacksAfter {
		c.After = c.unreported("after")
	}
	return lacksBefore || lacksAfter
}

func (c *Change) unreported(side string) *cfn.Node {
	missing := func(part string) *cfn.Symbol { return c.missing(side + part) }
	return unknownResource(c.Type, c.Pos, "<not in the file>", missing)
}

// unknownResource returns a resource of which only the type is known. Each other part shows as the placeholder.
func unknownResource(resourceType string, pos cfn.Pos, placeholder string, symbol func(string) *cfn.Symbol) *cfn.Node {
	written := cfn.NewString(placeholder, pos)
	unknown := func(part string, kind cfn.Kind) *cfn.Node {
		parts := []cfn.Part{{Symbol: symbol(part)}}
		return cfn.NewUnknown(cfn.Symbolic{Parts: parts, Type: kind, Written: written}, pos)
	}
	resource := cfn.NewCall("Type", cfn.NewString(resourceType, pos), pos)
	resource = resource.With("Properties", unknown("Properties", cfn.Null))
	for _, name := range []string{"DeletionPolicy", "UpdateReplacePolicy"} {
		optional := cfn.Symbolic{
			Chooser: symbol(name + "?"),
			Options: []*cfn.Node{nil, unknown(name, cfn.String)},
			Written: written,
		}
		resource = resource.With(name, cfn.NewUnknown(optional, pos))
	}
	return resource
}

// readDrift tells, in a drift-aware change set, whether the edit left the resource alone.
func (c *Change) readDrift(entry *cfn.Node, schemas schema.Set) error {
	c.Drift = member(entry, "ResourceDriftStatus").Scalar()
	deployed, err := c.readContext(entry, "PreviousDeploymentContext", schemas)
	if err != nil || c.Action != Modify && c.Action != Add {
		return err
	}
	details := member(entry, "Details").Elements()
	isEdited := len(details) == 0 ||
		slices.ContainsFunc(details, func(detail *cfn.Node) bool { return !isUnedited(detail) })
	if isEdited && deployed != nil && c.After != nil {
		isEdited = new(comparer).resources(deployed, c.After, schemas.Properties(c.Type)) != nil
	}
	hasDrifted := c.Drift == "MODIFIED" || c.Drift == "DELETED" ||
		slices.ContainsFunc(c.Details, func(d Detail) bool { return d.Reverts })
	c.OnlyReverts = hasDrifted && !isEdited
	return nil
}
