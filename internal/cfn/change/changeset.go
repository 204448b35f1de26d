package change

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/schema"
)

// Saved is a file that holds the output of describe-change-set.
type Saved struct {
	File string
	Root *cfn.Node
}

// IsChangeSet reports whether a document is the output of describe-change-set.
func IsChangeSet(root *cfn.Node) bool {
	isNamed := root.Field("ChangeSetId") != nil || root.Field("ChangeSetName") != nil
	hasChange := slices.ContainsFunc(root.Get("Changes").Elements(), func(item *cfn.Node) bool {
		return item.Get("ResourceChange") != nil
	})
	isDescribed := root.Field("Changes") != nil || root.Field("ExecutionStatus") != nil
	return root.Field("Resources") == nil && (hasChange || isNamed && isDescribed)
}

// ID returns the change set's ARN.
func (s Saved) ID() string { return s.Root.Get("ChangeSetId").Scalar() }

// NestedIDs lists the ARNs of the change sets of its nested stacks.
func (s Saved) NestedIDs() []string {
	var ids []string
	for _, item := range s.Root.Get("Changes").Elements() {
		if id := item.Get("ResourceChange").Get("ChangeSetId").Scalar(); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// Set is what a saved change set says of one stack.
type Set struct {
	Saved
	// Stack lists the logical IDs of the nested stacks that lead to it.
	Stack []string
	// Changes have a Before and an After wherever their Action does. What the file lacks is unknown in them.
	Changes []Change
	// LacksValues is set when some change came without its property values.
	LacksValues bool
	// Unseen are the parts whose changes the file does not list.
	Unseen   []Unseen
	Children []*Set
	// Errors are the errors of the children that could not be read.
	Errors []error
}

// ReadSet reads a saved change set, and those of its nested stacks that are among the others.
// The error is a *diag.Error.
func ReadSet(saved Saved, others []Saved, schemas schema.Set) (*Set, error) {
	r := setReader{schemas: schemas, unread: map[string]Saved{}}
	for _, other := range others {
		r.unread[other.ID()] = other
	}
	return r.read(saved, nil)
}

type setReader struct {
	schemas schema.Set
	// unread holds change sets by ARN. Each is read once, which ends a cycle.
	unread map[string]Saved
}

func (r setReader) read(saved Saved, path []string) (*Set, error) {
	delete(r.unread, saved.ID())
	if err := checkStatus(saved.Root); err != nil {
		return nil, diag.InFile(saved.File, err)
	}
	s := &Set{Saved: saved, Stack: path}
	listed := map[string]bool{}
	for _, item := range saved.Root.Get("Changes").Elements() {
		entry := member(item, "ResourceChange")
		if entry == nil {
			return nil, diag.InFile(saved.File, diag.Errorf(item.Pos, "this entry of Changes has no ResourceChange"))
		}
		c, err := s.readChange(entry, r.schemas)
		if err != nil {
			return nil, diag.InFile(saved.File, err)
		}
		if listed[c.Resource] {
			return nil, &diag.Error{File: saved.File, Pos: c.Pos, Message: c.Resource + " is listed twice"}
		}
		r.readNested(s, c, member(entry, "ChangeSetId").Scalar())
		listed[c.Resource] = true
		s.Changes = append(s.Changes, *c)
	}
	markEmptied(s.Changes, path, nil, r.schemas)
	if !s.LacksValues {
		markRenames(s.Changes, r.schemas)
		markConflicts(s.Changes, r.schemas)
	}
	s.findOmissions()
	return s, nil
}

// checkStatus refuses a change set that CloudFormation did not finish. It fails one that changes nothing, too.
func checkStatus(root *cfn.Node) error {
	status := member(root, "Status")
	reason := member(root, "StatusReason").Scalar()
	changes := root.Field("Changes")
	// AWS gives no code for this failure, only its words.
	saysEmpty := strings.Contains(reason, "didn't contain changes") ||
		strings.Contains(reason, "No updates are to be performed")
	isEmpty := saysEmpty && len(root.Get("Changes").Elements()) == 0
	text := status.Scalar()
	switch {
	case text == "FAILED" && isEmpty:
		return nil
	case text == "FAILED":
		message := strings.TrimSuffix("CloudFormation could not create this change set: "+reason, ": ")
		return diag.Errorf(status.Pos, "%s", message)
	case text == "CREATE_PENDING" || text == "CREATE_IN_PROGRESS":
		return diag.Errorf(status.Pos, "the change set is not ready (%s); "+
			"run aws cloudformation wait change-set-create-complete, and save it again", text)
	case status != nil && text != "CREATE_COMPLETE":
		return diag.Errorf(status.Pos, "the change set's Status is %q, not CREATE_COMPLETE", text)
	case changes == nil:
		return diag.Errorf(root.Pos,
			"the change set has no Changes; save the whole output of describe-change-set, without --query")
	case !changes.Value.IsAbsent() && !changes.Value.Is(cfn.List):
		return diag.Errorf(changes.Pos, "Changes must be a list")
	default:
		return nil
	}
}

func (s *Set) addUnseen(resource string, pos cfn.Pos, name string, supply hint.List) {
	s.Unseen = append(s.Unseen, Unseen{
		Stack:    s.Stack,
		Resource: resource,
		Position: Position{s.File, pos},
		Symbol:   &cfn.Symbol{Key: name, Name: name, Supply: supply},
	})
}

// findOmissions notes the signs that AWS has more changes than the file lists.
func (s *Set) findOmissions() {
	token := member(s.Root, "NextToken")
	if token != nil && (token.Text != "" || !token.IsScalar()) {
		supply := hint.Text("save every page: leave out --max-items, --no-paginate and --starting-token")
		s.addUnseen("", token.Pos, "the changes after NextToken", supply)
	}
	reason := member(s.Root, "StatusReason")
	if strings.Contains(reason.Scalar(), "[WARN] --include-property-values") {
		s.addUnseen("", reason.Pos, "the changes that AWS left out, as StatusReason warns", SupplyTemplates)
	}
}

// readNested reads the changes inside c, if it is a stack, or else notes that they are missing.
func (r setReader) readNested(s *Set, c *Change, id string) {
	saved, isAtHand := r.unread[id]
	name := "the changes inside " + c.Resource
	switch {
	case id != "" && isAtHand:
		child, err := r.read(saved, append(slices.Clip(s.Stack), c.Resource))
		if err != nil {
			s.Errors = append(s.Errors, err)
			return
		}
		s.Children = append(s.Children, child)
		// The nested stack's own changes carry the loss, so that it is not told twice.
		if c.Replaced == Never && (c.Action != Remove || len(child.Changes) > 0) {
			c.Stateful = false
			c.Loss = Never
		}
	case c.Action == Remove:
	case id != "":
		supply := hint.Text("save describe-change-set --change-set-name " + id + " too, and check the files together")
		s.addUnseen(c.Resource, c.Pos, name, supply)
	case c.Type == nestedStack:
		supply := hint.Text("create the change set with --include-nested-stacks, " +
			"and check each stack's saved change set together")
		s.addUnseen(c.Resource, c.Pos, name, supply)
	case c.Type == stackSet:
		s.addUnseen(c.Resource, c.Pos, name, SupplyTemplates)
	}
}
