package stack

import (
	"errors"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

const include = "AWS::Include"

// withIncludes replaces each AWS::Include of a local file with that file's content.
// Any other stays in place, to be unknown.
func (r *resolver) withIncludes(template *cfn.Node) (*cfn.Node, error) {
	if transforms := template.Get("Transform"); transforms != nil {
		remaining := cfn.NewList(transforms.Pos)
		for _, transform := range transformList(transforms) {
			snippet, err := r.snippet(transform)
			switch {
			case err != nil:
				return nil, err
			case snippet.Is(cfn.Map):
				if template, err = merged(template, snippet); err != nil {
					return nil, err
				}
			default:
				remaining.Items = append(remaining.Items, transform)
			}
		}
		if len(remaining.Items) < len(transformList(transforms)) {
			template = template.With("Transform", remaining)
		}
	}
	return r.included("", template)
}

func (r *resolver) included(_ string, node *cfn.Node) (*cfn.Node, error) {
	if node.IsScalar() {
		return node, nil
	}
	node, err := rebuild(node, r.included)
	if err != nil {
		return nil, err
	}
	snippet, err := r.snippet(node.Get(intrinsic.Transform))
	switch {
	case err != nil || snippet == nil:
		return node, err
	case len(node.Fields) == 1:
		return snippet, nil
	case !snippet.Is(cfn.Map):
		return nil, diag.Errorf(snippet.Pos, "a file that is included beside other keys must hold a mapping")
	default:
		return merged(node.With(intrinsic.Transform, nil), snippet)
	}
}

// merged refuses a key that is both written and included, since either could be the one that deploys.
func merged(node, snippet *cfn.Node) (*cfn.Node, error) {
	fields := slices.Concat(node.Fields, snippet.Fields)
	return cfn.NewMap(node.Pos, fields...), parse.CheckKeys(fields)
}

// snippet returns the content that a transform includes, placed at the transform, or nil.
func (r *resolver) snippet(transform *cfn.Node) (*cfn.Node, error) {
	if transform.Get("Name").Scalar() != include {
		return nil, nil
	}
	location, err := r.value(transform.Get("Parameters").Get("Location"))
	if err != nil {
		return nil, err
	}
	content, file, err := r.read(location)
	if errors.Is(err, ErrNotCollected) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if content, err = r.moved(content, location.Pos); err != nil {
		return nil, err
	}
	origin := &cfn.Origin{Text: "included from " + file}
	content = content.Rebuild(func(_ string, child *cfn.Node) *cfn.Node { return withOrigin(child, origin) })
	return withOrigin(content, origin), nil
}
