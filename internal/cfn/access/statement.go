package access

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/iam/glob"
)

// statement is one of a policy, or of a question, with no unknown left in it.
type statement struct {
	place
	isDeny                         bool
	principals, actions, resources element
	conditions                     []condition
	hasVariables                   bool
	// managed names the policy of AWS's that it comes from, in which case its place is that of the attachment.
	managed  string
	unknowns unknowns
	// written is equal for statements that are written alike.
	written uint64

	memo *memo
}

// memo holds what is costly to work out from a statement's text.
type memo struct {
	parsed *iam.Statement
	// names holds, by action, whether a long statement is about it.
	names   *sync.Map
	asHeld  *statement
	matches []glob.Pattern
}

// element is the list of an Action, a Resource or a Principal, or of its negation. With no entries it is absent.
type element struct {
	entries []entry
	negated bool
	path    cfn.Path
}

// entry is one text in a list.
type entry struct {
	text string
	// kind is that of a principal.
	kind string
	path cfn.Path
	// value is the text with its symbols.
	value *cfn.Node
	// guards are the undecided choices without which it is not in the list.
	guards []*cfn.Node
}

type condition struct {
	operator, key string
	values        []entry
}

func (c condition) isNegated() bool { return strings.Contains(c.operator, "Not") }

func (c condition) lowerKey() string { return strings.ToLower(c.key) }

func entriesOf(texts ...string) []entry {
	entries := make([]entry, len(texts))
	for i, text := range texts {
		entries[i].text = text
	}
	return entries
}

func textsOf(entries []entry) []string {
	texts := make([]string, len(entries))
	for i, each := range entries {
		texts[i] = each.text
	}
	return texts
}

var everything = []string{"*"}

// allow returns a statement for a question.
func allow(actions, resources []string, conditions ...condition) *statement {
	return &statement{
		actions:    element{entries: entriesOf(actions...)},
		resources:  element{entries: entriesOf(resources...)},
		conditions: conditions,
	}
}

// allowWhen returns a statement for a question, which allows whatever meets the conditions.
func allowWhen(conditions ...condition) *statement {
	return allow(everything, everything, conditions...)
}

// allowTo returns a statement for a question, which allows anything to some principals of one kind.
func allowTo(kind string, names ...string) *statement {
	s := allowWhen()
	for _, name := range names {
		s.principals.entries = append(s.principals.entries, entry{kind: kind, text: name})
	}
	return s
}

func when(operator, key string, values ...string) condition {
	return condition{operator, key, entriesOf(values...)}
}

func policyOf(statements ...*statement) *iam.Policy {
	policy := &iam.Policy{Statements: make([]*iam.Statement, len(statements))}
	for i, s := range statements {
		policy.Statements[i] = s.parsed()
	}
	return policy
}

func (s *statement) remembered() *memo {
	if s.memo == nil {
		s.memo = &memo{names: &sync.Map{}}
	}
	return s.memo
}

// parsed must only be called on a statement that parse accepts.
func (s *statement) parsed() *iam.Statement {
	if err := s.parse(); err != nil {
		panic(err)
	}
	return s.memo.parsed
}

func (s *statement) parse() error {
	if s.remembered().parsed != nil {
		return nil
	}
	document := cfn.NewCall("Statement", s.node(), cfn.Pos{})
	if s.hasVariables {
		document = document.With("Version", cfn.NewString(currentVersion, cfn.Pos{}))
	}
	policy, err := iam.Parse(document)
	if err == nil {
		s.memo.parsed = policy.Statements[0]
	}
	return err
}

const currentVersion = "2012-10-17"

func (s *statement) node() *cfn.Node {
	node := cfn.NewMap(cfn.Pos{})
	add := func(to *cfn.Node, key string, value *cfn.Node) {
		to.Fields = append(to.Fields, cfn.Field{Key: key, Value: value})
	}
	list := func(entries []entry) *cfn.Node {
		items := make([]*cfn.Node, len(entries))
		for i, each := range entries {
			items[i] = cfn.NewString(each.text, cfn.Pos{})
		}
		return cfn.NewList(cfn.Pos{}, items...)
	}
	effect := "Allow"
	if s.isDeny {
		effect = "Deny"
	}
	add(node, "Effect", cfn.NewString(effect, cfn.Pos{}))
	add(node, s.actions.key("Action"), list(s.actions.entries))
	add(node, s.resources.key("Resource"), list(s.resources.entries))
	if s.principals.entries != nil {
		byKind := cfn.NewMap(cfn.Pos{})
		for i, principal := range s.principals.entries {
			add(byKind, principal.kind, list(s.principals.entries[i:i+1]))
		}
		add(node, s.principals.key("Principal"), byKind)
	}
	if s.conditions != nil {
		block := cfn.NewMap(cfn.Pos{})
		for _, c := range s.conditions {
			add(block, c.operator, cfn.NewCall(c.key, list(c.values), cfn.Pos{}))
		}
		add(node, "Condition", block)
	}
	return node
}

func (e element) key(name string) string {
	if e.negated {
		return "Not" + name
	}
	return name
}

// names reports whether the statement is about an action.
func (s *statement) names(action string) bool {
	if len(s.actions.entries) <= fewActions {
		return s.parsed().Names(action)
	}
	known := s.remembered().names
	isNamed, isKnown := known.Load(action)
	if !isKnown {
		isNamed = s.parsed().Names(action)
		known.Store(action, isNamed)
	}
	return isNamed.(bool)
}

// fewActions are matched sooner than they are looked up.
const fewActions = 8

// resourceFor returns the path of the entry by which the statement covers a resource, and false if it does not.
// It takes policy variables for plain text.
func (s *statement) resourceFor(arn string) (cfn.Path, bool) {
	known := s.remembered()
	if known.matches == nil {
		for _, each := range s.resources.entries {
			known.matches = append(known.matches, asARN(each.text))
		}
	}
	at := slices.IndexFunc(known.matches, func(pattern glob.Pattern) bool { return pattern.Match(arn) })
	if at < 0 || s.resources.negated {
		return s.resources.path, (at < 0) == s.resources.negated
	}
	return s.resources.entries[at].path, true
}

// actionFor returns the path of the entry by which the statement names an action.
func (s *statement) actionFor(action string) cfn.Path {
	for _, each := range s.actions.entries {
		if !s.actions.negated && each.isAction(action) {
			return each.path
		}
	}
	return s.actions.path
}

func (e entry) isAction(action string) bool { return glob.MatchLower(strings.ToLower(e.text), action) }

// choicesFor returns the undecided choices of the statement, without those that only add to its lists some entries
// which a request has no need of.
func (s *statement) choicesFor(r *iam.Request) []*cfn.Node {
	choices := s.unknowns.choices
	narrow := func(e element, matches func(entry) bool) {
		if e.negated || !slices.ContainsFunc(e.entries, func(each entry) bool { return each.guards != nil }) {
			return
		}
		var needed *entry
		for i, each := range e.entries {
			if matches(each) && (needed == nil || len(each.guards) < len(needed.guards)) {
				needed = &e.entries[i]
			}
		}
		if needed == nil {
			return
		}
		isSpare := map[*cfn.Node]bool{}
		for _, each := range e.entries {
			for _, guard := range each.guards {
				isSpare[guard] = !slices.Contains(needed.guards, guard)
			}
		}
		choices = slices.DeleteFunc(slices.Clone(choices), func(choice *cfn.Node) bool { return isSpare[choice] })
	}
	if len(choices) > 0 {
		narrow(s.actions, func(e entry) bool { return e.isAction(r.Action) })
		narrow(s.resources, func(e entry) bool { return asARN(e.text).Match(r.Resource) })
		narrow(s.principals, func(e entry) bool {
			return isEveryone(e) || r.Principal != nil && e.text == r.Principal.Name
		})
	}
	return choices
}

// origin is equal for the same statement in two views.
func (s *statement) origin() string { return fmt.Sprint(s.resource, s.path, s.options, s.managed) }

// edited returns a copy to be changed.
func (s *statement) edited() *statement {
	edited := *s
	edited.memo = nil
	return &edited
}

// asDeny returns a copy that denies what the statement is about.
func (s *statement) asDeny() *statement {
	deny := s.edited()
	deny.isDeny = true
	return deny
}

// rewritten returns a copy with each resource and each value of a condition replaced.
func (s *statement) rewritten(rewrite func(string) string) *statement {
	each := func(entries []entry) []entry {
		entries = slices.Clone(entries)
		for i := range entries {
			entries[i].text = rewrite(entries[i].text)
		}
		return entries
	}
	edited := s.edited()
	edited.resources.entries = each(s.resources.entries)
	edited.conditions = slices.Clone(s.conditions)
	for i := range edited.conditions {
		edited.conditions[i].values = each(edited.conditions[i].values)
	}
	return edited
}

// policy holds the statements of one or more documents.
type policy struct {
	allows, denies []*statement
	// limits are the unknowns on which it depends what is denied.
	limits unknowns
}

func (p *policy) statements() []*statement { return slices.Concat(p.allows, p.denies) }

func (p *policy) add(s *statement) {
	if s.isDeny {
		p.denies = append(p.denies, s)
	} else {
		p.allows = append(p.allows, s)
	}
}

func (p *policy) include(other *policy) {
	p.allows, p.denies = append(p.allows, other.allows...), append(p.denies, other.denies...)
	p.limits.add(other.limits)
}

// only returns the policy with no other Allow than one.
func (p *policy) only(allow *statement) *iam.Policy {
	return policyOf(append([]*statement{allow}, p.denies...)...)
}

// conditionsOf lists those of some statements.
func conditionsOf(statements []*statement) []condition {
	var conditions []condition
	for _, s := range statements {
		conditions = append(conditions, s.conditions...)
	}
	return conditions
}
