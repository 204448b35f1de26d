package sam

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// isMapping reports whether a value is a mapping of data rather than a function.
func isMapping(value *cfn.Node) bool { return value.Is(cfn.Map) && !intrinsic.IsCall(value) }

// isLeftToMacro reports whether a mapping is rewritten before SAM sees it.
func isLeftToMacro(value *cfn.Node) bool {
	return slices.ContainsFunc(value.Entries(), func(field cfn.Field) bool {
		return intrinsic.IsExpansion(field.Key)
	})
}

// ifParts returns the condition and the two branches of an Fn::If, and nothing for any other value.
func ifParts(value *cfn.Node) (condition *cfn.Node, branches []*cfn.Node) {
	call, ok := intrinsic.ReadIf(value)
	if !ok {
		return nil, nil
	}
	return call.Condition, call.Branches[:]
}

// eachBranch applies change to a value, or to each branch of an Fn::If. It leaves AWS::NoValue alone.
func eachBranch(value *cfn.Node, change func(*cfn.Node) *cfn.Node) *cfn.Node {
	condition, branches := ifParts(value)
	if branches != nil {
		return build(choose(condition, eachBranch(branches[0], change), eachBranch(branches[1], change)), value.Pos)
	}
	if intrinsic.IsNoValue(value) {
		return value
	}
	return change(value)
}

// applyExtensions does to SAM's input what AWS::LanguageExtensions does, if the template asks for that:
// it takes the branch of each Fn::If that can be decided, and drops AWS::NoValue.
func (x *expander) applyExtensions(value *cfn.Node) *cfn.Node {
	if !x.resolvesEarly || value == nil {
		return value
	}
	if intrinsic.IsNoValue(value) {
		return nil
	}
	condition, branches := ifParts(value)
	if branches != nil {
		holds := x.resolve(build(choose(condition, true, false), value.Pos))
		if holds.Is(cfn.Bool) {
			return x.applyExtensions(branches[slices.Index([]string{"true", "false"}, holds.Text)])
		}
	}
	if intrinsic.IsCall(value) {
		return value
	}
	return value.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return x.applyExtensions(child) })
}

// evaluate returns the value of an expression in one of the places where SAM substitutes parameters.
func (x *expander) evaluate(value *cfn.Node) *cfn.Node {
	if intrinsic.IsCall(value) {
		return x.resolve(value)
	}
	return value
}

// received returns a value as it reaches SAM, in a place where SAM substitutes nothing itself.
func (x *expander) received(value *cfn.Node) *cfn.Node {
	if x.resolvesEarly {
		return x.evaluate(value)
	}
	return value
}

// receivedList returns the list that a function has become by the time it reaches SAM, and any other value as it is.
func (x *expander) receivedList(value *cfn.Node) *cfn.Node {
	if known := x.received(value); known.Is(cfn.List) && len(known.Symbols()) == 0 {
		return known
	}
	return value
}

// mayBecomeList reports whether a parameter or a mapping may have given a list by the time the value reaches SAM.
func (x *expander) mayBecomeList(value *cfn.Node) bool {
	return (x.isParameter(value) || intrinsic.Name(value) == intrinsic.FindInMap) && x.received(value).MayBeList()
}

// isParameter reports whether a value is a Ref that SAM can fill in.
func (x *expander) isParameter(value *cfn.Node) bool {
	name := intrinsic.RefName(value)
	return x.declared[name] != nil || name == "AWS::Region" || name == "AWS::Partition"
}

func ref(id string) object { return object{"Ref": id} }

func noValue() object { return ref("AWS::NoValue") }

func attribute(id, name string) object { return object{"Fn::GetAtt": list{id, name}} }

func arnOf(id string) object { return attribute(id, "Arn") }

func choose(condition, then, otherwise any) object {
	return object{"Fn::If": list{condition, then, otherwise}}
}

// sub returns an Fn::Sub, or the text itself if there is nothing to substitute.
func sub(text string, variables object) any {
	switch {
	case variables != nil:
		return object{"Fn::Sub": list{text, variables}}
	case strings.Contains(text, "${"):
		return object{"Fn::Sub": text}
	default:
		return text
	}
}
