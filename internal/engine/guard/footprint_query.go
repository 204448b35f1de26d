package guard

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/footprint"
)

// selection is what a query or an expression may give.
type selection struct {
	paths []footprint.Path
	// chosen are the uses that decide which values it gives. Those from lastLoop on are of the last loop and its
	// filters, and those before lastFilter decide whether it gives any.
	chosen               footprint.Uses
	lastLoop, lastFilter int
	isFiltered           bool
	// endsInLoop is set when no step after the last loop can miss a value.
	endsInLoop bool

	// isComputed is set for what is not the document's, and isLiteral for what is written in the rule.
	isComputed, isLiteral bool
	// isScalars says that a literal holds no mapping, and texts are its strings if it has nothing else.
	isScalars bool
	texts     []string
}

func (s *selection) add(uses footprint.Uses) { s.chosen = slices.Concat(s.chosen, uses) }

// bindings are what is in reach at one point of a rule.
type bindings struct {
	parent    *bindings
	this      []footprint.Path
	variables variables[selection]
}

func (b *bindings) with(this []footprint.Path, assignments []assignment) *bindings {
	return &bindings{parent: b, this: this, variables: newVariables[selection](assignments)}
}

func (f *flow) variable(name string, s *bindings) selection {
	unproved := selection{chosen: footprint.Anything(), isComputed: true}
	for ; s != nil; s = s.parent {
		evaluate := func(e expression) selection { return f.expression(e, s) }
		if found, isDefined := s.variables.get(name, unproved, evaluate); isDefined {
			return found
		}
	}
	return unproved // a captured key, whose query may stand anywhere in the file
}

func (f *flow) expression(e expression, s *bindings) selection {
	switch {
	case e.Query != nil:
		return f.query(e.Query.Parts, s)
	case e.Literal != nil:
		return literalSelection(e.Literal.Value)
	}
	// A function's result stands where its first argument does, so that is where a failure points.
	result := selection{isComputed: true, isFiltered: true}
	for _, argument := range e.Call.Arguments {
		given := f.expression(argument, s)
		result.paths = footprint.Union(result.paths, given.paths)
		result.add(slices.Concat(given.chosen, footprint.Of(footprint.Surface, given.paths)).Unordered())
		if e.Call.Name != "count" {
			result.add(f.whole(given.paths, true).Unordered())
		}
	}
	result.lastFilter = len(result.chosen)
	return result
}

func literalSelection(value any) selection {
	items := itemsOf(value)
	result := selection{isComputed: true, isLiteral: true, isScalars: true}
	for _, item := range items {
		switch item := item.(type) {
		case string:
			if !strings.HasPrefix(item, "/") { // a regular expression is written between slashes
				result.texts = append(result.texts, item)
			}
		case map[string]any, []any:
			result.isScalars = false
		}
	}
	if len(result.texts) < len(items) {
		result.texts = nil
	}
	return result
}

func (f *flow) query(parts []part, s *bindings) selection {
	current := selection{paths: s.this, isComputed: len(s.this) == 0}
	for i := 0; i < len(parts); i++ {
		step := parts[i]
		f.work += len(current.paths) + len(current.chosen)/100
		switch {
		case f.isSpent():
			return selection{}
		case isVariable(step) && i == 0:
			current = f.variable(step.Key[1:], s)
			// The parser puts [*] after a variable, and the evaluator passes over it.
			if len(parts) > 1 && parts[1].Kind == "AllIndices" {
				i++
			}
		case step.Kind == "This":
		case isVariable(step):
			current = f.computedKey(current, f.variable(step.Key[1:], s))
		case step.Kind == "Key" && !isIndex(step.Key):
			current = f.keys(current, step.Key)
		case step.Kind == "AllValues", step.Kind == "AllIndices" && step.Capture != "":
			current = f.members(current, footprint.Lists|footprint.Maps)
		case step.Kind == "AllIndices":
			current = f.members(current, footprint.Lists)
		case step.Kind == "Filter":
			current = f.filter(current, step.Filter, i > 0 && parts[i-1].Kind == "Key", s)
		case step.Kind == "MapKeyFilter":
			current = f.fetched(current, f.expression(*step.Keys.Right, s))
		default:
			current = f.fetched(current, selection{})
		}
	}
	return current
}

func isIndex(key string) bool { return strings.Trim(key, "-0123456789") == "" }

func (f *flow) keys(from selection, keys ...string) selection {
	var variants []string
	for _, key := range keys {
		variants = append(variants, f.variantsOf(key)...)
	}
	if at := slices.IndexFunc(variants, engine.NamesFunction); at >= 0 {
		from.paths = footprint.AsWritten(from.paths, variants[at])
	} else {
		from.paths = footprint.Below(from.paths, variants...)
	}
	from.endsInLoop = false
	from.texts = nil
	return from
}

// members goes through the collections of some shapes. Any other value stands for itself.
func (f *flow) members(from selection, shapes footprint.Shapes) selection {
	collections := footprint.Only(from.paths, shapes)
	from.add(footprint.Of(footprint.Emptiness, collections)) // an empty collection is a missing value
	if f.references && shapes&footprint.Maps != 0 {
		from.add(footprint.Of(footprint.Surface, footprint.AsWritten(from.paths, "Ref")))
	}
	from.add(footprint.Of(footprint.Surface, from.paths))
	from.lastLoop = len(from.chosen)
	from.add(footprint.Of(footprint.Loop, collections))
	from.paths = footprint.Union(footprint.Below(collections), footprint.Only(from.paths, shapes.Others()))
	from.endsInLoop = true
	return from
}

// filter applies to the items of a list and, after a key, to the values of a mapping.
func (f *flow) filter(from selection, filter lines, isAfterKey bool, s *bindings) selection {
	if isAfterKey {
		from = f.members(from, footprint.Lists|footprint.Maps)
	} else {
		lastLoop := from.lastLoop
		endsInLoop := from.endsInLoop
		from = f.members(from, footprint.Lists)
		if endsInLoop {
			from.lastLoop = lastLoop
		}
	}
	from.add(notPassing(f.lines(filter, s.with(from.paths, nil))).uses.Negated())
	from.lastFilter = len(from.chosen)
	from.isFiltered = true
	from.texts = nil
	return from
}

// computedKey steps to the keys that a variable holds.
func (f *flow) computedKey(from, keys selection) selection {
	if len(keys.texts) > 0 && !slices.ContainsFunc(keys.texts, isIndex) {
		return f.keys(from, keys.texts...)
	}
	return f.fetched(from, keys)
}

// fetched steps to members that are picked by their keys or indexes.
func (f *flow) fetched(from, keys selection) selection {
	loops := footprint.Of(footprint.Loop, from.paths).With(func(use *footprint.Use) { use.IsLookup = true })
	from.add(slices.Concat(loops, keys.chosen, f.whole(keys.paths, true)).Unordered())
	if f.references {
		from.add(footprint.Of(footprint.Surface, footprint.AsWritten(from.paths, "Ref")))
	}
	from.paths = footprint.Below(from.paths)
	from.lastFilter = len(from.chosen)
	from.isFiltered = true
	from.endsInLoop = false
	from.texts = nil
	return from
}
