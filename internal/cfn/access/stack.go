package access

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// Template is a resolved stack.
type Template struct {
	// Resources maps logical IDs to resources.
	Resources *cfn.Node
	// Identity holds the stack's Name, Account and Region.
	Identity *cfn.Node
	// IDPrefix starts the Resource of each Symbol that stands for a resource of this stack.
	IDPrefix string
	// Nested holds the Identity of each nested stack whose resources are among Resources, as Path/To/LogicalID.
	Nested map[string]*cfn.Node
	// Changed is set where Resources holds only those that an update changes. It has them as they were.
	Changed *cfn.Node
}

// Stack answers questions about one Template. It is safe for concurrent use.
//
// Each question takes a PathCondition, and branches on it where the answer depends on an unknown value.
type Stack struct {
	resources map[string]*cfn.Node
	names     *names
	template  Template
	// previous is the same stack before an update, or nil.
	previous *Stack

	// mutex guards the views, and all that they remember. previous shares it, since views reach into that.
	mutex *sync.Mutex
	// views are those in which no choice is decided.
	views map[reading]*view
	// recent are the last few views of all resources in which some choice is decided, the latest first.
	recent []*view
	// The rest is what every view would work out alike.
	byName     map[physicalName]string
	statements map[statementKey]readStatement
	managed    map[string]*policy
	answers    map[string]answer
	roster     *roster
	subjects   *subjects
	spellings  map[string][]string
	denied     map[string][]denial
}

// NewStack indexes a Template. previous holds the resources before an update, and is nil for a creation.
func NewStack(template Template, previous *cfn.Node) *Stack {
	s := &Stack{
		resources: template.Resources.ByKey(), template: template, views: map[reading]*view{}, mutex: &sync.Mutex{},
		statements: map[statementKey]readStatement{}, managed: map[string]*policy{}, answers: map[string]answer{},
	}
	s.names = newNames(s)
	if previous != nil {
		template.Resources = previous
		s.previous = NewStack(template, nil)
		s.previous.names.shown = s.names.shown
		s.previous.mutex = s.mutex
	}
	return s
}

// Has reports whether the stack has a resource with this logical ID.
func (s *Stack) Has(id string) bool { return s.resources[id] != nil }

// resource returns one as it is if it exists at all.
func (s *Stack) resource(id string) *cfn.Node {
	resource := s.resources[id]
	for resource.IsChoice() {
		options := resource.Symbolic.Options
		at := slices.IndexFunc(options, func(option *cfn.Node) bool { return option != nil })
		if at < 0 {
			return nil
		}
		resource = options[at]
	}
	return resource
}

func (s *Stack) typeOf(id string) string { return s.resource(id).Get("Type").Scalar() }

func (s *Stack) property(id, name string) *cfn.Node {
	return s.resource(id).Get("Properties").Get(name)
}

// question returns what a view grants. Each Grant says which unknowns it rests on.
type question func(*view) []Grant

// decide answers a question about a resource under a path condition. name tells it from every other question.
func (s *Stack) decide(pc *symbolic.PathCondition, id, name string, how reading, ask question) []Grant {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	widest := s.sharedView(reading{isWidest: true, compares: how.compares})
	possible := ask(widest)
	if len(possible) == 0 {
		return nil
	}
	decisions := decisions{pc: pc, taken: map[string]int{}}
	shared := widest
	isOpen := slices.ContainsFunc(possible, Grant.isUncertain) || hasChoice(s.resource(id))
	if isOpen && !pc.IsTrivial() {
		widest = shared.with(decisions, id, how.chains)
		possible = ask(widest)
	}
	for slices.ContainsFunc(possible, Grant.isUncertain) {
		certain := ask(widest.opposite())
		uncertain := without(possible, certain)
		if len(uncertain) == 0 {
			return possible
		}
		// With a certain grant in hand, the others are one branch and not one for each choice.
		var choice *cfn.Node
		for _, grant := range uncertain {
			choice = cmp.Or(choice, grant.nextChoice())
		}
		if choice == nil || len(certain) > 0 {
			if pc.Guess(unknownOf(uncertain), id+" "+name) {
				return append(certain, uncertain...)
			}
			return certain
		}
		choice.Option(decisions.decide)
		widest = shared.with(decisions, id, how.chains)
		possible = ask(widest)
	}
	return possible
}

func hasChoice(node *cfn.Node) (has bool) {
	node.Walk(func(inner *cfn.Node) bool {
		has = has || inner.IsChoice()
		return !has
	})
	return has
}

// without returns the uncertain grants that are not at the place of a certain one.
func without(possible, certain []Grant) []Grant {
	isCertain := map[string]bool{}
	for _, grant := range certain {
		isCertain[grant.key()] = true
	}
	return slices.DeleteFunc(slices.Clone(possible), func(grant Grant) bool { return isCertain[grant.key()] })
}
