package stack

import (
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
)

// Exposures lists the secrets that the template, as it is written, leaves in the open.
func (s *Stack) Exposures(schemas schema.Set) []secret.Exposure {
	if s.exposures == nil { // it was not resolved
		return secret.Exposures(s.Written, schemas)
	}
	return s.exposures()
}

// searchOnDemand has a template searched once, for both the rules and the masks.
func searchOnDemand(template *cfn.Node, schemas schema.Set) func() []secret.Exposure {
	return sync.OnceValue(func() []secret.Exposure { return secret.Exposures(template, schemas) })
}

// TreeSecrets lists the Secrets of a stack and its descendants, since a parent's may turn up in a child and back.
func (s *Stack) TreeSecrets() (texts []string) {
	for _, each := range s.All() {
		texts = append(texts, each.Secrets...)
	}
	return texts
}

func isSecret(value *cfn.Node) bool {
	return holds(value, func(node *cfn.Node) bool { return node.Secret })
}

func (r *resolver) secret(value *cfn.Node) *cfn.Node {
	value = new(*value.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return r.secret(child) }))
	value.Secret = true
	r.stack.Secrets = append(r.stack.Secrets, value.Text)
	return value
}

// noteParts keeps what a secret text is made of, so that a rule may quote the script around a password.
func (r *resolver) noteParts(result, argument *cfn.Node) {
	if !result.Is(cfn.String) {
		return
	}
	var parts []string
	argument.Walk(func(node *cfn.Node) bool {
		if node.IsScalar() {
			parts = append(parts, node.Text)
		}
		return true
	})
	if r.stack.SecretParts == nil {
		r.stack.SecretParts = map[string][]string{}
	}
	r.stack.SecretParts[result.Text] = parts
}
