package change

import (
	"cmp"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Impact is what it takes to change a value.
type Impact struct {
	Replaces                Likelihood
	Interrupts, Unsupported bool
	// Note explains an impact that the schema does not give.
	Note string
	// avoidedBy holds the unknown settings that leave Replaces Undecided.
	avoidedBy []*cfn.Symbol
}

// Effect names the worst part of an Impact.
type Effect string

// The effects.
const (
	NoInterruption   Effect = "no interruption"
	SomeInterruption Effect = "some interruption"
	Conditional      Effect = "conditional"
	Replacement      Effect = "replacement"
	Unsupported      Effect = "unsupported"
)

// Effect returns the worst part of the Impact.
func (i Impact) Effect() Effect {
	switch {
	case i.Unsupported:
		return Unsupported
	case i.Replaces == Certain:
		return Replacement
	case i.Replaces != Never:
		return Conditional
	case i.Interrupts:
		return SomeInterruption
	default:
		return NoInterruption
	}
}

const (
	customResource = "AWS::CloudFormation::CustomResource"
	nestedStack    = "AWS::CloudFormation::Stack"
	stackSet       = "AWS::CloudFormation::StackSet"
)

// IsCustom reports whether a type is that of a custom resource.
func IsCustom(kind string) bool { return kind == customResource || strings.HasPrefix(kind, "Custom::") }

func updatesOf(kind string, schemas schema.Set) *schema.Updates {
	if IsCustom(kind) {
		return schemas.CustomUpdates(kind)
	}
	return schemas.Updates(kind)
}

// ImpactOf says what it takes to change the value at d.Path in the resource c. The After of c
// gives its UpdatePolicy, and without one that is taken to be unset.
func ImpactOf(c *Change, d *Detail, schemas schema.Set) Impact {
	var impact Impact
	if d.Path.KeyAt(0) != "Properties" {
		return impact
	}
	updates := updatesOf(c.Type, schemas)
	rule := updates.Properties
	impact.add(rule, c, d)
	for _, step := range d.Path[1:] {
		if !step.IsIndex {
			rule = rule.Field(step.Key)
			impact.add(rule, c, d)
		}
	}
	impact.addWithin(rule, c, d, d.Before)
	impact.addWithin(rule, c, d, d.After)
	impact.Unsupported = c.isRefused(d)
	switch {
	case impact.Unsupported, c.isImmutable(d):
		impact.Replaces = Never
		impact.Note = ""
	case IsCustom(c.Type) && impact.Replaces < Likely:
		impact.Replaces = Possible
		impact.Note = "the provider replaces the resource if it returns a new physical ID"
	case impact.Replaces == Certain && updates.DeletesFirst:
		impact.Note = "the old resource is deleted before the new one is created, so expect a gap"
	case !updates.Described:
		impact.Replaces = Possible
		impact.Note = "there is no schema for this type"
	}
	return impact
}

// addWithin adds the rules for the parts of a value that changes as a whole.
func (i *Impact) addWithin(rule *schema.UpdateRule, c *Change, d *Detail, value *cfn.Node) {
	if value.IsChoice() {
		value = cfn.NewList(value.Pos, value.Symbolic.Options...)
	}
	for _, item := range value.Elements() {
		i.addWithin(rule, c, d, item)
	}
	for _, name := range rule.Fields() {
		part := value.Get(name)
		if value.Is(cfn.Unknown) {
			part = value
		}
		if !part.IsAbsent() {
			i.add(rule.Field(name), c, d)
			i.addWithin(rule.Field(name), c, d, part)
		}
	}
}

func (i *Impact) add(rule *schema.UpdateRule, c *Change, d *Detail) {
	if rule == nil {
		return
	}
	i.Interrupts = i.Interrupts || rule.Interrupts
	likely, avoidedBy := likelihoodOf(rule, c, d)
	switch {
	case rule.CreateOnly:
		i.Replaces = Certain
		i.Note = ""
	case likely > i.Replaces:
		i.Replaces = likely
		i.Note = rule.Likely.Why
		i.avoidedBy = avoidedBy
	case rule.Conditional:
		i.Replaces = max(i.Replaces, Possible)
	}
}

// staysAt reports whether all that happens to a value is that its default is written out or left out.
func (d *Detail) staysAt(fallback string) bool {
	return fallback != "" && d.Action != Modify && cmp.Or(d.Before, d.After).Scalar() == fallback
}
