package access

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
)

// Access is one way in which a Party can do something. Its texts show each unknown value as <its name>.
type Access struct {
	Party
	// Chain lists the roles that the Party assumes, in order. The last of them makes the Example.
	Chain   []string
	Example iam.Request
	// Statements allow the Example or, with a Chain, its first step and then the Example.
	Statements []Source
	// DependsOn is empty where the access is certain.
	DependsOn []*cfn.Symbol

	// key is equal for the same access in two views.
	key      string
	unknowns unknowns
}

// Source is where a statement stands. That of a managed policy stands where the policy is attached.
type Source struct {
	Resource string
	Pos      cfn.Pos
	Managed  string
}

// Target is what a question is about. The zero value is any resource.
type Target struct {
	location
	// shown explains the stand-ins in its ARNs to another Stack.
	shown map[string]*standIn
}

// TargetARN returns the Target for an ARN, which may have wildcards. A bucket's covers its objects, and so on.
func TargetARN(arn string) Target {
	arn = inMainPartition(arn)
	if arn == "*" {
		return Target{}
	}
	arns := withParts(arn)
	if strings.HasPrefix(arn, "arn:aws:s3:::") && strings.Contains(arn, "/") {
		arns = arns[:1] // an object
	}
	return Target{location: location{arns: arns}}
}

// Target returns that for one of the Stack's resources. Another Stack may be asked about it too.
func (s *Stack) Target(id string) Target {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	t := Target{location: s.locate(id), shown: map[string]*standIn{}}
	for _, digits := range s.names.standInsOf(strings.Join(slices.Concat(t.arns, t.aliases), " ")) {
		t.shown[digits] = s.names.shown[digits]
	}
	return t
}

// Who returns the ways in which anyone can do an action, which may have wildcards, on a target.
func (s *Stack) Who(action string, on Target) []Access {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for digits, each := range on.shown {
		if s.names.shown[digits] == nil {
			s.names.shown[digits] = &standIn{symbol: each.symbol, wholes: maps.Clone(each.wholes)}
		}
	}
	ask := func(isWidest bool) []Access {
		v := s.sharedView(reading{isWidest: isWidest})
		parties := v.parties()
		return v.withChains(v.newInquiry(action, on.location, s.protected().all).answer(parties), parties)
	}
	all := ask(false)
	isListed := map[string]bool{}
	for _, certain := range all {
		isListed[certain.key] = true
	}
	for _, possible := range ask(true) {
		if !isListed[possible.key] {
			possible.DependsOn = unknownOf([]Grant{{own: possible.unknowns}}).Symbols()
			all = append(all, possible)
		}
	}
	return all
}

func (v *view) access(party Party, p *proof, also ...*statement) Access {
	a := Access{Party: party, Example: v.shown(p.request), unknowns: p.own}
	a.unknowns.add(p.others)
	a.key = fmt.Sprint(party) + p.by.origin()
	for _, s := range append([]*statement{p.by}, also...) {
		a.Statements = append(a.Statements, v.sourceOf(s))
	}
	return a
}

func (v *view) sourceOf(s *statement) Source {
	return Source{Resource: s.resource, Pos: v.positionOf(s.resource, s.path), Managed: s.managed}
}
