package guard

import (
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// fate is what mistakes leave of the statuses that a clause can have. Each list holds the mistakes that rule one out.
type fate struct {
	neverPasses, neverFails []*lint.Warning
	// neverSkips is set if the clause then always has the other status.
	neverSkips bool
}

func causes(warning *lint.Warning) []*lint.Warning {
	if warning == nil {
		return nil
	}
	return []*lint.Warning{warning}
}

// lintPath notes whether the values can be there at all.
func (a *analysis) lintPath(v values) values {
	if v.path != nil && v.missing == nil {
		_, v.missing, _ = a.input.Follow(*v.path)
		a.warn(v.missing)
	}
	return v
}

func (a *analysis) warn(warning *lint.Warning) {
	if warning != nil {
		a.warnings = append(a.warnings, warning)
	}
}

// fateOfCheck takes the right side only if it is a literal.
func (a *analysis) fateOfCheck(c *clause, left values, right []*cfn.Node, isSelection bool) fate {
	name := c.Check.Operator.Name
	isNegated := c.isNegated()
	isSure := left.span == nil && !left.isFiltered
	var impossible []*lint.Warning
	if left.path != nil && (name == "Eq" || name == "In") {
		mistakes, isImpossible := a.input.Compare(*left.path, right)
		a.warnings = append(a.warnings, mistakes...)
		if isImpossible && !isNegated {
			impossible = mistakes
		}
	}
	switch {
	case left.none != nil && name == "Empty" && isSelection && isNegated:
		return fate{neverPasses: left.none, neverSkips: true}
	case left.none != nil && name == "Empty" && isSelection:
		return fate{neverFails: left.none, neverSkips: true}
	case left.none != nil:
		return fate{neverPasses: left.none, neverFails: left.none}
	case left.missing == nil:
		return fate{neverPasses: impossible, neverSkips: isSure}
	case name == "Exists" && isNegated, name == "Empty" && !isNegated:
		return fate{neverFails: causes(left.missing), neverSkips: isSure}
	case name == "Empty", !isNegated:
		return fate{neverPasses: causes(left.missing), neverSkips: isSure}
	default:
		return fate{}
	}
}

// inAll returns the mistakes of every one of some fates, or nil if one has none.
func inAll(fates []fate, mistakes func(fate) []*lint.Warning) (all []*lint.Warning) {
	for _, each := range fates {
		if mistakes(each) == nil {
			return nil
		}
		all = append(all, mistakes(each)...)
	}
	return all
}

func whyNoPass(f fate) []*lint.Warning { return f.neverPasses }
func whyNoFail(f fate) []*lint.Warning { return f.neverFails }

// fateOfLines is that of lines which must all hold. One that is skipped lets the others decide.
func fateOfLines(fates []fate) fate {
	joined := fate{neverPasses: inAll(fates, whyNoPass), neverFails: inAll(fates, whyNoFail)}
	for _, each := range fates {
		if each.neverPasses != nil && each.neverSkips {
			return fate{neverPasses: each.neverPasses, neverSkips: true}
		}
	}
	return joined
}

// fateOfLine is that of clauses of which one must hold.
func fateOfLine(fates []fate) fate {
	joined := fate{neverPasses: inAll(fates, whyNoPass), neverFails: inAll(fates, whyNoFail)}
	for _, each := range fates {
		if each.neverFails != nil && each.neverSkips {
			return fate{neverFails: each.neverFails, neverSkips: true}
		}
		joined.neverSkips = joined.neverSkips || each.neverSkips
	}
	return joined
}

// fateOfGuarded is that of a block under a condition.
func fateOfGuarded(condition, inner fate) fate {
	if condition.neverPasses != nil {
		return fate{neverPasses: condition.neverPasses, neverFails: condition.neverPasses}
	}
	return fate{neverPasses: inner.neverPasses, neverFails: inner.neverFails}
}

// fateOfEach is that of a block that runs on each of some values, and that fails if one is missing.
func fateOfEach(each values, inner fate, notEmpty bool) fate {
	switch {
	case notEmpty:
		return fate{}
	case each.none != nil:
		return fate{neverPasses: each.none, neverFails: each.none}
	case each.missing != nil:
		return fate{neverPasses: causes(each.missing)}
	case each.level == atResource:
		return fate{neverPasses: inner.neverPasses, neverFails: inner.neverFails}
	default:
		return fate{neverPasses: inner.neverPasses}
	}
}

// scalarsOf returns a literal, or the items of one that is a list, if all are plain scalars.
func scalarsOf(value any) (scalars []*cfn.Node) {
	for _, item := range itemsOf(value) {
		switch item := item.(type) {
		case string:
			// A regular expression is written between slashes, and a range with brackets.
			if strings.HasPrefix(item, "/") || strings.ContainsAny(item, "[]()") {
				return nil
			}
			scalars = append(scalars, cfn.NewString(item, cfn.Pos{}))
		case bool:
			scalars = append(scalars, cfn.NewBool(item, cfn.Pos{}))
		case float64:
			scalars = append(scalars, &cfn.Node{Kind: cfn.Number, Text: strconv.FormatFloat(item, 'f', -1, 64)})
		default:
			return nil
		}
	}
	return scalars
}
