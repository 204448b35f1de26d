package guard

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/engine"
)

func (a *analysis) query(parts []part, s *scope) values {
	current := s.this
	for i := 0; i < len(parts); i++ {
		step := &parts[i]
		name, isVariable := strings.CutPrefix(step.Key, "%")
		switch {
		case isVariable && i == 0:
			current = a.variable(name, s)
			// The parser puts [*] after a variable, and the evaluator passes over it.
			if len(parts) > 1 && parts[1].Kind == "AllIndices" {
				i++
			}
		case current.level == atChanges && step.Kind != "This":
			current = a.selectChanges(current, step, s)
		case step.Kind == "This", step.Kind == "AllIndices" && step.Capture == "" && current.level < deeper:
		case current.level == atResources:
			current, i = a.selectResources(current, parts, i, s)
		case isVariable:
			current = a.variableKey(current, a.variable(name, s), s)
		case step.Kind == "Key":
			current = a.key(current, step.Key)
		case step.Kind == "Filter":
			current = a.filter(current, step, i > 0 && parts[i-1].Kind != "Key", s)
		case step.Kind == "MapKeyFilter":
			keys := a.expression(*step.Keys.Right, s)
			isStackOnly := func(key string) bool { return !engine.InResourceEvent(key, "") }
			if current.level == atResource && slices.ContainsFunc(keys.texts, isStackOnly) {
				current.effect.needsStack = true
			}
			current = a.variableKey(a.children(current), keys, s)
			current = current.narrowed(step)
			current.isFiltered = true
		default:
			current = a.children(current)
		}
	}
	if current.attribute != "" {
		current.effect.needsStack = current.effect.needsStack || !engine.InResourceEvent(current.attribute, "")
	}
	return current
}

func (v values) narrowed(step *part) values {
	if v.span != nil {
		v.span = new(*v.span)
		v.span.lineage = append(slices.Clip(v.span.lineage), step)
	}
	return v
}

func (a *analysis) key(v values, key string) values {
	variants := a.variantsOf(key)
	is := func(name string) bool { return slices.Contains(variants, name) }
	attribute := v.attribute
	if v.isSection && v.section == "Previous" && !slices.ContainsFunc(variants, engine.IsSection) {
		a.forResourceEvents = true
	}
	a.reads.Keys.Add(key)
	a.reads.NoteLiteral(key)
	if v.level != atRoot && slices.Contains(a.reads.Sections.List, "Changes") {
		a.needsWholeChange = a.needsWholeChange || !engine.ChangeInResourceEvent(key)
	}
	v.texts = nil
	v.isSection = false
	v.attribute = ""
	v.scalars = nil
	v = a.lintPath(v.below(key))
	switch v.level {
	case atRoot:
		if is("Resources") {
			v.level = atResources
			break
		}
		a.reads.Sections.Add(variants...)
		v.level = deeper
		v.section = key
		v.isSection = true
		if is("Changes") {
			v.level = atChanges
		}
		inEvent := slices.ContainsFunc(variants, engine.AtResourceEventRoot) || isTypeName(key) ||
			is("Changes") && a.changeInEvent || slices.ContainsFunc(a.given, is)
		v.effect.needsStack = v.effect.needsStack || !inEvent
	case atChange:
		a.reads.ChangeFields.Add(variants...)
		v.level = deeper
	case atResource:
		a.reads.Attributes.Add(variants...)
		v.level = deeper
		if is("Properties") {
			v.level = atProperties
		} else if !is("Type") {
			v.attribute = key
		}
	case atProperties:
		a.reads.Properties.Add(variants...)
		v.level = deeper
	default:
		isReference := a.noteFunctions(variants)
		v.effect.needsStack = v.effect.needsStack || isReference ||
			attribute != "" && !engine.InResourceEvent(attribute, key)
	}
	return v
}

// noteFunctions has the rule see the written form of each function among the keys, and reports whether there is any.
func (a *analysis) noteFunctions(keys []string) bool {
	isAny := false
	for _, key := range keys {
		if engine.NamesFunction(key) {
			a.reads.Keys.Add(key)
			a.reads.References = true
			isAny = true
		}
	}
	return isAny
}

func (v values) below(step string) values {
	if v.path != nil {
		v.path = v.path.Below(step)
	}
	return v
}

// isTypeName recognises the root key of the documents that some of AWS's rules also accept.
func isTypeName(key string) bool { return strings.Count(key, "::") == 2 }

// variableKey steps to the keys that a variable holds.
func (a *analysis) variableKey(v, keys values, s *scope) values {
	if len(keys.texts) == 1 && v.level < deeper {
		return a.key(v, keys.texts[0])
	}
	if a.noteFunctions(slices.Concat(keys.texts, keys.functions)) {
		v.effect.needsStack = true
	}
	v = a.children(v)
	v.effect.add(a.joined(keys, s))
	return v
}

// joined is the effect of using values to choose among, or compare with, other values.
func (a *analysis) joined(v values, s *scope) effect {
	joined := v.effect
	if v.span != nil {
		joined.add(effect{spans: []*span{v.span}, joint: true, needsStack: s.inResource})
	}
	return joined
}

func (a *analysis) children(v values) values {
	a.useWhole(v)
	v = v.below("")
	v.scalars = nil
	v.effect.needsStack = v.effect.needsStack || v.attribute != ""
	v.level = max(v.level, deeper)
	v.isSection = false
	v.attribute = ""
	return v
}

// filter applies to the value itself after * or [*], and to its children after a key.
func (a *analysis) filter(v values, step *part, ofItself bool, s *scope) values {
	if !ofItself {
		v = a.children(v)
	}
	inner := a.lines(step.Filter, s.with(v, nil))
	v.effect.add(effect{spans: inner.spans, joint: inner.joint || len(inner.spans) > 0, needsStack: inner.needsStack})
	v.isSection = false
	v.texts = nil
	v.isFiltered = true
	if v.none == nil {
		v.none = inner.fate.neverPasses
	}
	return v.narrowed(step)
}
