package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Compare checks the literals that a rule asks a value to equal. It warns of those that the value never equals,
// and says whether that is true of them all.
func (in *Input) Compare(r Reference, literals []*cfn.Node) (warnings []*Warning, isImpossible bool) {
	found, _, _ := in.Follow(r)
	isImpossible = len(literals) > 0
	for _, literal := range literals {
		var warning *Warning
		isCertain := true
		if r.IsOfResource && len(r.Path) == 1 && in.matching(r.Path[0], []string{"Type"}) != nil {
			warning = in.compareType(r.Types, literal.Text)
		} else if found != nil {
			warning, isCertain = in.compare(r, found, literal)
		}
		isImpossible = isImpossible && warning != nil && isCertain
		if warning != nil {
			warnings = append(warnings, warning)
		}
	}
	return warnings, isImpossible
}

func (in *Input) compareType(types []string, text string) *Warning {
	switch warning := ResourceType(text, in.Schemas); {
	case warning != nil:
		return warning
	case !schema.IsTypeName(text) && !strings.Contains(text, "::"):
		message := fmt.Sprintf("%q is not a resource type, which reads like AWS::S3::Bucket", text)
		return &Warning{Name: text, Message: message}
	case types != nil && !slices.Contains(types, text):
		message := fmt.Sprintf("the resource is always %s here, and never %s", strings.Join(types, " or "), text)
		return &Warning{Name: text, Message: message, isSlight: true}
	default:
		return nil
	}
}

// compare warns of a literal that a value of none of some shapes equals. It is not certain where the value names
// a version, since the schemas list neither the newest nor those that are withdrawn.
func (in *Input) compare(r Reference, found []*schema.Shape, literal *cfn.Node) (_ *Warning, isCertain bool) {
	var allowed []string
	for _, shape := range found {
		if in.isGuard() && shape.Kind() == schema.List {
			shape = shape.Item()
		}
		if in.mayEqual(shape, literal) {
			return nil, true
		}
		allowed = append(allowed, shape.Allowed()...)
	}
	name := r.name(len(r.Path))
	warning := &Warning{Name: literal.Text}
	if allowed == nil {
		warning.Message = fmt.Sprintf("%s is %s, and never equals %s",
			name, withArticle(found[0].Kind()), literal.JSON())
		return warning, true
	}
	allowed = slices.Compact(slices.Sorted(slices.Values(allowed)))
	suggestion := diag.Suggest(literal.Text, allowed)
	if !diag.IsNearMiss(literal.Text, allowed) && len(allowed) <= mostListed {
		suggestion = "; it is one of " + strings.Join(allowed, ", ")
	}
	warning.Message = fmt.Sprintf("%s is never %s%s", name, literal.JSON(), suggestion)
	isInOtherCase := slices.ContainsFunc(allowed, func(each string) bool {
		return strings.EqualFold(each, literal.Text)
	})
	if isInOtherCase || !strings.ContainsAny(literal.Text, digits) {
		return warning, true
	}
	isOtherVersion := func(each string) bool { return withoutDigits(each) == withoutDigits(literal.Text) }
	if slices.ContainsFunc(allowed, isOtherVersion) || !diag.IsNearMiss(literal.Text, allowed) {
		return nil, false
	}
	return warning, false
}

const digits = "0123456789"

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(digits, r) {
			return -1
		}
		return r
	}, text)
}

func (in *Input) mayEqual(shape *schema.Shape, literal *cfn.Node) bool {
	spellsBool := literal.Is(cfn.Bool) || in.isGuard() && (literal.Text == "true" || literal.Text == "false")
	switch shape.Kind() {
	case schema.Boolean:
		return spellsBool
	case schema.Integer, schema.Number:
		return cfn.ParseNumber(literal.Text, cfn.Pos{}) != nil
	case schema.String:
		// An empty text is how a template leaves a property out, and how a rule asks whether it has.
		return (!literal.Is(cfn.Bool) || in.isGuard()) && (literal.Text == "" || shape.Allows(literal.Text))
	case schema.List, schema.Object:
		return literal.Text == ""
	default:
		return true
	}
}

// AsText warns of a value that a rule gives to a function for strings, and that is never one.
func (in *Input) AsText(r Reference, function string) *Warning {
	found, _, _ := in.Follow(r)
	isText := func(shape *schema.Shape) bool { return shape.Kind() == schema.String }
	if found == nil || slices.ContainsFunc(found, isText) {
		return nil
	}
	message := fmt.Sprintf("%s is %s, but %s takes a string",
		r.name(len(r.Path)), withArticle(found[0].Kind()), function)
	return &Warning{Message: message}
}

// Contradiction warns of one value that must equal one of some literals and also one of others, and cannot.
func Contradiction(r Reference, some, others []*cfn.Node) *Warning {
	for _, x := range some {
		for _, y := range others {
			a, b := cfn.ParseNumber(x.Text, cfn.Pos{}), cfn.ParseNumber(y.Text, cfn.Pos{})
			if x.Text == y.Text || a != nil && b != nil && a.Float() == b.Float() {
				return nil
			}
		}
	}
	const format = "%s cannot be both %s and %s; every line of a body must hold, so use `in` or a second body"
	return &Warning{Message: fmt.Sprintf(format, r.name(len(r.Path)), some[0].JSON(), others[0].JSON())}
}
