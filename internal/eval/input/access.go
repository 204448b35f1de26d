package input

import (
	"path"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/access"
	"github.com/cfngate/cfngate/internal/cfn/stack"
)

// Account holds the stacks of a tree that deploy to one account, so that a policy in one can be weighed with an
// identity in another. The resources of nested stacks go by their paths, as in Network/Role.
type Account struct {
	*access.Stack
	// Now and Before hold the stacks by their paths. The root's is ".".
	Now, Before Stacks
}

// Stacks holds some by their paths.
type Stacks map[string]*stack.Stack

// Of returns the stack that holds a resource, or nil.
func (s Stacks) Of(id string) *stack.Stack { return s[path.Dir(id)] }

// Accounts returns that of the root, and one for each StackSet. With no previous tree, all of their access is new.
// A nested stack that cannot be seen on one side of an update is left out of both.
func Accounts(root, previous *stack.Stack) []Account {
	if isUnseenIn(previous, root.Path) {
		return nil
	}
	was := stackAt(previous, root.Path)
	now, before := Stacks{}, Stacks{}
	resources, stackSets := now.gather(root, previous)
	earlier, _ := before.gather(was, root)
	template := access.Template{Resources: resources, Identity: root.Identity, Nested: map[string]*cfn.Node{}}
	for _, stacks := range []Stacks{before, now} {
		for name, each := range stacks {
			template.Nested[name] = each.Identity
		}
	}
	accounts := []Account{{Stack: access.NewStack(template, earlier), Now: now, Before: before}}
	for _, each := range stackSets {
		accounts = append(accounts, Accounts(each, previous)...)
	}
	return accounts
}

// gather adds a stack, which may be nil, and its nested ones. other is the tree on the other side of an update.
func (s Stacks) gather(top, other *stack.Stack) (resources *cfn.Node, stackSets []*stack.Stack) {
	resources = cfn.NewMap(cfn.Pos{})
	var add func(*stack.Stack)
	add = func(each *stack.Stack) {
		name := path.Clean(strings.Join(each.Path, "/"))
		s[name] = each
		for _, resource := range each.Root.Get("Resources").Entries() {
			resource.Key = path.Join(name, resource.Key)
			resources.Fields = append(resources.Fields, resource)
		}
		for _, child := range each.Children {
			switch {
			case isUnseenIn(other, child.Path):
			case ResourceType(each, child.Path[len(child.Path)-1]) == "AWS::CloudFormation::StackSet":
				stackSets = append(stackSets, child)
			default:
				add(child)
			}
		}
	}
	if top != nil {
		add(top)
	}
	return resources, stackSets
}

// isUnseenIn reports whether a tree has a stack at a path, but not its template.
func isUnseenIn(root *stack.Stack, at []string) bool {
	if root == nil || len(at) <= len(root.Path) || !slices.Equal(at[:len(root.Path)], root.Path) {
		return false
	}
	id := at[len(root.Path)]
	for _, child := range root.Children {
		if child.Path[len(root.Path)] == id {
			return isUnseenIn(child, at)
		}
	}
	return root.Root.Get("Resources").Get(id) != nil
}

// ResourceType returns that of one of a stack's resources, even under an undecided condition.
func ResourceType(s *stack.Stack, id string) string {
	return s.Root.Get("Resources").Get(id).WhereItExists().Get("Type").Scalar()
}
