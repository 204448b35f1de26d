package rego

import (
	"cmp"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// readPath is the way to a value that a rule reads, kept so that lint can look it up.
type readPath struct {
	lint.Reference
	// of is the resource's selection, whose types may be known only later.
	of *selection
	// at has the place of each step.
	at []*ast.Location
	// loop is the last step over any item. Two paths with the same loop and the same steps lead to one value.
	loop *readPath
	// fallback is the default of the object.get that gave the value.
	fallback *ast.Term
}

func (p *readPath) reference() lint.Reference {
	reference := p.Reference
	if p.of != nil {
		reference.Types = p.of.types
	}
	return reference
}

// requirement is something without which a body has no solution.
type requirement struct {
	// path must lead to a value. That must be one of oneOf, if there are any, and a string for a textFunction.
	path         *readPath
	oneOf        []*cfn.Node
	textFunction string
	at           *ast.Location
	// anyOf, without a path, lists bodies of which one must have a solution.
	anyOf []*frame
	// mistakes is what lint finds in it, and isImpossible says that they keep it from being met.
	mistakes     []*lint.Warning
	isImpossible bool
}

// require adds to a body's requirements. With no body, it only has the requirement checked.
func (a *analysis) require(f *frame, r *requirement) {
	a.requirements = append(a.requirements, r)
	if f != nil {
		f.requirements = append(f.requirements, r)
	}
}

// follow returns the path of the value that a step from another leads to.
func (a *analysis) follow(from, to abstractValue, key *ast.Term, name string, f *frame) *readPath {
	a.lintKey(from, key, name)
	resource := &readPath{Reference: lint.Reference{IsOfResource: true}, of: to.of}
	switch {
	case to.level == atResource && to.of != nil:
		return resource
	case to.level == atResource && from.level == atRoot && a.reads.Subjects != nil:
		resource.Types = a.reads.Subjects.List
		if to.held != alone {
			resource.Types = a.reads.Related
		}
		return resource
	case to.level == atProperties && from.level == atResource:
		name = "Properties"
	case a.isForOPAHook && (from.level == atRoot || from.level == atResource):
		return nil
	}
	if from.path == nil || from.path.fallback != nil && len(members(from.path.fallback.Value)) > 0 {
		return nil
	}
	next := &readPath{Reference: *from.path.Below(name), of: from.path.of, loop: from.path.loop}
	next.at = append(slices.Clip(from.path.at), key.Location)
	if name == "" {
		next.loop = next
	}
	a.require(f, &requirement{path: next})
	return next
}

// anyMember returns the path of one of the values that a collection has gathered from a path.
func (p *readPath) anyMember() *readPath {
	if p == nil {
		return nil
	}
	member := *p
	member.loop = &member
	return &member
}

// withFallback returns the path of what an object.get gives.
func (p *readPath) withFallback(fallback *ast.Term) *readPath {
	if p == nil || !ast.IsConstant(fallback.Value) {
		return nil
	}
	optional := *p
	optional.fallback = fallback
	return &optional
}

// compared notes that a value is tested against a literal, or a collection of them. f is nil unless it must be equal.
func (a *analysis) compared(value abstractValue, literal *ast.Term, f *frame) {
	items := members(literal.Value)
	if ast.IsScalar(literal.Value) {
		items = []*ast.Term{literal}
	}
	if value.path == nil || value.held != alone || len(items) == 0 || isObject(literal) {
		return
	}
	var literals []*cfn.Node
	for _, item := range items {
		if _, isNull := item.Value.(ast.Null); isNull || !ast.IsScalar(item.Value) {
			return
		}
		if item.Equal(value.path.fallback) {
			f = nil
		} else {
			literals = append(literals, new(tracker).node(item))
		}
	}
	a.require(f, &requirement{path: value.path, oneOf: literals, at: literal.Location})
}

// textOperands has, for each common built-in that takes only strings, the operands that a rule fills from the input.
var textOperands = map[string]int{
	ast.StartsWith.Name: 0, ast.EndsWith.Name: 0, ast.Contains.Name: 0, ast.Lower.Name: 0, ast.Upper.Name: 0,
	ast.Split.Name: 0, ast.RegexMatch.Name: 1,
}

// lintCall notes what a call asks of its arguments. isTest says that its result is not kept, so it must hold.
func (a *analysis) lintCall(name string, operands []*ast.Term, arguments []abstractValue, isTest bool, f *frame) {
	if index, takesText := textOperands[name]; takesText && index < len(arguments) {
		if value := arguments[index]; value.path != nil && value.path.fallback == nil && value.held == alone {
			a.require(f, &requirement{path: value.path, textFunction: name, at: operands[index].Location})
		}
	}
	if !isTest || name == ast.NotEqual.Name {
		f = nil
	}
	if len(arguments) != 2 {
		return
	}
	switch name {
	case ast.Equal.Name, ast.NotEqual.Name:
		for i, operand := range operands[:2] {
			if literal := cmp.Or(arguments[i].literal, operand); ast.IsScalar(literal.Value) {
				a.compared(arguments[1-i], literal, f)
			}
		}
	case ast.Member.Name:
		if literal := cmp.Or(arguments[1].literal, operands[1]); !ast.IsScalar(literal.Value) {
			a.compared(arguments[0], literal, f)
		}
		if arguments[1].sources != nil {
			a.require(f, &requirement{anyOf: arguments[1].sources})
		}
		if list := arguments[1]; list.path != nil && list.held == alone && ast.IsScalar(operands[0].Value) {
			item := abstractValue{path: a.follow(list, abstractValue{}, operands[0], "", nil)}
			a.compared(item, operands[0], f)
		}
	}
}

// lintKey warns of keys that belong to another tool's input.
func (a *analysis) lintKey(from abstractValue, key *ast.Term, name string) {
	var holder string
	var names []string
	switch {
	case name == "" || key.Location == nil:
	case name == "contents" && a.seesAll && from.level == elsewhere:
		const message = "the input is one template, and has no contents as under conftest's --combine"
		a.warn(key.Location, &lint.Warning{Message: message})
	case from.level == atRoot && a.isForOPAHook:
		holder = "the input"
		names = []string{"resource", "action"}
	case from.level == atResource && a.isForOPAHook:
		holder = "a resource"
		names = []string{"properties", "type"}
	}
	if len(names) > 0 && !slices.Contains(names, name) && diag.IsNearMiss(name, names) {
		message := holder + " has no key " + name + diag.Suggest(name, names)
		a.warn(key.Location, &lint.Warning{Name: name, Message: message})
	}
}

// lintData is for a reference that leads to no rule. A key that the data lacks is only a warning, since it may be
// optional.
func (a *analysis) lintData(ref ast.Ref) {
	known := ref.GroundPrefix()
	// One that picks among packages, as in data.aws[service][kind].delete, may rightly find none today.
	if !ref.IsGround() && len(a.compiler.GetRulesDynamicWithOpts(known, ast.RulesOptions{})) > 0 {
		return
	}
	value := a.data.Get(ref[1])
	if value == nil && a.undefined == nil {
		a.undefined = known
	}
	for i := 2; value != nil && i < len(known); i++ {
		holder, isMapping := value.Value.(ast.Object)
		name, isText := known[i].Value.(ast.String)
		value = value.Get(known[i])
		if value != nil || !isMapping || !isText || known[i].Location == nil {
			continue
		}
		var keys []string
		for _, key := range holder.Keys() {
			text, _ := key.Value.(ast.String)
			keys = append(keys, string(text))
		}
		message := "no data file defines " + known[:i+1].String() + diag.Suggest(string(name), keys)
		a.warn(known[i].Location, &lint.Warning{Message: message})
	}
}

func (a *analysis) lintType(text string, at *ast.Location) *lint.Warning {
	warning := lint.ResourceType(text, a.schemas)
	if warning != nil && at != nil {
		a.warn(at, warning)
	}
	return warning
}

func (a *analysis) warn(at *ast.Location, warning *lint.Warning) {
	warning.File = at.File
	warning.Line = at.Row
	a.warnings = append(a.warnings, warning)
}
