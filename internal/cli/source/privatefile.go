package source

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

// readPrivate parses a YAML, JSON or TOML file in which any value may be a secret.
func readPrivate(name string) (*cfn.Node, error) {
	content, err := ReadFile(name)
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(filepath.Ext(name), ".toml") {
		return parseTOML(parse.Text(content))
	}
	root, err := parse.Document(content)
	return root, withoutValues(err)
}

// withoutValues drops a parser's detail where it may quote the file.
func withoutValues(err error) error {
	located, ok := errors.AsType[*diag.Error](err)
	isSyntax := errors.Is(err, parse.ErrInvalidJSON) || errors.Is(err, parse.ErrInvalidYAML)
	if !ok || !isSyntax || !strings.ContainsAny(located.Message, "'\"`") {
		return err
	}
	return diag.Errorf(located.Pos, "%v; check the quotes, commas and brackets", located.Cause)
}

// valueText returns a value as the user wrote it, a list joined by commas.
func valueText(n *cfn.Node) (string, error) {
	switch {
	case n.IsScalar():
		return n.Literal(), nil
	case n.Is(cfn.List):
		items := make([]string, len(n.Items))
		for i, item := range n.Items {
			var err error
			if items[i], err = valueText(item); err != nil {
				return "", err
			}
		}
		return strings.Join(items, ","), nil
	case n.Is(cfn.Null):
		return "", diag.Errorf(n.Pos, `this entry has no value; write "" for an empty one`)
	default:
		return "", diag.Errorf(n.Pos, "a value must be text or a list; put it in quotes")
	}
}
