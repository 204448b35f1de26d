package access

import (
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam/managed"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

const administratorAccess = "arn:aws:iam::aws:policy/AdministratorAccess"

func mayBeAWSPolicy(arn *cfn.Node) bool {
	return arn.Is(cfn.Unknown) && symbolic.MayMatch(arn, `:iam::aws:policy/(.*/)?AdministratorAccess$`) &&
		slices.ContainsFunc(arn.Symbols(), func(symbol *cfn.Symbol) bool { return symbol.Class == cfn.AnyText })
}

func awsPolicyName(arn string) string {
	name, isAWS := strings.CutPrefix(arn, "arn:aws:iam::aws:policy/")
	if !isAWS {
		return ""
	}
	return name
}

// attachAWS adds the statements of one of AWS's policies, which then stand at the place of its ARN.
func (v *view) attachAWS(to *policy, arn string, at place, symbols []*cfn.Symbol) {
	for _, s := range v.awsPolicy(arn).statements() {
		attached := *s
		attached.place = at
		attached.managed = arn[strings.LastIndex(arn, "/")+1:]
		attached.unknowns = unknowns{at.guards, symbols}
		attached.written ^= hashAt(nil, at)
		v.addTo(to, &attached, at.isOptional())
	}
}

// awsPolicy returns one of AWS's managed policies, or nil.
func (s *Stack) awsPolicy(arn string) *policy {
	name := awsPolicyName(arn)
	if _, isRead := s.managed[name]; !isRead && name != "" {
		s.managed[name] = readManaged(name).withOwnMemos()
	}
	return s.managed[name]
}

// managedPolicies holds those that the process has read, by their names in lower case.
var managedPolicies sync.Map

func readManaged(name string) *policy {
	name = strings.ToLower(name[strings.LastIndex(name, "/")+1:])
	if read, isRead := managedPolicies.Load(name); isRead {
		return read.(*policy)
	}
	document := managed.Lookup(name)
	if document == nil {
		return nil
	}
	read := &policy{}
	alone := NewStack(Template{}, nil).newView(reading{compares: true}, nil)
	reader{view: alone, policy: read}.document(cfn.NewString(string(document), cfn.Pos{}), place{})
	managedPolicies.Store(name, read)
	return read
}

// withOwnMemos returns a copy that one Stack may add to. It may be called on nil.
func (p *policy) withOwnMemos() *policy {
	if p == nil {
		return nil
	}
	own := &policy{}
	for _, s := range p.statements() {
		copied := *s
		copied.memo = new(*s.memo)
		own.add(&copied)
	}
	return own
}
