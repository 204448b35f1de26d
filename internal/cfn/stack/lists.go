package stack

import (
	"slices"
	"strconv"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

func selectItem(arguments *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	const usage = "Fn::Select takes an index and a list"
	if len(arguments.Items) != 2 {
		return nil, diag.Errorf(pos, usage)
	}
	list := arguments.Items[1]
	index, err := strconv.Atoi(arguments.Items[0].Text)
	switch {
	case arguments.Items[0].Is(cfn.Unknown) && slices.ContainsFunc(list.Items, mayBeAbsent):
		return orAbsent(derivedText(intrinsic.Select, arguments, pos)), nil
	case err != nil || !list.Is(cfn.List) && !list.Is(cfn.Unknown):
		return nil, diag.Errorf(pos, usage)
	case list.Is(cfn.Unknown):
		return list.Item(index, cfn.NewCall(intrinsic.Select, arguments, pos)), nil
	case index < 0 || index >= len(list.Items):
		return nil, diag.Errorf(pos, "Fn::Select asks for item %d of a list of %d", index, len(list.Items))
	case list.Items[index] == noValue:
		return nil, nil
	default:
		return withAbsences("", list.Items[index]), nil
	}
}

// withAbsences undoes widening so far that what may be absent is a choice again.
func withAbsences(_ string, node *cfn.Node) *cfn.Node {
	if !node.IsChoice() && mayBeAbsent(node) {
		return orAbsent(node)
	}
	return node.Rebuild(withAbsences)
}

// orAbsent returns the choice between an unknown and no value at all.
func orAbsent(unknown *cfn.Node) *cfn.Node {
	present := *unknown
	present.Symbolic = new(*unknown.Symbolic)
	present.Symbolic.MayBeAbsent = false
	choice := cfn.Symbolic{Options: []*cfn.Node{&present, nil}, Written: unknown.Symbolic.Written}
	choice.Chooser = cfn.Derive("is absent", unknown)
	return newChoice(choice, unknown.Pos)
}

// noValue stands for AWS::NoValue in the list of an Fn::Select, where the other items must keep their indexes.
var noValue = &cfn.Node{Kind: cfn.Null}

// selectArguments is like value, but keeps a noValue for each absent item of a list that is written out.
func (r *resolver) selectArguments(written *cfn.Node) (*cfn.Node, error) {
	return rebuild(written, func(_ string, argument *cfn.Node) (*cfn.Node, error) {
		if !argument.Is(cfn.List) {
			return r.value(argument)
		}
		return rebuild(argument, func(_ string, item *cfn.Node) (*cfn.Node, error) {
			value, err := r.value(item)
			return orNoValue(value), err
		})
	})
}

// orNoValue puts noValue where an item is absent, or where an option of it is.
func orNoValue(item *cfn.Node) *cfn.Node {
	if item == nil {
		return noValue
	}
	if !item.IsChoice() {
		return item
	}
	item = item.EachOption(orNoValue)
	for i, option := range item.Symbolic.Options {
		if option == nil {
			item.Symbolic.Options[i] = noValue
		}
	}
	return item
}

func length(list *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	if !list.Is(cfn.List) {
		return nil, diag.Errorf(pos, "Fn::Length takes a list")
	}
	if slices.ContainsFunc(list.Items, mayBeAbsent) {
		return derivedText(intrinsic.Length, list, pos), nil
	}
	return cfn.ParseNumber(strconv.Itoa(len(list.Items)), pos), nil
}

func (r *resolver) availabilityZones(region *cfn.Node, pos cfn.Pos) (*cfn.Node, error) {
	start := region.TextParts()
	if region.Is(cfn.Null) || region.Is(cfn.String) && region.Text == "" {
		start = r.pseudoParts("AWS::Region")
	}
	symbol := &cfn.Symbol{
		Key:    "zones of " + (&cfn.Symbolic{Parts: start}).Key(),
		Name:   "the account's Availability Zones",
		Class:  cfn.Label,
		Supply: hint.Text("write the zones out, or take them as a parameter"),
	}
	symbol.Set = symbol.Key
	parts := append(slices.Clone(start), cfn.Part{Symbol: symbol})
	return unknownList(parts, cfn.NewCall(intrinsic.GetAZs, region, pos)), nil
}
