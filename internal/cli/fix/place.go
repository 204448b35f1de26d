package fix

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/sam"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// place turns an edit of what will deploy into one of what is written.
func (f *file) place(s *stack.Stack, finding *eval.Finding, e edit.Edit) (edit.Edit, error) {
	if finding.Resource != "" && e.Path.KeyAt(0) != "Resources" {
		e.Path = cfn.PathOf("Resources", finding.Resource).Append(e.Path...)
	}
	resources := s.Root.Get("Resources")
	id := e.Path.KeyAt(1)
	if id == finding.Resource && input.IsServerless(finding.Type) {
		resources = s.Authored
	}
	resolved := resources.Field(id)
	if e.Path.KeyAt(0) != "Resources" || resolved == nil {
		return e, nil
	}
	resource := resolved.Value.WhereItExists()
	within := e.Path[2:]
	item, rest, err := lastItem(resource, within)
	switch from, isMade := s.Source[id]; {
	case err != nil:
		return e, err
	case item != nil:
		written := f.items()[item.Pos]
		if written == nil || len(rest) == 0 && written.KeyAt(len(written)-2) == intrinsic.If {
			return e, fmt.Errorf("%s is not written out as an item of a list", within[:len(within)-len(rest)])
		}
		e.Path = written.Append(rest...)
		return e, nil
	case isMade && resources != s.Authored:
		e.Path = within
		made := sam.Made{ID: id, Type: resource.Get("Type").Scalar(), Source: from}
		made.Authored = s.Authored.Get(from).WhereItExists()
		return sam.Authored(f.Root, made, e)
	case f.Root.Get("Resources").Get(id) != nil:
		return e, nil
	default:
		return e, errors.New("a loop, an include or a macro makes this resource, so change that")
	}
}

// lastItem returns the last item of a list that a path goes through, and the path from there.
// An item's index may differ in the text, where AWS::NoValue and SAM's Globals count differently.
func lastItem(node *cfn.Node, path cfn.Path) (item *cfn.Node, rest cfn.Path, err error) {
	for i, step := range path {
		if node.IsChoice() {
			return nil, nil, fmt.Errorf("%s depends on a condition that is not decided", path[:i])
		}
		index, isIndex := step.AsIndex()
		if isIndex && node.Is(cfn.List) {
			if index >= len(node.Items) || slices.ContainsFunc(node.Items[:index+1], (*cfn.Node).IsChoice) {
				return nil, nil, fmt.Errorf("the item of %s depends on a condition that is not decided", path[:i])
			}
			item, rest = node.Items[index], path[i+1:]
		}
		node = node.Child(step)
	}
	return item, rest, nil
}

func itemsOf(template *cfn.Node) map[cfn.Pos]cfn.Path {
	items := map[cfn.Pos]cfn.Path{}
	var visit func(node *cfn.Node, path cfn.Path)
	visit = func(node *cfn.Node, path cfn.Path) {
		for i, item := range node.Elements() {
			if items[item.Pos] == nil {
				items[item.Pos] = path.Append(cfn.Index(i))
			}
			visit(item, append(path, cfn.Index(i)))
		}
		for _, field := range node.Entries() {
			visit(field.Value, append(path, cfn.Key(field.Key)))
		}
	}
	for _, section := range []string{"Globals", "Resources"} {
		visit(template.Get(section), cfn.PathOf(section))
	}
	return items
}
