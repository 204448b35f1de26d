package stack

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
)

// partitions maps the start of a Region's name to its partition and domain.
var partitions = []struct{ region, name, domain string }{
	{"cn-", "aws-cn", "amazonaws.com.cn"},
	{"us-gov-", "aws-us-gov", "amazonaws.com"},
	{"us-iso-", "aws-iso", "c2s.ic.gov"},
	{"us-isob-", "aws-iso-b", "sc2s.sgov.gov"},
	{"us-isof-", "aws-iso-f", "csp.hci.ic.gov"},
	{"eu-isoe-", "aws-iso-e", "cloud.adc-e.uk"},
	{"eusc-", "aws-eusc", "amazonaws.eu"},
	{"", "aws", "amazonaws.com"},
}

// Pseudo returns the value of a pseudo parameter that is text, such as AWS::Region.
func (in *Inputs) Pseudo(name string) *cfn.Node {
	return cfn.NewText(in.pseudoResolver().pseudoParts(name), nil, cfn.Pos{})
}

// Identity returns the Name, Account and Region of the root stack.
func (in *Inputs) Identity() *cfn.Node { return in.pseudoResolver().identity() }

// pseudoResolver has no template, and can give only pseudo parameters.
func (in *Inputs) pseudoResolver() *resolver {
	return &resolver{inputs: *in, pseudo: map[string][]cfn.Part{}}
}

func (r *resolver) identity() *cfn.Node {
	field := func(key, pseudo string) cfn.Field {
		return cfn.Field{Key: key, Value: cfn.NewText(r.pseudoParts(pseudo), nil, cfn.Pos{})}
	}
	return cfn.NewMap(cfn.Pos{},
		field("Name", "AWS::StackName"),
		field("Account", "AWS::AccountId"),
		field("Region", "AWS::Region"),
	)
}

// pseudoParts returns the parts of a pseudo parameter that is text, and nil for any other name.
func (r *resolver) pseudoParts(name string) []cfn.Part {
	parts := r.pseudo[name]
	if parts == nil && strings.HasPrefix(name, "AWS::") {
		parts = slices.Clip(r.newPseudoParts(name))
		r.pseudo[name] = parts
	}
	return parts
}

func (r *resolver) newPseudoParts(name string) []cfn.Part {
	in := &r.inputs
	given := func(text string, input hint.Input, class cfn.Class) []cfn.Part {
		if text != "" {
			return []cfn.Part{{Text: text}}
		}
		symbol := &cfn.Symbol{Key: name, Name: name, Supply: hint.Give("pass %s", input), Class: class}
		if r.elsewhere {
			symbol = &cfn.Symbol{Key: "instance's " + name, Name: name + " of each stack instance", Class: class}
		}
		return []cfn.Part{{Symbol: symbol}}
	}
	var partition, domain string
	for _, candidate := range partitions {
		if partition == "" && in.Region != "" && strings.HasPrefix(in.Region, candidate.region) {
			partition, domain = candidate.name, candidate.domain
		}
	}
	switch name {
	case "AWS::Region":
		return given(in.Region, hint.Region, cfn.Label)
	case "AWS::AccountId":
		return given(in.Account, hint.Account, cfn.Digits)
	case "AWS::StackName":
		if r.stackName != nil {
			return r.stackName
		}
		return given(in.StackName, hint.StackName, cfn.Label)
	case "AWS::URLSuffix":
		return given(domain, hint.Region, cfn.Label)
	case "AWS::Partition":
		return cfn.AppendParts([]cfn.Part{{Text: "aws"}}, afterAWS(partition, given("", hint.Region, cfn.Suffix))...)
	case "AWS::StackId":
		if in.StackID != "" {
			return []cfn.Part{{Text: in.StackID}}
		}
		const start = "arn:${AWS::Partition}:cloudformation:${AWS::Region}:${AWS::AccountId}:stack/${AWS::StackName}/"
		return r.withPseudoParameters(start, &cfn.Symbol{Key: r.key(name), Name: name, Class: cfn.Label})
	default:
		return nil
	}
}

// withPseudoParameters fills the pseudo parameters into text, and ends it with a symbol.
func (r *resolver) withPseudoParameters(text string, last *cfn.Symbol) []cfn.Part {
	var parts []cfn.Part
	for token := range intrinsic.SubTokens(text) {
		if token.IsVariable {
			parts = cfn.AppendParts(parts, r.pseudoParts(token.Text)...)
		} else {
			parts = cfn.AppendParts(parts, cfn.Part{Text: token.Text})
		}
	}
	return append(parts, cfn.Part{Symbol: last})
}

// afterAWS returns what follows "aws" in a partition's name, or unknown if there is no name.
func afterAWS(partition string, unknown []cfn.Part) []cfn.Part {
	if partition == "" {
		return unknown
	}
	return []cfn.Part{{Text: strings.TrimPrefix(partition, "aws")}}
}
