package access

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
)

// Grant is some access that a statement gives, with its proof. Its texts show each unknown value as <its name>.
type Grant struct {
	// Resource is the logical ID of what holds the statement, and Path leads from there to the part at fault.
	Resource string
	Path     cfn.Path
	// Pos is where Path leads.
	Pos cfn.Pos
	// Message says in a few words what is wrong, and Proof gives the request or the chain of them that shows it.
	Message, Proof string
	// Principal is who gets the access, if a resource's policy gives it.
	Principal string
	// Managed names the policy of AWS's that holds the statement, if one does. Path then leads to its ARN.
	Managed string
	// Actions are those that the question was about, and that are allowed.
	Actions []string
	// Example is the first request of the Proof.
	Example iam.Request

	// own are the unknowns of the statement, and others those of the rest of the policy.
	own, others unknowns
	// statement is where the statement stands, whatever Path points at.
	statement string
	// gain is set by NewAccess.
	gain *Gain
}

func (g Grant) isUncertain() bool { return !g.own.isEmpty() || !g.others.isEmpty() }

// key is equal for the same grant in two views.
func (g Grant) key() string { return g.statement + "\x00" + g.Principal }

// nextChoice returns one whose decision would help to settle the grant, or nil.
func (g Grant) nextChoice() *cfn.Node {
	if len(g.own.choices) > 0 || len(g.own.symbols) > 0 {
		return cmp.Or(g.own.choices...)
	}
	return cmp.Or(g.others.choices...)
}

// unknownOf returns a value that has the symbols on which some grants rest.
func unknownOf(grants []Grant) *cfn.Node {
	var symbols []*cfn.Symbol
	for _, grant := range grants {
		all := grant.own
		if all.isEmpty() {
			all = grant.others
		}
		symbols = cfn.AddSymbols(symbols, all.symbols...)
		for _, choice := range all.choices {
			symbols = cfn.AddSymbols(symbols, choice.Symbolic.Chooser)
			symbols = cfn.AddSymbols(symbols, choice.Symbolic.When.Symbols()...)
		}
	}
	if symbols == nil {
		symbols = []*cfn.Symbol{tooComplex}
	}
	return valueOf(symbols...)
}

// tooComplex stands for the answer to a question that package iam could not decide.
var tooComplex = &cfn.Symbol{
	Key:    "undecided policy",
	Name:   "how AWS weighs a policy that is too intricate to decide",
	Supply: hint.Text("use fewer wildcards and policy variables in one statement"),
	Hidden: true,
}

// proof is a request that a statement allows.
type proof struct {
	by      *statement
	request iam.Request
	// own and others are as in Grant.
	own, others unknowns
	// actions are set by the questions that list some.
	actions []string
}

// prove looks for a request that all of allowed allow, and not all of except. by is the statement that is on trial,
// and limits are the unknowns of the others.
func (v *view) prove(by *statement, limits unknowns, allowed, except iam.Permissions) *proof {
	return v.proofOf(by, limits, v.ask(allowed, except))
}

// answer is what package iam has said, with the example for a yes.
type answer struct {
	iam.Answer
	request *iam.Request
	// asked keeps alive the statements by whose addresses the answer is remembered.
	asked iam.Permissions
}

// ask looks for a request that all of allowed allow, and not all of except.
func (s *Stack) ask(allowed, except iam.Permissions) answer {
	said, request := iam.GrantsMore(except, allowed)
	if request != nil {
		s.bringHome(request, allowed, except)
	}
	return answer{Answer: said, request: request}
}

// bringHome moves the resource of an example to the stack's Region and account, if they are known and do as well.
func (s *Stack) bringHome(r *iam.Request, allowed, except iam.Permissions) {
	for i, own := range []string{s.names.region, s.names.account} {
		segments := strings.SplitN(r.Resource, ":", arnColons+1)
		at := []int{regionSegment, accountSegment}[i]
		if len(segments) <= arnColons || slices.Contains([]string{"", "aws", own}, segments[at]) ||
			s.names.shown[own] != nil || s.names.shown[segments[at]] != nil {
			continue
		}
		moved := *r
		segments[at] = own
		moved.Resource = strings.Join(segments, ":")
		isAllowed, _ := allowed.Decide(&moved)
		if isExcepted, _ := except.Decide(&moved); isAllowed && !isExcepted {
			*r = moved
		}
	}
}

func (v *view) proofOf(by *statement, limits unknowns, said answer) *proof {
	found := &proof{by: by, own: by.unknowns, others: limits}
	switch {
	case said.Answer == iam.Yes:
		found.request = *said.request
		found.own.choices = by.choicesFor(said.request)
	case said.Answer == iam.Unknown && v.isWidest:
		found.own.add(unknowns{symbols: []*cfn.Symbol{tooComplex}})
	default:
		return nil
	}
	return found
}

// grant words a proof. path leads to the part of its statement that is at fault.
func (v *view) grant(p *proof, path cfn.Path, message string) Grant {
	if p.by.managed != "" || path == nil {
		path = p.by.path
	}
	return Grant{
		Resource: p.by.resource, Path: path, Message: message, Proof: v.describe(p), Example: v.shown(p.request),
		Managed: p.by.managed, own: p.own, others: p.others,
		statement: p.by.origin(), Pos: v.positionOf(p.by.resource, path),
	}
}

// positionOf returns that of the last value on a path which has one.
func (v *view) positionOf(id string, path cfn.Path) (pos cfn.Pos) {
	node := v.resource(id)
	for _, step := range path {
		if node = node.Child(step).Pick(v.picks.decided); node != nil && node.Pos.Line > 0 {
			pos = node.Pos
		}
	}
	return pos
}

// shown returns a request as a reader is to see it.
func (v *view) shown(r iam.Request) iam.Request {
	shown := iam.Request{Action: v.names.display(r.Action), Resource: v.names.display(r.Resource)}
	if r.Principal != nil {
		shown.Principal = &iam.Principal{Kind: r.Principal.Kind, Name: v.names.display(r.Principal.Name)}
	}
	for key, values := range r.Context {
		if slices.Equal(values, []string{anyName}) {
			continue
		}
		if shown.Context == nil {
			shown.Context = map[string][]string{}
		}
		for _, value := range values {
			shown.Context[key] = append(shown.Context[key], v.names.display(value))
		}
	}
	return shown
}

// describe writes a request on one line.
func (v *view) describe(p *proof) string {
	if p.request.Action == "" {
		return ""
	}
	r := v.shown(p.request)
	text := iam.Request{Action: r.Action, Resource: r.Resource, Context: r.Context}.String()
	if r.Principal != nil && p.by.principals.entries != nil {
		text = cmp.Or(r.Principal.Name, "an anonymous caller") + " may call " + text
	}
	if p.by.managed != "" {
		text += ", by " + p.by.managed
	}
	return text
}

// distinct keeps the first grant of each statement and principal, preferring a certain one.
func distinct(grants []Grant) []Grant {
	at := map[string]int{}
	var kept []Grant
	for _, grant := range grants {
		switch i, isSeen := at[grant.key()]; {
		case !isSeen:
			at[grant.key()] = len(kept)
			kept = append(kept, grant)
		case kept[i].isUncertain() && !grant.isUncertain():
			kept[i] = grant
		}
	}
	return kept
}
