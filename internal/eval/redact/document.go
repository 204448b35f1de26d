package redact

import (
	"slices"

	"github.com/cfngate/cfngate/internal/base/panics"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Document returns what policies see of a Request's root stack, as JSON with secrets masked. A value that is not
// known is shown as it was written, and so is a reference to a resource. view, if set, picks another document.
func Document(
	r eval.Request, options input.Options, view func(*input.Input) (*cfn.Node, error),
) (_ []byte, err error) {
	defer panics.Into(&err)
	options.AddNeeds = func(needs *input.Needs, _ settings.Scope) { needs.Previous, needs.Changes = true, true }
	in, err := input.Build(r, options)
	if err != nil {
		return nil, Error(&r, options.Schemas, err)
	}
	document := in.Root.Root
	if view != nil {
		if document, err = view(in); err != nil {
			return nil, err
		}
	}
	document = asWritten("", document)
	secrets := newSecrets(func() *secret.Finder {
		finder := read(options.Schemas, in.Root, in.Previous)
		// A secret also shows where it came from, such as a mapping, and inside a StackSet's TemplateBody.
		finder.Read(document)
		return finder
	})
	return secrets.field("", document).AppendJSON(nil), nil
}

func asWritten(_ string, node *cfn.Node) *cfn.Node {
	switch {
	case node.Symbolic != nil:
		return asWritten("", node.Symbolic.Written)
	case node.Origin != nil && node.Origin.Resource != "":
		return node.Origin.Reference
	default:
		return node.Rebuild(asWritten)
	}
}

func (s *Secrets) field(key string, node *cfn.Node) *cfn.Node {
	// In the JSON text of a change's context, AWS may have escaped a secret in a way of its own.
	if slices.Contains(change.ContextKeys, key) && node.Kind == cfn.String {
		if context, err := parse.JSON([]byte(node.Text)); err == nil {
			return s.masked(node, s.field("", context).JSON())
		}
	}
	switch {
	case s.set().Has(node):
		return stars(node)
	case node.Kind == cfn.String:
		return s.masked(node, node.Text)
	default:
		return secret.WithKeys(node.Rebuild(s.field), s.Keys)
	}
}
