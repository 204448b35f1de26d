package input

import (
	"slices"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Later says what other events of the same deployment will see. The zero value says that there are none.
type Later struct {
	// resourceEvents holds the Scope of each kind of resource event that may follow.
	resourceEvents []settings.Scope
	// hasChangeSet says that a change set event judges this update too.
	hasChangeSet bool
	// cannotWait holds the stores whose replacement is not left to a resource event: it would not be taken for one
	// there, or the edit alone shows it, and to refuse it halfway through an update would roll the stack back.
	cannotWait map[string]bool
	// mayBeRestored holds the stores whose replacement a resource event may find to be restored.
	mayBeRestored map[string]bool
	// isOrdinary, at a change set event, reports whether a change is left open as those of ordinary updates are.
	isOrdinary func(engine.Verdict) bool
}

// DecidesValue reports whether a resource event will follow, and run the rule at least as strictly as here.
// It is sure to reach a verdict only if the Unit's Visibility finds nothing that it will not see.
func (l *Later) DecidesValue(rule *settings.Rule, resourceType string, here settings.Effective) bool {
	return enforces(l.resourceEvents, rule, resourceType, here)
}

// WeighChange says which other event, if any, decides an unknown under a rule about changes.
// unseen names what the verdict may rest on that a resource event does not show.
func (l *Later) WeighChange(
	rule *settings.Rule, verdict engine.Verdict, here settings.Effective, unseen string,
) eval.Basis {
	basis := eval.Basis{Undecided: true, Blocks: here.BlocksUnknown()}
	isValue := func(symbol *cfn.Symbol) bool { return !change.IsUncertainty(symbol) }
	awaitsValue := slices.ContainsFunc(verdict.Symbols, isValue)
	// A resource event has no change for an addition, and none comes of a removal.
	isShown := verdict.Change.IsUpdate() && !l.cannotWait[verdict.Resource] && unseen == ""
	isOrdinary := l.isOrdinary == nil || awaitsValue || l.isOrdinary(verdict)
	switch {
	case isShown && isOrdinary && l.DecidesUpdate(rule, verdict.Change.Type(), here):
		basis.Deferred = !awaitsValue || l.DecidesValue(rule, verdict.Change.Type(), here)
	case l.hasChangeSet:
		basis.Deferred = true
		basis.ByChangeSet = true
	// A change set is the way out of every other unknown, so a built-in rule must let the ordinary ones through.
	case l.isOrdinary != nil && isOrdinary && rule.Builtin && l.ShowsLoss(verdict):
		basis.Blocks = false
	}
	return basis
}

// DecidesUpdate reports whether the resource event of an update will run a rule about changes at least as strictly.
func (l *Later) DecidesUpdate(rule *settings.Rule, resourceType string, here settings.Effective) bool {
	if len(l.resourceEvents) == 0 {
		return false
	}
	return enforces([]settings.Scope{l.resourceEvents[0].For(eval.Update)}, rule, resourceType, here)
}

// ShowsLoss reports whether a change can delete data only by a replacement that a resource event finds to start empty.
func (l *Later) ShowsLoss(verdict engine.Verdict) bool {
	return verdict.Change.IsUpdate() && !l.cannotWait[verdict.Resource] && !l.mayBeRestored[verdict.Resource]
}

// afterTemplateEvent returns what follows a Hook's stack or change set event.
func (b *builder) afterTemplateEvent(unit *Unit, event *eval.Hook, known *update) Later {
	var later Later
	if event.SeesResources {
		// Whatever happens to the stack, a resource in it may be created or updated.
		scope := unit.Scope
		scope.Target = eval.TargetResource
		later.resourceEvents = []settings.Scope{scope.For(eval.Create), scope.For(scope.Operation)}
	}
	if unit.Scope.Target == eval.TargetChangeSet {
		later.isOrdinary = func(verdict engine.Verdict) bool { return comesFromOutside(unit, known.reported, verdict) }
	}
	later.hasChangeSet = b.executesChangeSet()
	later.cannotWait = map[string]bool{}
	later.mayBeRestored = map[string]bool{}
	for _, c := range slices.Concat(known.predicted, known.reported) {
		if c.Action != change.Modify || !c.Stateful || !slices.Equal(c.Stack, unit.Stack.Path) {
			continue
		}
		later.mayBeRestored[c.Resource] = c.MayBeRestored(b.Schemas)
		if c.ReplacedIfPresent || c.RestsOnUpdatePolicy(b.Schemas) {
			later.cannotWait[c.Resource] = true
		}
	}
	return later
}

// comesFromOutside reports whether a change set leaves open only what it does in ordinary updates: a parameter,
// an import, a dynamic reference, or an attribute of a resource that stays the same one.
func comesFromOutside(unit *Unit, reported []change.Change, verdict engine.Verdict) bool {
	open := openValues(reported, verdict)
	isOutside := slices.ContainsFunc(open, func(path cfn.Path) bool {
		return len(unit.Document.Resource(verdict.Resource).Lookup(path).Symbols()) > 0
	})
	for _, reference := range unit.Stack.References {
		holdsReference := func(path cfn.Path) bool {
			return reference.Path.HasPrefix(cfn.PathOf("Resources", verdict.Resource).Append(path...))
		}
		if !slices.ContainsFunc(open, holdsReference) {
			continue
		}
		mayBeNew := func(c change.Change) bool { return c.Resource == reference.Name && c.MayBeNew() }
		if reference.Kind == stack.ToResource && slices.ContainsFunc(reported, mayBeNew) {
			return false
		}
		isOutside = true
	}
	return isOutside
}

// openValues lists the properties and attributes of a changed resource that a verdict may depend on.
func openValues(reported []change.Change, verdict engine.Verdict) []cfn.Path {
	if verdict.Path == "" {
		return nil
	}
	paths := []cfn.Path{cfn.ParsePath(verdict.Path), cfn.PathOf("UpdateReplacePolicy")}
	for i := range reported {
		if reported[i].Resource != verdict.Resource {
			continue
		}
		for j := range reported[i].Details {
			if detail := &reported[i].Details[j]; detail.Replaced() == change.Undecided {
				paths = append(paths, detail.Path)
			}
		}
	}
	for i, path := range paths {
		paths[i] = path.Head(2)
	}
	return paths
}
