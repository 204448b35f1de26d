package guard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/engine/lint"
)

// level is where in the document a query's values lie.
type level int

const (
	atRoot level = iota
	atResources
	atResource
	atProperties
	atChanges
	atChange
	// deeper is anywhere else in the document, where nothing is cut away.
	deeper
	// computed is a literal, a function's result or a captured key.
	computed
)

// values is what the analysis knows about the result of a query.
type values struct {
	level level
	// texts holds a literal's strings, if it has nothing else.
	texts  []string
	isList bool
	// functions are those that a literal would select if it were compared with keys.
	functions []string
	// section is the root key that the values lie under, or are if isSection is set.
	section   string
	isSection bool
	// attribute is the resource's key that the values are, until the next step is known.
	attribute string
	// span is set while the values come from several resources at once.
	span *span
	// path is the way to the values, if lint can follow it, and scalars are those of a literal.
	path    *lint.Reference
	scalars []*cfn.Node
	// missing is the mistake by which there is never such a value, and none are those by which a filter keeps none.
	missing    *lint.Warning
	none       []*lint.Warning
	isFiltered bool
	// effect gathers what the query and its filters depend on.
	effect effect
}

// span is a selection of resources, narrowed by any filters since.
type span struct {
	types engine.Names
	// ofChanges is set when it selects items of Changes instead.
	ofChanges bool
	// lineage lists the query steps that chose the values.
	lineage []*part
}

// within reports whether s is empty whenever outer is.
func (s *span) within(outer *span) bool {
	return len(s.lineage) >= len(outer.lineage) && slices.Equal(s.lineage[:len(outer.lineage)], outer.lineage)
}

// scope is what is in reach at one point of a rule. Guard's variables are scoped dynamically.
type scope struct {
	parent    *scope
	this      values
	variables variables[values]
	// inResource is set once one resource, or something in one, is the current value.
	inResource bool
}

func (s *scope) with(this values, assignments []assignment) *scope {
	inResource := s.inResource || this.span != nil
	this.span = nil
	this.isFiltered = false
	this.effect = effect{}
	return &scope{parent: s, this: this, variables: newVariables[values](assignments), inResource: inResource}
}

func (a *analysis) variable(name string, s *scope) values {
	for ; s != nil; s = s.parent {
		evaluate := func(e expression) values { return a.expression(e, s) }
		if found, isDefined := s.variables.get(name, values{level: computed}, evaluate); isDefined {
			return found
		}
	}
	// A captured key, whose query may stand anywhere in the file.
	a.reads.SeeAll()
	return values{level: computed, effect: effect{joint: true}}
}

func (a *analysis) expression(e expression, s *scope) values {
	switch {
	case e.Query != nil:
		return a.query(e.Query.Parts, s)
	case e.Literal != nil:
		_, isList := e.Literal.Value.([]any)
		fields, _ := e.Literal.Value.(map[string]any)
		isReference := fields["Ref"] != nil || fields["Fn::GetAtt"] != nil
		texts := a.literal(e.Literal.Value)
		literal := values{level: computed, texts: texts, isList: isList, effect: effect{needsStack: isReference}}
		literal.scalars = scalarsOf(e.Literal.Value)
		literal.functions = functionsMatching(e.Literal.Value)
		return literal
	}
	result := values{level: computed}
	a.readsIDOrClock = a.readsIDOrClock || strings.EqualFold(e.Call.Name, "now")
	for _, argument := range e.Call.Arguments {
		given := a.expression(argument, s)
		result.effect.add(given.effect)
		if e.Call.Name != "count" || given.level == atChanges {
			a.useWhole(given)
		}
		if given.span != nil {
			needsStack := s.inResource || given.level == atResource
			result.effect.add(effect{spans: []*span{given.span}, joint: true, needsStack: needsStack})
		}
	}
	return result
}

// literal returns the strings of a string or a list of them. A regular expression is written
// between slashes, so no string that starts with one is trusted.
func (a *analysis) literal(value any) []string {
	switch value := value.(type) {
	case string:
		a.warn(lint.ResourceType(value, a.input.Schemas))
		a.reads.NoteLiteral(value)
		a.mentionsDelete = a.mentionsDelete || strings.Contains(value, "DELETE")
		if !strings.HasPrefix(value, "/") {
			return []string{value}
		}
	case []any:
		var texts []string
		for _, item := range value {
			texts = append(texts, a.literal(item)...)
		}
		if len(texts) == len(value) {
			return texts
		}
	case map[string]any:
		for key, item := range value {
			a.noteFunctions([]string{key})
			a.literal(item)
		}
	}
	return nil
}

// functionsMatching returns the functions that a literal names, by a string or by a pattern with Fn or Ref in it.
func functionsMatching(value any) []string {
	var names []string
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			names = append(names, functionsMatching(item)...)
		}
	case string:
		if engine.NamesFunction(value) {
			return []string{value}
		}
		if !strings.HasPrefix(value, "/") || !mentionsFunction.MatchString(value) {
			return nil
		}
		pattern, err := regexp.Compile(strings.Trim(value, "/"))
		for _, name := range valueFunctions {
			if err != nil || pattern.MatchString(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

var mentionsFunction = regexp.MustCompile(`(?i)fn|ref`)

// valueFunctions are the functions that can give a property its value.
var valueFunctions = []string{
	intrinsic.Ref, intrinsic.Base64, intrinsic.Cidr, intrinsic.FindInMap, intrinsic.GetAtt, intrinsic.GetAZs,
	intrinsic.GetStackOutput, intrinsic.If, intrinsic.ImportValue, intrinsic.Join, intrinsic.Length, intrinsic.Select,
	intrinsic.Split, intrinsic.Sub, intrinsic.ToJSONString,
}

// useWhole notes that the values are looked at as a whole, so that nothing in them can be cut away.
func (a *analysis) useWhole(v values) {
	switch v.level {
	case atRoot, atResources:
		a.reads.SeeAll()
		a.seesAll = true
	case atResource:
		a.reads.Attributes.All = true
		a.reads.Properties.All = true
	case atProperties:
		a.reads.Properties.All = true
	case atChanges:
		a.reads.ChangeFields.All = true
		a.readsAllChanges = true
	case atChange:
		a.reads.ChangeFields.All = true
	case deeper, computed:
	}
}
