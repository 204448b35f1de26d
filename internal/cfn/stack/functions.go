package stack

import (
	"errors"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// What counts against the limit on values: so much text is one, and a value that is built anew is several.
const (
	bytesPerValue = 16
	costOfCopy    = 16
)

// value resolves every function in node. It returns nil for AWS::NoValue.
func (r *resolver) value(node *cfn.Node) (*cfn.Node, error) {
	if node == nil {
		return nil, nil
	}
	if err := r.spend(1, node.Pos); err != nil {
		return nil, err
	}
	if node.IsScalar() {
		return node, nil
	}
	if at := slices.IndexFunc(node.Fields, isExpandedLater); at >= 0 {
		return leftToMacro(node, node.Fields[at]), nil
	}
	switch name := intrinsic.Name(node); name {
	case "":
		return r.members(node)
	case intrinsic.If:
		value, err := r.ifValue(node)
		return withCall(value, node), err
	case intrinsic.And, intrinsic.Or, intrinsic.Not:
		return r.truth(node)
	case intrinsic.Ref, intrinsic.GetAtt:
		return r.call(name, node)
	default:
		value, err := r.call(name, node)
		return withCall(value, node), err
	}
}

func isExpandedLater(field cfn.Field) bool { return intrinsic.IsExpansion(field.Key) }

// leftToMacro returns the unknown for a mapping that something other than CloudFormation rewrites.
func leftToMacro(node *cfn.Node, cause cfn.Field) *cfn.Node {
	name := "the output of " + cause.Key
	if macro := cause.Value.Get("Name").Scalar(); macro != "" {
		name = "the output of macro " + macro
	}
	symbol := &cfn.Symbol{
		Key:    node.JSON(),
		Name:   name,
		Supply: supplyExpanded,
		Reread: cause.Key == intrinsic.Transform,
	}
	return cfn.NewUnknown(cfn.Symbolic{Parts: []cfn.Part{{Symbol: symbol}}, Written: node}, node.Pos)
}

func (r *resolver) function(name string) function {
	switch name {
	case intrinsic.Ref:
		return r.ref
	case intrinsic.GetAtt:
		return r.getAtt
	case intrinsic.Sub:
		return sub
	case intrinsic.Join:
		return join
	case intrinsic.Split:
		return split
	case intrinsic.Base64:
		return base64Text
	case intrinsic.ToJSONString:
		return toJSONString
	case intrinsic.Select:
		return selectItem
	case intrinsic.Length:
		return length
	case intrinsic.Cidr:
		return cidr
	case intrinsic.GetAZs:
		return r.availabilityZones
	case intrinsic.FindInMap:
		return r.findInMap
	case intrinsic.Equals:
		return equals
	case intrinsic.ImportValue:
		return r.importValue
	case intrinsic.GetStackOutput:
		return r.getStackOutput
	default:
		return nil
	}
}

func (r *resolver) call(name string, node *cfn.Node) (*cfn.Node, error) {
	f := r.function(name)
	if f == nil {
		if meant := misspelt(name); meant != "" && !r.hasMacro {
			return nil, diag.Errorf(node.Pos, "there is no function %s; did you mean %s?", name, meant)
		}
		return leftToMacro(node, node.Fields[0]), nil
	}
	resolve := r.value
	switch name {
	case intrinsic.Sub:
		resolve = r.subArguments
	case intrinsic.Select:
		resolve = r.selectArguments
	}
	argument, err := resolve(node.Fields[0].Value)
	if err != nil {
		return nil, err
	}
	return r.forEachChoice(func(argument *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
		return r.apply(name, f, argument, pos)
	}, argument, node)
}

// apply calls a function on an argument that holds no choices, and counts the result against the limit on values.
func (r *resolver) apply(name string, f function, argument *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	if argument == nil {
		argument = cfn.NewString("", pos)
	}
	result, err := f(argument, pos)
	// An argument that is refused while it is unknown may be fine once it is known.
	if err != nil && len(argument.Symbols()) > 0 && !r.isOverLimit() && !errors.Is(err, parse.ErrOverLimit) {
		return derivedText(name, argument, pos), nil
	}
	if err != nil || result == nil {
		return nil, err
	}
	cost := textSize(result)/bytesPerValue + len(result.Items)*costOfCopy
	picks := name == intrinsic.FindInMap || name == intrinsic.Select
	return r.traced(result, argument, picks), r.spend(cost, pos)
}

func textSize(node *cfn.Node) int {
	size := 0
	for _, part := range node.TextParts() {
		size += len(part.Text) + bytesPerValue
	}
	return size
}

// commonFunctions are those for which a typo is pointed out, by their short names.
var commonFunctions = []string{
	"Ref", "GetAtt", "Sub", "Join", "Split", "Base64", "Select", "FindInMap", "ImportValue", "GetAZs", "If", "Equals",
}

// misspelt returns the function that name is a typo for. Any other name may be newer than this code.
func misspelt(name string) string {
	short := strings.ToLower(strings.TrimPrefix(name, intrinsic.Prefix))
	for _, known := range commonFunctions {
		if levenshtein.ComputeDistance(short, strings.ToLower(known)) <= 1 {
			return known
		}
	}
	return ""
}

// holds reports whether the value, or anything in it, passes the test.
func holds(value *cfn.Node, test func(*cfn.Node) bool) bool {
	found := false
	value.Walk(func(node *cfn.Node) bool {
		found = found || test(node)
		return !found
	})
	return found
}
