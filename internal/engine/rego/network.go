package rego

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/network"
)

// networkQuestion is a built-in that asks what the internet can reach.
type networkQuestion struct {
	arity int
	// readsTemplate is set if the first argument is a logical ID, from which it follows references by itself.
	readsTemplate bool
	result        types.Type
	ask           func(c invocation) (*ast.Term, error)
}

type spans = []network.Span

const (
	together = "cfngate.net.together"
	forwards = "cfngate.net.forwards"
)

var networkQuestions = map[string]networkQuestion{
	"cfngate.net.is_internet": {1, false, types.B, func(c invocation) (*ast.Term, error) {
		return ast.InternedTerm(network.IsInternet(c.pc, c.asNode(c.arguments[0]))), nil
	}},
	together: {1, false, listOfObjects, func(c invocation) (*ast.Term, error) {
		return findingTerms(network.Together(c.pc, c.asRanges(c.arguments[0]))), nil
	}},
	"cfngate.net.openings": ofResource(3, func(c invocation, id string, ports spans) ([]network.Finding, error) {
		protocol, isKnown := network.Protocols[c.readable(c.arguments[1]).Text]
		if !isKnown {
			return nil, errors.New(`the protocol must be "tcp" or "udp"`)
		}
		return c.network().Openings(c.pc, id, protocol, ports), nil
	}),
	forwards: ofResource(2, func(c invocation, id string, ports spans) ([]network.Finding, error) {
		return c.network().Forwards(c.pc, id, ports), nil
	}),
	"cfngate.net.public_routes": ofResource(1, func(c invocation, id string, _ spans) ([]network.Finding, error) {
		return c.network().PublicRoutes(c.pc, id), nil
	}),
}

// ofResource makes a question whose arguments start with a logical ID and, if there are more, end with ports.
func ofResource(arity int, ask func(invocation, string, spans) ([]network.Finding, error)) networkQuestion {
	return networkQuestion{arity, true, listOfObjects, func(c invocation) (*ast.Term, error) {
		c.giveUp(c.arguments...)
		id := c.readable(c.arguments[0]).Text
		if !c.network().Has(id) {
			return nil, fmt.Errorf("no resource has the logical ID %q", id)
		}
		var ports spans
		var err error
		if arity > 1 {
			if ports, err = readSpans(c.readable(c.arguments[arity-1])); err != nil {
				return nil, err
			}
		}
		findings, err := ask(c, id, ports)
		return findingTerms(findings), err
	}}
}

func readSpans(ports *cfn.Node) (spans, error) {
	errPorts := errors.New("the ports must be a list of numbers and [from, to] pairs")
	if !ports.Is(cfn.List) {
		return nil, errPorts
	}
	all := make(spans, len(ports.Items))
	for i, item := range ports.Items {
		ends := []*cfn.Node{item, item}
		if len(item.Items) == 2 {
			ends = item.Items
		}
		from, errFrom := strconv.Atoi(ends[0].Text)
		to, errTo := strconv.Atoi(ends[1].Text)
		if errFrom != nil || errTo != nil || from > to {
			return nil, errPorts
		}
		all[i] = network.Span{From: from, To: to}
	}
	return all, nil
}

// asRanges converts a collection back, with an unknown list for each member that stands for any number of them.
func (t *tracker) asRanges(term *ast.Term) *cfn.Node {
	ranges := cfn.NewList(cfn.Pos{})
	for _, member := range members(term.Value) {
		node := t.asNode(member)
		if t.isSegment(member) && node.Is(cfn.Unknown) {
			node = cfn.NewUnknown(cfn.Symbolic{Parts: node.Symbolic.Parts, Type: cfn.List}, node.Pos)
		}
		ranges.Items = append(ranges.Items, node)
	}
	return ranges
}

// ruleKeys are the properties of an inbound rule that say what it admits. A baseline tells findings apart by the
// properties that their rule names.
var ruleKeys = []string{"IpProtocol", "FromPort", "ToPort", "LoadBalancerPort"}

// noteNetwork takes in a call that may be to a networkQuestion.
func (a *analysis) noteNetwork(name string, subject *ast.Term, f *frame) {
	if networkQuestions[name].readsTemplate {
		a.reads.Network = true
		a.reads.Forwards = a.reads.Forwards || name == forwards
		a.reads.Keys.List = append(a.reads.Keys.List, ruleKeys...)
		a.precondition.hasEnded = true
		f.needsStack = f.needsStack || isText(subject)
	}
}

func findingTerms(findings []network.Finding) *ast.Term {
	terms := make([]*ast.Term, len(findings))
	for i, finding := range findings {
		path := finding.Path
		if finding.Resource != "" {
			path = append(cfn.PathOf("Resources", finding.Resource), path...)
		}
		ports := make([]*ast.Term, len(finding.Ports))
		for j, port := range finding.Ports {
			ports[j] = ast.InternedTerm(port)
		}
		terms[i] = ast.ObjectTerm(
			ast.Item(ast.StringTerm("path"), pathTerm(path)),
			ast.Item(ast.StringTerm("text"), ast.StringTerm(finding.Text)),
			ast.Item(ast.StringTerm("ports"), ast.ArrayTerm(ports...)),
			ast.Item(ast.StringTerm("web_guess"), ast.InternedTerm(finding.IsWebGuess)),
		)
	}
	return ast.ArrayTerm(terms...)
}
