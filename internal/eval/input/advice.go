package input

import (
	"cmp"
	"fmt"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

// Advice words the fix of an unknown for whoever will read it.
type Advice interface {
	// OnValue says how to make a value known.
	OnValue(supply hint.List) string
	// OnChange says what to do about a change that depends on unknown values, given the rule's own fix.
	OnChange(supply hint.List, fix eval.Text) eval.Text
	// OnGap says what to do about resources that cannot be seen.
	OnGap(gap stack.Gap) string
}

const writeTheValue = "write the value in the template, or set `unknown: warn` for this rule"

// offlineAdvice is for a reader who can run the check again with more inputs.
type offlineAdvice struct {
	names hint.Names
	// otherwise is for a value that no input gives.
	otherwise string
	// isUpdate says that there are two templates to give values for, and before and after are their root stacks.
	isUpdate      bool
	before, after *stack.Stack
}

func (a offlineAdvice) OnValue(supply hint.List) string {
	return cmp.Or(supply.In(a.names), a.otherwise)
}

func (a offlineAdvice) OnChange(supply hint.List, _ eval.Text) eval.Text {
	if a.isUpdate {
		return eval.Plain(cmp.Or(SupplyBothSides(supply, a.names, a.before, a.after), a.otherwise))
	}
	return eval.Plain(a.OnValue(supply))
}

func (a offlineAdvice) OnGap(gap stack.Gap) string {
	fix := a.OnValue(gap.Symbol.Supply)
	if gap.Resource == "" {
		return fix
	}
	const format = "%s; or, to trust it unseen, exempt %s for resource %s in cfngate.yaml"
	return fmt.Sprintf(format, fix, eval.UncheckedRule, gap.Resource)
}

// SupplyBothSides words hints for an update, which needs a parameter's old value as well as its new one.
// It asks only for those that the root stacks before and after the update lack. Either may be nil.
func SupplyBothSides(supply hint.List, names hint.Names, before, after *stack.Stack) string {
	hasValue := func(s *stack.Stack, name string) bool {
		return s != nil && s.Parameters[name] != nil && !s.Parameters[name].Is(cfn.Unknown)
	}
	var rest hint.List
	lacksDeployed := false
	for _, each := range supply {
		isParameter := each.Input == hint.Parameter
		if !isParameter || !hasValue(after, each.Parameter) {
			rest = append(rest, each)
		}
		lacksDeployed = lacksDeployed || isParameter && !hasValue(before, each.Parameter)
	}
	deployed := "give deployed values with " + names.Of(hint.PreviousParameters)
	switch {
	case !lacksDeployed:
		return supply.In(names)
	case len(rest) == 0:
		return deployed
	default:
		return rest.In(names) + ", and " + deployed
	}
}

// hookAdvice is for a reader who is deploying, and can change only the template or the way it is deployed.
type hookAdvice struct {
	// beforeFix offers another way out, ahead of the fix of a rule about changes.
	beforeFix string
}

func (hookAdvice) OnValue(hint.List) string { return writeTheValue }

func (a hookAdvice) OnChange(_ hint.List, fix eval.Text) eval.Text {
	if len(fix) == 0 {
		return eval.Plain(writeTheValue)
	}
	return append(eval.Plain(a.beforeFix), fix...)
}

func (hookAdvice) OnGap(stack.Gap) string { return writeTheValue }
