package iam

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// Policy is a policy document, or the statements of several. Questions change neither a policy nor a statement, so
// goroutines may share them.
type Policy struct{ Statements []*Statement }

// Statement allows or denies the requests that meet all its parts.
type Statement struct {
	Pos  cfn.Pos
	Sid  string
	Deny bool

	// principals and resources are nil where the statement has no such element, and then match anything.
	principals *principalSet
	actions    *actionSet
	resources  *valueSet
	conditions []*condition
	variables  []variable
	// widest returns it with a * for each variable.
	widest func() *boundStatement
	// canonical is equal for statements that are written alike, whatever their order and Sid.
	canonical string
}

// valueSet is the list of an element such as Action, or of its negation such as NotAction.
type valueSet struct {
	values  []value
	negated bool
}

func (s *valueSet) hasStar() bool {
	return slices.ContainsFunc(s.values, func(v value) bool { return v.text == "*" })
}

var (
	policyKeys    = []string{"Version", "Id", "Statement"}
	statementKeys = []string{
		"Sid", "Effect", "Principal", "NotPrincipal", "Action", "NotAction", "Resource", "NotResource", "Condition",
	}
)

// Parse reads a policy document. It refuses what IAM would, since a misspelt key could hide a grant or a limit.
// The error is a *diag.Error.
func Parse(document *cfn.Node) (*Policy, error) {
	if document.Get("Statement") == nil {
		return nil, diag.Errorf(document.Pos, "this is not a policy document: it has no Statement")
	}
	if err := checkKeys(document, "a policy", policyKeys); err != nil {
		return nil, err
	}
	version := document.Get("Version")
	if version != nil && version.Text != "2012-10-17" && version.Text != "2008-10-17" {
		return nil, diag.Errorf(version.Pos, "Version must be 2012-10-17 or 2008-10-17")
	}
	reader := policyReader{hasVariables: version.Scalar() == "2012-10-17"}
	policy := &Policy{}
	for _, written := range oneOrMany(document.Get("Statement")) {
		statement, err := reader.statement(written)
		if err != nil {
			return nil, err
		}
		policy.Statements = append(policy.Statements, statement)
	}
	return policy, nil
}

type policyReader struct {
	// hasVariables is false in the older version of the language, where ${...} is plain text.
	hasVariables bool
}

func (r policyReader) statement(written *cfn.Node) (*Statement, error) {
	if err := checkKeys(written, "a statement", statementKeys); err != nil {
		return nil, err
	}
	effect := written.Get("Effect").Scalar()
	if effect != "Allow" && effect != "Deny" {
		return nil, diag.Errorf(written.Pos, "a statement's Effect must be Allow or Deny")
	}
	s := &Statement{Pos: written.Pos, Sid: written.Get("Sid").Scalar(), Deny: effect == "Deny"}
	var errs [4]error
	var actions *valueSet
	s.principals, errs[0] = readPrincipals(written)
	actions, errs[1] = policyReader{}.valueSet(written, "Action")
	s.resources, errs[2] = r.valueSet(written, "Resource")
	s.conditions, errs[3] = r.conditions(written.Get("Condition"))
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	if actions == nil {
		return nil, diag.Errorf(written.Pos, "a statement needs an Action or a NotAction")
	}
	if s.resources == nil && s.principals == nil {
		return nil, diag.Errorf(written.Pos, "a statement needs a Resource or a NotResource, unless it has a Principal")
	}
	s.actions = newActionSet(actions)
	if s.resources != nil {
		s.variables = variablesIn(s.resources.values)
	}
	for _, c := range s.conditions {
		s.variables = append(s.variables, variablesIn(c.values)...)
	}
	s.widest = sync.OnceValue(s.bindToAnything)
	s.canonical = cfn.Canonical(written.With("Sid", cfn.NewBool(r.hasVariables, cfn.Pos{})))
	return s, nil
}

// element returns a statement's element of a name, or else its negation.
func element(statement *cfn.Node, name string) (node *cfn.Node, negated bool, err error) {
	plain, not := statement.Get(name), statement.Get("Not"+name)
	if plain != nil && not != nil {
		return nil, false, diag.Errorf(not.Pos, "a statement cannot have both %s and Not%[1]s", name)
	}
	return cmp.Or(plain, not), not != nil, nil
}

func (r policyReader) valueSet(statement *cfn.Node, name string) (*valueSet, error) {
	node, negated, err := element(statement, name)
	if node == nil {
		return nil, err
	}
	values, err := r.values(node)
	if err == nil && negated && values == nil {
		return nil, diag.Errorf(node.Pos, "Not%s is empty; to cover everything, write %[1]s: '*'", name)
	}
	return &valueSet{values: values, negated: negated}, err
}

func (r policyReader) values(node *cfn.Node) ([]value, error) {
	var values []value
	for _, item := range oneOrMany(node) {
		if !item.IsScalar() {
			return nil, diag.Errorf(item.Pos, "this must be text, or a list of texts")
		}
		values = append(values, newValue(item.Text, r.hasVariables))
	}
	return values, nil
}

func oneOrMany(node *cfn.Node) []*cfn.Node {
	if node.Is(cfn.List) {
		return node.Items
	}
	return []*cfn.Node{node}
}

func checkKeys(node *cfn.Node, what string, known []string) error {
	if !node.Is(cfn.Map) {
		return diag.Errorf(node.Pos, "%s must be a mapping", what)
	}
	for _, field := range node.Fields {
		if !slices.Contains(known, field.Key) {
			return diag.Errorf(field.Pos, "unknown key %q in %s%s", field.Key, what, diag.Suggest(field.Key, known))
		}
	}
	return nil
}
