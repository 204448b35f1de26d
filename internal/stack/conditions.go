package stack

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/syntax"
)

// condition returns a Bool, or a choice among Bools.
func (r *resolver) condition(name string, pos syntax.Pos) (*syntax.Node, error) {
	r.noteReference(ToCondition, name, "", pos)
	defer r.standAt()()
	if r.conditions.written[name] == nil && (r.hasMacro || slices.ContainsFunc(r.conditions.names(), syntax.IsFunctionName)) {
		return undecided(&syntax.Hole{Key: r.key("condition " + name), Name: "condition " + name}, nil, pos), nil
	}
	return r.conditions.resolve(name, pos, r.truth)
}

func undecided(chooser *syntax.Hole, compared []*syntax.Node, pos syntax.Pos) *syntax.Node {
	options := []*syntax.Node{syntax.NewBool(false, pos), syntax.NewBool(true, pos)}
	return syntax.NewUnknown(syntax.Open{Chooser: chooser, Compared: compared, Options: options, Written: options[0]}, pos)
}

func (r *resolver) truth(written *syntax.Node) (*syntax.Node, error) {
	if written.Get("Condition") != nil && len(written.Fields) == 1 {
		name, err := r.value(written.Get("Condition"))
		if err != nil {
			return nil, err
		}
		return r.condition(name.Scalar(), written.Pos)
	}
	name := functionName(written)
	if name != "Fn::And" && name != "Fn::Or" && name != "Fn::Not" {
		value, err := r.value(written)
		if err != nil {
			return nil, err
		}
		return r.forEachChoice(asBool, value, written)
	}
	operands := written.Fields[0].Value
	if !operands.Is(syntax.List) || len(operands.Items) == 0 || name == "Fn::Not" && len(operands.Items) > 1 {
		return nil, syntax.Errorf(written.Pos, "%s takes a list of conditions", name)
	}
	operands, err := rebuild(operands, func(_ string, operand *syntax.Node) (*syntax.Node, error) { return r.truth(operand) })
	if err != nil {
		return nil, err
	}
	return r.forEachChoice(logic(name), operands, written)
}

func asBool(value *syntax.Node, pos syntax.Pos) (*syntax.Node, error) {
	switch text := strings.ToLower(value.Scalar()); {
	case value.Is(syntax.Unknown):
		return equals(syntax.NewList(pos, value, syntax.NewString("true", pos)), pos)
	case text == "true" || text == "false":
		return syntax.NewBool(text == "true", pos), nil
	default:
		return nil, syntax.Errorf(pos, "a condition must be true or false")
	}
}

func logic(name string) function {
	return func(operands *syntax.Node, pos syntax.Pos) (*syntax.Node, error) {
		decisive := name == "Fn::Or"
		switch {
		case slices.ContainsFunc(operands.Items, func(n *syntax.Node) bool { return n.Is(syntax.Bool) && (n.Text == "true") == decisive }):
			return syntax.NewBool(name != "Fn::And", pos), nil
		case len(operands.Holes()) > 0:
			return undecided(syntax.Derive(name, operands), nil, pos), nil
		default:
			return syntax.NewBool(name == "Fn::And", pos), nil
		}
	}
}

// equals compares as CloudFormation does, by text, so true equals "true".
func equals(operands *syntax.Node, pos syntax.Pos) (*syntax.Node, error) {
	if !operands.Is(syntax.List) || len(operands.Items) > 2 {
		return nil, syntax.Errorf(pos, "Fn::Equals takes two values")
	}
	empty := syntax.NewString("", pos) // stands for AWS::NoValue, which is gone by now
	sides := append(slices.Clip(asText(operands).Items), empty, empty)[:2]
	if sides[1].Is(syntax.Unknown) {
		slices.Reverse(sides)
	}
	switch a, b := sides[0], sides[1]; {
	case syntax.Same(a, b):
		return syntax.NewBool(true, pos), nil
	case len(operands.Holes()) == 0:
		return syntax.NewBool(false, pos), nil
	case !a.Is(syntax.Unknown) || a.Open.Type != syntax.String || b.Is(syntax.List) || b.Is(syntax.Map):
		return undecided(syntax.Derive("equals", a, b), nil, pos), nil
	case b.IsScalar() && !syntax.CouldSpell(a.Open.Parts, b.Text):
		return syntax.NewBool(false, pos), nil
	default:
		return undecided(syntax.Derive("equals", a, b), sides, pos), nil
	}
}

func asText(node *syntax.Node) *syntax.Node {
	switch {
	case node.WillBe(syntax.Number):
		return syntax.NewText(node.Open.Parts, node.Open.Written, node.Pos)
	case node.IsScalar() || node.Is(syntax.Null):
		return syntax.NewString(node.Text, node.Pos)
	default:
		return node.Rebuild(func(_ string, child *syntax.Node) *syntax.Node { return asText(child) })
	}
}

// ifValue evaluates only the branch that is taken, as CloudFormation does.
func (r *resolver) ifValue(written *syntax.Node) (*syntax.Node, error) {
	const usage = "Fn::If takes a condition's name and two values"
	arguments := written.Fields[0].Value
	if len(arguments.Items) != 3 {
		return nil, syntax.Errorf(written.Pos, usage)
	}
	name, err := r.value(arguments.Items[0])
	if err != nil {
		return nil, err
	}
	if !name.Is(syntax.String) {
		return nil, syntax.Errorf(written.Pos, usage)
	}
	return r.choose(name, written, func(branch int) (*syntax.Node, error) {
		value, err := r.value(arguments.Items[1+branch])
		if value != nil && (value.Origin == nil || value.Origin.Text == "" && value.Origin.Reference == nil) {
			value = withOrigin(value, &syntax.Origin{Text: "condition " + name.Text + []string{" is true", " is false"}[branch]})
		}
		return value, err
	})
}

// conditional builds a resource or output unless its Condition is false.
func (r *resolver) conditional(written *syntax.Node, build func() (*syntax.Node, error)) (*syntax.Node, error) {
	name, err := r.value(written.Get("Condition"))
	switch {
	case err != nil:
		return nil, err
	case name == nil:
		return build()
	case !name.IsScalar():
		return nil, syntax.Errorf(name.Pos, "Condition takes the name of a condition")
	}
	value, err := r.choose(name, written, func(branch int) (*syntax.Node, error) {
		if branch == 0 {
			return build()
		}
		return nil, nil
	})
	if value.IsChoice() {
		value.Open.Written = value.Open.Options[0]
	}
	return value, err
}

// choose takes branch 0 if the named condition is true and branch 1 if it is false.
func (r *resolver) choose(name, written *syntax.Node, branch func(int) (*syntax.Node, error)) (*syntax.Node, error) {
	when, err := r.condition(name.Text, name.Pos)
	switch {
	case err != nil:
		return nil, err
	case when.Is(syntax.Bool) && when.Text == "true":
		return branch(0)
	case when.Is(syntax.Bool):
		return branch(1)
	}
	var failure error
	options, err := r.viable(2, func(option int) (*syntax.Node, error) {
		value, err := branch(option)
		failure = cmp.Or(failure, err)
		return value, err
	})
	// A resource that could not be resolved is taken to be absent only if it certainly cannot deploy here.
	if _, isElsewhere := errors.AsType[missingEntryError](failure); err != nil || failure != nil && functionName(written) == "" && !isElsewhere {
		return nil, failure
	}
	return newChoice(syntax.Open{When: when, Options: options, Written: written}, written.Pos), nil
}
