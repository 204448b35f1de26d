package rego

import (
	"cmp"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/engine"
)

// step goes from a value to what it holds under key.
func (a *analysis) step(from abstractValue, key *ast.Term, f *frame) abstractValue {
	if from.sources != nil {
		a.require(f, &requirement{anyOf: from.sources})
	}
	if from.held != alone {
		return a.member(from, key, f)
	}
	if from.level == atChanges {
		change := a.selectChange(key, f)
		change.path = a.follow(from, change, key, "", f)
		return change
	}
	known := a.term(key, f)
	a.useWhole(known, f)
	text, isText := cmp.Or(known.text, key).Value.(ast.String)
	a.precondition.step(from.level, string(text))
	to, isOwn := a.hookStep(from, string(text))
	if !isOwn || !isText {
		to = a.stepByName(from, key, known, f)
	}
	to.path = a.follow(from, to, key, string(text), f)
	if variable, isVariable := key.Value.(ast.Var); isVariable && from.level == atResources && to.of == nil {
		// As in `input.Resources[id].Type == "..."; input.Resources[id].Properties`, which are of one resource.
		to.path = a.follow(from, abstractValue{level: atResource, of: f.selected[string(variable)]}, key, "", f)
	}
	return to
}

func (a *analysis) stepByName(from abstractValue, key *ast.Term, known abstractValue, f *frame) abstractValue {
	text, isText := cmp.Or(known.text, key).Value.(ast.String)
	name := string(text)
	switch {
	case from.level == atResources && known.level == atID && known.held == alone:
		return abstractValue{level: atResource}
	case from.level == atResources:
		return abstractValue{level: atResource, of: a.selection(key, f)}
	case !isText:
		a.useWhole(from, f)
	case from.level == atRoot && name == "Resources":
		return abstractValue{level: atResources}
	case from.level == atRoot && name == "Changes":
		return a.enterChanges(f)
	case from.level == atRoot && a.reads.EachChange && name == "Change":
		return abstractValue{level: atChange}
	case from.level == atRoot && a.reads.EachChange && (name == "Resource" || name == "LogicalId"):
		a.changes.misread = key
	case from.level == atChange:
		a.reads.ChangeFields.Add(name)
		f.needsStack = f.needsStack || !engine.ChangeInResourceEvent(name)
	case from.level == atRoot && a.reads.Subjects != nil && (name == "Resource" || name == "LogicalId"):
		a.readsID = a.readsID || name == "LogicalId"
		return map[string]abstractValue{"Resource": {level: atResource}}[name]
	case from.level == atRoot && slices.Contains(a.given, name):
		a.reads.Sections.Add(name)
		a.precondition.hasEnded = true
	case from.level == atRoot && engine.IsFact(name, a.reads.Subjects != nil):
		return a.fact(name, f)
	case from.level == atRoot:
		a.reads.Sections.Add(name)
		f.needsStack = f.needsStack || !engine.AtResourceEventRoot(name)
		return map[string]abstractValue{"Previous": {level: atPrevious}}[name]
	case from.level == atPrevious:
		a.forResourceEvents = a.forResourceEvents || !engine.IsSection(name)
	case from.level == atResource:
		a.reads.Attributes.Add(name)
		next := map[string]level{"Type": atType, "Properties": atProperties, "Metadata": atMetadata}[name]
		f.needsStack = f.needsStack || next == elsewhere
		return abstractValue{level: next, of: from.of}
	case from.level == atProperties:
		a.reads.Properties.Add(name)
	case from.level == atMetadata:
		f.needsStack = f.needsStack || !engine.IsSuppression(name)
	}
	return abstractValue{}
}

func (a *analysis) fact(name string, f *frame) abstractValue {
	if !slices.Contains(a.reads.Facts, name) {
		a.reads.Facts = append(a.reads.Facts, name)
	}
	f.needsStack = f.needsStack || name != engine.FactStack && name != engine.FactSchema
	if name == engine.FactRelated {
		return abstractValue{level: atResource, held: underKeys}
	}
	return map[string]abstractValue{engine.FactTemplate: {level: atTemplate}}[name]
}

func (a *analysis) member(collection abstractValue, key *ast.Term, f *frame) abstractValue {
	member := abstractValue{level: collection.level, path: collection.path.anyMember()}
	isLoop := isUnbound(key, f)
	if collection.held == inSet {
		a.bind(key, member, f)
	} else {
		a.useWhole(a.term(key, f), f)
	}
	if f.positive {
		a.drive(collection.from, isLoop)
	}
	return member
}

func (a *analysis) selection(key *ast.Term, f *frame) *selection {
	name := key.String()
	if variable, isVariable := key.Value.(ast.Var); isVariable {
		name = string(variable) // each _ is a variable of its own
	}
	if selected := f.selected[name]; selected != nil {
		return selected
	}
	selected := &selection{frame: f}
	a.selections = append(a.selections, selected)
	f.selected[name] = selected
	if isUnbound(key, f) {
		f.variables[key.Value.(ast.Var)] = abstractValue{level: atID}
	} else {
		// The key comes from another resource, or names one that a resource event lacks.
		f.needsStack = true
	}
	if f.positive {
		a.drive([]*selection{selected}, true)
	}
	return selected
}

func (a *analysis) drive(selections []*selection, isLoop bool) {
	if isLoop && slices.ContainsFunc(selections, func(selected *selection) bool { return !selected.drives }) {
		a.loops++
	}
	for _, selected := range selections {
		selected.drives = true
	}
}
