package input

import (
	"maps"
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
)

// update is what is known of the deployment that a Request changes.
type update struct {
	// previous is the tree of stacks as deployed, or nil.
	previous *stack.Stack
	// predicted holds the changes that two templates give, and reported those of a change set event.
	predicted, reported []change.Change
	isPredicted         bool
	// omissions holds, for each stack of the new tree, what cannot be compared of the deployed side.
	omissions map[*stack.Stack][]Omission
}

// templateUpdate adds Previous and Changes to the documents of a tree, as far as the rules need them.
func (b *builder) templateUpdate(root *stack.Stack) (*update, error) {
	r := &b.request
	known := &update{omissions: map[*stack.Stack][]Omission{}}
	if r.Template.Body == nil {
		return known, nil
	}
	previous, err := b.readPrevious(root, known)
	if err != nil {
		return nil, err
	}
	AlignLocations(r, previous, root)
	isUpdate := b.scope.Operation == eval.Update || b.scope.Target == eval.TargetChangeSet
	switch {
	case len(r.Changes) > 0:
		known.previous = previous
		if err := b.addReportedChanges(root, known); err != nil {
			return nil, diag.InFile("changedResources", err)
		}
	case isUpdate && (previous != nil || b.isLive() && b.listings()[""] != nil):
		known.previous = previous
		b.addPredictedChanges(root, known)
	}
	if previous != nil {
		addPrevious(root, previous)
	}
	return known, nil
}

// readPrevious returns nil if there is no previous template to compare with. Offline, one that cannot be read is
// an error. In the Hook it is only unseen, since a deployed template must not be able to block its own repair.
func (b *builder) readPrevious(root *stack.Stack, known *update) (*stack.Stack, error) {
	hasPrevious := b.request.Previous.Body != nil
	switch {
	case b.request.Hook == nil && hasPrevious:
		return b.previousStacks()
	case b.request.Hook == nil, b.needs == Needs{}:
	case b.needs == Needs{Limits: true}:
		previous, _ := b.previousStacks() // no rule misses one that cannot be read
		return previous, nil
	case hasPrevious:
		previous, err := b.previousStacks()
		if err == nil {
			return previous, nil
		}
		known.omit(root, stack.Gap{}, "the previous template cannot be read ("+err.Error()+")", b.riskOfUnlisted())
	case b.scope.Operation == eval.Update:
		known.omit(root, stack.Gap{}, "the event has no previous template", b.riskOfUnlisted())
	}
	return nil, nil
}

func (b *builder) addPredictedChanges(root *stack.Stack, known *update) {
	switch {
	case !b.needs.Changes:
	case b.request.AsWritten:
		known.omit(root, stack.Gap{}, "templates that are read as written cannot be compared", RulesOfChanges)
	default:
		known.predicted = b.predict(root, known)
		known.isPredicted = true
		b.omitOldGaps(root, known)
		b.addChanges(root, known.predicted, nil)
	}
}

func (b *builder) predict(root *stack.Stack, known *update) []change.Change {
	if !b.isLive() {
		return b.request.Neighbours.Predict(known.previous, root, b.Schemas).Changes
	}
	changes := change.PredictLive(known.previous, root, b.listings(), b.Schemas)
	if b.executesChangeSet() || known.previous == nil {
		return changes
	}
	return append(changes, b.hiddenModifications(root, known, changes)...)
}

// hiddenModifications returns what new parameter values could do that neither the predicted changes nor a resource
// event would tell.
func (b *builder) hiddenModifications(root *stack.Stack, known *update, predicted []change.Change) []change.Change {
	parameters := slices.Sorted(maps.Keys(known.previous.Parameters))
	if len(parameters) == 0 || !change.PutsDataAtStake(root, b.Schemas) {
		return nil
	}
	deployed, err := b.previousStacksHiding(parameters)
	if err != nil {
		known.omit(root, stack.Gap{}, "the previous template cannot be read ("+err.Error()+")", RulesOfChanges)
		return nil
	}
	isCertain := map[string]bool{}
	for i := range predicted {
		if predicted[i].Replaced >= change.Likely || predicted[i].DataLoss() {
			isCertain[predicted[i].Name()] = true
		}
	}
	hidden := change.HiddenModifications(deployed, root, b.listings(), b.Schemas)
	return slices.DeleteFunc(hidden, func(c change.Change) bool { return isCertain[c.Name()] })
}

// isLive reports whether the Request is a Hook's stack event, which comes as the update starts.
func (b *builder) isLive() bool { return b.request.Hook != nil && b.scope.Target == eval.TargetStack }

// executesChangeSet reports whether the update has been judged as a change set too.
func (b *builder) executesChangeSet() bool {
	return b.isLive() && b.request.Hook.ChangeSetID != "" && !b.request.Hook.ChangeSetUnjudged
}

// addReportedChanges takes a change set event's own changes, which win over any prediction.
func (b *builder) addReportedChanges(root *stack.Stack, known *update) error {
	records, err := parse.JSON(b.request.Changes)
	if err != nil || !b.needs.Changes && !b.needs.Deployed {
		return err
	}
	records = withRemovedUnknown(&b.request, records)
	if known.reported, err = change.ReadEvent(records, root, b.Schemas); err != nil {
		return err
	}
	b.sanitizeChanges(known.reported)
	if b.needs.Deployed {
		before := change.Undo(known.reported, root.Root.Get("Resources"))
		known.previous = &stack.Stack{Root: resourcesSection(before)}
	}
	b.addChanges(root, change.WithListedResources(known.reported, b.listings(), b.Schemas), records.Items)
	return nil
}

// addChanges gives each stack of a tree its Changes. Those of a nested stack that is not in the tree go to its
// nearest ancestor. Where AWS reported them, records holds its record of each change.
func (b *builder) addChanges(root *stack.Stack, changes []change.Change, records []*cfn.Node) {
	entries := map[*stack.Stack][]*cfn.Node{}
	for i, entry := range change.Entries(changes, records, b.Schemas) {
		owner := nearestStack(root, changes[i].Stack)
		entries[owner] = append(entries[owner], entry)
	}
	for _, each := range root.All() {
		each.Root = each.Root.With("Changes", cfn.NewList(cfn.Pos{}, entries[each]...))
	}
}

func addPrevious(root, previous *stack.Stack) {
	for _, each := range root.All() {
		if old := stackAt(previous, each.Path); old != nil {
			// Its positions are not in the file that findings name.
			each.Root = each.Root.With("Previous", old.Root.At(cfn.Pos{}).Earlier())
		}
	}
	root.Secrets = append(root.Secrets, previous.TreeSecrets()...)
}
