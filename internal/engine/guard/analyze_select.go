package guard

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// selectResources takes the step from Resources to some of them, and returns the last part that it used.
func (a *analysis) selectResources(v values, parts []part, i int, s *scope) (values, int) {
	step := &parts[i]
	v.level = atResource
	v.path = &lint.Reference{IsOfResource: true}
	var keys *values
	if name, isVariable := strings.CutPrefix(step.Key, "%"); isVariable {
		keys = new(a.variable(name, s))
	} else if step.Kind == "MapKeyFilter" {
		keys = new(a.expression(*step.Keys.Right, s))
	}
	// `keys in` a string also takes each logical ID that is a part of it.
	isLookup := keys != nil && keys.level == deeper && !step.Keys.Operator.Negated && step.Keys.Operator.Name != "In"
	if isLookup {
		a.reads.Lookups = true
		v.effect.add(a.joined(*keys, s))
		v.effect.add(effect{needsStack: true, joint: !s.inResource})
		return v, i
	}
	selected := &span{types: engine.Names{All: true}, lineage: []*part{step}}
	// Keys captured before the filter would include those of resources that are cut away.
	if step.Kind == "AllValues" && step.Capture == "" && i+1 < len(parts) && parts[i+1].Kind == "Filter" {
		i++
		step = &parts[i]
	} else if step.Kind == "Filter" && i > 0 && parts[i-1].Kind != "Key" {
		a.useWhole(values{level: atResources})
	}
	v.span = selected
	switch step.Kind {
	case "Filter":
		selected.types = a.filteredTypes(step.Filter, s)
		v = a.filter(v, step, true, s)
		v.path = &lint.Reference{IsOfResource: true, Types: selected.types.List}
	case "AllValues", "AllIndices":
	default:
		v.effect.add(effect{joint: true, needsStack: true})
		if keys != nil {
			v.effect.add(a.joined(*keys, s))
		} else if step.Kind == "Key" {
			a.reads.Keys.Add(step.Key)
		}
	}
	v.effect.joint = v.effect.joint || step.Capture != ""
	selectsByID := !slices.Contains([]string{"Filter", "AllValues", "AllIndices"}, step.Kind)
	a.readsIDOrClock = a.readsIDOrClock || step.Capture != "" || selectsByID
	a.reads.Types.All = a.reads.Types.All || selected.types.All
	a.reads.Types.Add(selected.types.List...)
	return v, i
}

// selectChanges takes the step from Changes to some of its items.
func (a *analysis) selectChanges(v values, step *part, s *scope) values {
	if step.Capture != "" || step.Kind != "Filter" && step.Kind != "AllIndices" && step.Kind != "AllValues" {
		v = a.children(v)
		if step.Kind == "MapKeyFilter" || step.Kind == "Filter" || strings.HasPrefix(step.Key, "%") {
			a.reads.SeeAll()
		}
		return v
	}
	v.level = atChange
	v.path = &lint.Reference{Path: []string{"Changes", ""}}
	v.isSection = false
	v.span = &span{types: engine.Names{All: true}, ofChanges: true, lineage: []*part{step}}
	if step.Kind == "Filter" {
		return a.filter(v, step, true, s)
	}
	return v
}

// filteredTypes finds a line of the filter that admits only certain types.
func (a *analysis) filteredTypes(filter lines, s *scope) engine.Names {
	for _, line := range filter {
		var types engine.Names
		for i := range line {
			named := a.admittedTypes(line[i].unwrapped(), s)
			types.All = types.All || len(named) == 0
			types.Add(named...)
		}
		if !types.All {
			return types
		}
	}
	return engine.Names{All: true}
}

func (a *analysis) admittedTypes(c *clause, s *scope) []string {
	check := c.Check
	if check == nil || c.Negated || check.Operator.Negated || check.Right == nil {
		return nil
	}
	if len(check.Left.Parts) != 1 || check.Left.Parts[0].Key != "Type" {
		return nil
	}
	compared := check.Right.Query
	if compared != nil && (!strings.HasPrefix(compared.Parts[0].Key, "%") || len(compared.Parts) > 1) {
		return nil
	}
	right := a.expression(*check.Right, s)
	// `in` a lone string asks for a substring.
	if check.Operator.Name == "Eq" || check.Operator.Name == "In" && right.isList {
		return right.texts
	}
	return nil
}
