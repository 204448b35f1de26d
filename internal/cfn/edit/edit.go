// Package edit changes values in a template's text, and leaves every other byte as it was.
package edit

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// Action is what an Edit does. Its values are the keys that a rule writes.
type Action string

// The actions. Set and Append make the mappings that are missing on the way.
const (
	Set    Action = "set"
	Append Action = "append"
	Remove Action = "remove"
)

// Edit is one change to a document.
type Edit struct {
	Action Action
	Path   cfn.Path
	// Value is nil for Remove.
	Value *cfn.Node
}

// Equal reports whether two edits do the same.
func (e Edit) Equal(other Edit) bool {
	return e.Action == other.Action && slices.Equal(e.Path, other.Path) && cfn.Same(e.Value, other.Value)
}

// LacksValue reports whether the value holds a null, which stands for a choice that no one has made.
func (e Edit) LacksValue() bool {
	lacks := false
	e.Value.Walk(func(node *cfn.Node) bool {
		lacks = lacks || node.Is(cfn.Null)
		return !lacks
	})
	return lacks
}

// Proposal is what a rule offers to clear one finding. Its edits are made together or not at all.
type Proposal struct {
	Edits []Edit
	// Risk, if set, is why a person must decide.
	Risk string
	// Err says why the rule's words make no edit.
	Err error
	// Proved, once the edits are, makes them in the text of the finding's file.
	Proved []Replacement
}

// Replacement puts a Text in place of the characters from Start up to End.
type Replacement struct {
	Start, End cfn.Pos
	Text       string
}

// Read returns the Proposal in the `edit` of a rule's result, which is one mapping or a list of them.
// An edit with no path of its own has that of the result.
func Read(written, resultPath *cfn.Node) *Proposal {
	items := written.Items
	if !written.Is(cfn.List) {
		items = []*cfn.Node{written}
	}
	if len(items) == 0 {
		return nil
	}
	proposal := &Proposal{}
	for _, item := range items {
		each, err := readOne(item, resultPath)
		if err != nil {
			return &Proposal{Err: fmt.Errorf("the rule's edit is malformed: %w", err)}
		}
		proposal.Edits = append(proposal.Edits, each)
		if risk := item.Get("risk").Scalar(); risk != "" {
			proposal.Risk = risk
		}
	}
	return proposal
}

var keys = []string{string(Set), string(Append), string(Remove), "path", "risk"}

func readOne(item, path *cfn.Node) (Edit, error) {
	var e Edit
	actions := 0
	for _, field := range item.Entries() {
		switch action := Action(field.Key); {
		case !slices.Contains(keys, field.Key):
			return e, fmt.Errorf("it has the unknown key %q%s", field.Key, diag.Suggest(field.Key, keys))
		case field.Key == "path":
			path = field.Value
		case action == Set, action == Append:
			e.Action, e.Value = action, field.Value
			actions++
		case action == Remove && field.Value.Text == "true":
			e.Action = action
			actions++
		}
	}
	e.Path = cfn.ReadPath(path)
	switch {
	case actions != 1:
		return e, errors.New(`it must be an object with one of "set", "append" and "remove": true`)
	case len(e.Path) == 0:
		return e, errors.New("neither it nor the result has a path")
	default:
		return e, nil
	}
}
