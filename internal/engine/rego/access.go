package rego

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// accessQuestion is a built-in that asks about IAM policies. Its first argument is a logical ID or a policy document.
type accessQuestion struct {
	// more counts the other arguments.
	more int
	ask  func(q inquiry) ([]access.Grant, error)
}

// inquiry is one call of an accessQuestion.
type inquiry struct {
	*access.Stack
	pc   *symbolic.PathCondition
	id   string
	more []*cfn.Node
}

const (
	confusedDeputies = "cfngate.iam.confused_deputies"
	escalations      = "cfngate.iam.escalations"
	newAccess        = "cfngate.iam.new_access"
)

var accessQuestions = map[string]accessQuestion{
	"cfngate.iam.public":          ofSubject((*access.Stack).Public),
	"cfngate.iam.open_federation": ofSubject((*access.Stack).OpenFederation),
	confusedDeputies:              ofSubject((*access.Stack).ConfusedDeputies),
	"cfngate.iam.administrators":  ofSubject((*access.Stack).Administrators),
	escalations:                   ofSubject((*access.Stack).Escalations),
	"cfngate.iam.takeovers":       ofSubject((*access.Stack).Takeovers),
	"cfngate.iam.wildcards":       ofSubject((*access.Stack).Wildcards),
	newAccess:                     ofSubject((*access.Stack).NewAccess),
	"cfngate.iam.unscoped": {1, func(q inquiry) ([]access.Grant, error) {
		actions := q.more[0].Texts()
		if slices.ContainsFunc(actions, func(action string) bool { return strings.ContainsAny(action, "*?") }) {
			return nil, errors.New("the actions must have no wildcards")
		}
		return q.Unscoped(q.pc, q.id, actions), nil
	}},
	"cfngate.iam.allows": {2, func(q inquiry) ([]access.Grant, error) {
		return q.Allows(q.pc, q.id, q.more[0].Texts(), q.more[1].Texts())
	}},
	"cfngate.iam.outsiders": {2, func(q inquiry) ([]access.Grant, error) {
		return q.Outsiders(q.pc, q.id, q.more[0].Texts(), q.more[1].Texts()), nil
	}},
	"cfngate.iam.exceeds": {1, func(q inquiry) ([]access.Grant, error) { return q.Exceeds(q.pc, q.id, q.more[0]) }},
}

func ofSubject(ask func(*access.Stack, *symbolic.PathCondition, string) []access.Grant) accessQuestion {
	return accessQuestion{ask: func(q inquiry) ([]access.Grant, error) { return ask(q.Stack, q.pc, q.id), nil }}
}

// permissionKeys are the properties of a Lambda permission that say whom it admits. A baseline tells findings apart
// by the properties that their rule names.
var permissionKeys = []string{"Principal", "SourceAccount", "SourceArn", "PrincipalOrgID", "EventSourceToken"}

// noteAccess takes in a call that may be to an accessQuestion, which reads the template by itself.
func (a *analysis) noteAccess(name string, subject *ast.Term, f *frame) {
	if _, isQuestion := accessQuestions[name]; !isQuestion {
		return
	}
	a.reads.Access = true
	a.reads.PreviousAccess = a.reads.PreviousAccess || name == newAccess
	a.reads.Escalations = a.reads.Escalations || name == escalations
	a.reads.Keys.List = append(a.reads.Keys.List, permissionKeys...)
	if name != confusedDeputies { // which is the same for any action
		a.reads.Keys.List = append(a.reads.Keys.List, "Action", "InvokedViaFunctionUrl")
	}
	a.precondition.hasEnded = true
	f.needsStack = f.needsStack || isText(subject)
}

func (q accessQuestion) call(c invocation) (*ast.Term, error) {
	asked := inquiry{Stack: c.access(), pc: c.pc}
	for _, argument := range c.arguments[1:] {
		c.giveUp(argument)
		asked.more = append(asked.more, c.readable(argument))
	}
	subject := c.asNode(c.arguments[0])
	isDocument := !subject.Is(cfn.String)
	switch asked.id = subject.Text; {
	case isDocument:
		asked.Stack, asked.id = asked.OfDocument(subject), access.DocumentID
	case !asked.Has(asked.id):
		return nil, fmt.Errorf("no resource has the logical ID %q", asked.id)
	}
	grants, err := q.ask(asked)
	terms := make([]*ast.Term, len(grants))
	for i, grant := range grants {
		if isDocument {
			grant.Resource, grant.Path = "", grant.Path[2:] // past Properties and PolicyDocument
		}
		terms[i] = grantTerm(grant)
	}
	return ast.ArrayTerm(terms...), err
}

// grantTerm has the keys of a rule's result, so that a rule can give it as it is.
func grantTerm(grant access.Grant) *ast.Term {
	var actions []*ast.Term
	for _, action := range grant.Actions {
		actions = append(actions, ast.StringTerm(action))
	}
	object := ast.NewObject(
		ast.Item(ast.StringTerm("path"), pathTerm(grant.Path)),
		ast.Item(ast.StringTerm("actions"), ast.ArrayTerm(actions...)),
		ast.Item(ast.StringTerm("proof"), ast.StringTerm(grant.Proof)),
	)
	for key, text := range map[string]string{
		"msg": grant.Message, "resource": grant.Resource, "principal": grant.Principal, "managed": grant.Managed,
	} {
		if text != "" {
			object.Insert(ast.StringTerm(key), ast.StringTerm(text))
		}
	}
	return ast.NewTerm(object)
}
