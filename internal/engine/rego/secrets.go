package rego

import (
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/secret"
)

// exposedSecrets lists the secrets of one kind which the template leaves in the open.
const exposedSecrets = "cfngate.secrets.exposed"

var secretBuiltins = map[string]ownBuiltin{
	exposedSecrets:            {types.NewFunction([]types.Type{types.S}, listOfObjects), listExposures},
	"cfngate.secrets.is_name": {types.NewFunction([]types.Type{types.S}, types.B), isSecretName},
}

// secretKeys are those beside a secret that say what it is. A baseline tells findings apart by the properties that
// their rule names.
var secretKeys = []string{"Name", "Type", "Value", "Token", "SecretString"}

// noteSecrets takes in a call that may be to exposedSecrets, which reads the template by itself.
func (a *analysis) noteSecrets(name string, f *frame) {
	if name == exposedSecrets {
		a.reads.Secrets = true
		a.reads.Keys.List = append(a.reads.Keys.List, secretKeys...)
		a.precondition.hasEnded = true
		f.needsStack = true
	}
}

func listExposures(c invocation) (*ast.Term, error) {
	kind := secret.Kind(c.readable(c.arguments[0]).Text)
	if !slices.Contains(secret.Kinds, kind) {
		return nil, fmt.Errorf("the kind must be one of %q", secret.Kinds)
	}
	if c.exposures == nil {
		return ast.ArrayTerm(), nil
	}
	var terms []*ast.Term
	var removed *cfn.Node
	for _, exposure := range c.exposures() {
		if exposure.Kind != kind {
			continue
		}
		if removed == nil {
			removed = exposure.Removed
		}
		// One question stands for all that a record has left out, or they would multiply.
		if exposure.Removed == nil || c.pc.Guess(removed, "is a secret") {
			terms = append(terms, exposureTerm(exposure))
		}
	}
	return ast.ArrayTerm(terms...), nil
}

// exposureTerm has the keys of a rule's result, so that a rule can give it as it is.
func exposureTerm(exposure secret.Exposure) *ast.Term {
	position := ast.ArrayTerm(ast.InternedTerm(int(exposure.Pos.Line)), ast.InternedTerm(int(exposure.Pos.Column)))
	object := ast.NewObject(
		ast.Item(ast.StringTerm("msg"), ast.StringTerm(exposure.Message)),
		ast.Item(ast.StringTerm("path"), pathTerm(exposure.Path)),
		ast.Item(ast.StringTerm("position"), position),
		ast.Item(ast.StringTerm("certain"), ast.InternedTerm(exposure.IsCertain)),
	)
	if exposure.Resource != "" {
		object.Insert(ast.StringTerm("resource"), ast.StringTerm(exposure.Resource))
	}
	return ast.NewTerm(object)
}

// isSecretName tells whether a name says that its value is a secret.
func isSecretName(c invocation) (*ast.Term, error) {
	c.giveUp(c.arguments[0])
	return ast.InternedTerm(secret.IsName(c.readable(c.arguments[0]).Text)), nil
}
