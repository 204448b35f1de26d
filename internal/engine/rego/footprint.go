package rego

import (
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/cfngate/cfngate/internal/engine/footprint"
)

// flow follows the input's values through a rule, to find its Footprint.
type flow struct {
	entry *entry
	// work counts what has been followed. Past maxWork, nothing is proved.
	work int
}

// query is one body being followed.
type query struct {
	variables map[ast.Var]*source
	// loops holds, for each variable that goes through a collection's keys, how that collection is written.
	loops map[ast.Var]ast.Ref
	// uses are those on which a solution depends.
	uses footprint.Uses
	// iterates is set when the body can have several solutions.
	iterates bool
}

func newQuery() *query {
	return &query{variables: map[ast.Var]*source{}, loops: map[ast.Var]ast.Ref{}}
}

// inner returns a body that sees this one's variables.
func (q *query) inner() *query {
	return &query{variables: maps.Clone(q.variables), loops: maps.Clone(q.loops)}
}

func (q *query) add(uses ...footprint.Uses) {
	for _, each := range uses {
		q.uses = append(q.uses, each...)
	}
}

// holds returns the uses on which it depends whether the body has a solution.
func (q *query) holds() footprint.Uses {
	if q.iterates {
		return q.uses.ForSome()
	}
	return q.uses
}

func (q *query) isUnbound(term *ast.Term) bool {
	name, isVariable := term.Value.(ast.Var)
	return isVariable && q.variables[name] == nil && !ast.RootDocumentNames.Contains(term)
}

// footprint has one clause, since nothing ties a result to the place that it points at.
func (e *entry) footprint() footprint.Footprint {
	f := &flow{entry: e}
	q := newQuery()
	f.body(e.rule.Body, q)
	result := f.term(e.rule.Head.Key, q)
	if e.isWhole {
		result = f.results(result, q)
	}
	if f.work > maxWork {
		return footprint.Everything()
	}
	return footprint.Footprint{{Uses: append(q.holds(), inWords(result)...)}}
}

// results goes through the value of a rule that gives all its results at once.
func (f *flow) results(all *source, q *query) *source {
	if f.entry.isHookDecision || all.fields != nil || len(all.paths) > 0 {
		q.add(all.whole())
		return &source{}
	}
	key, member := f.loop(all, q)
	if all.isOrdered || all.isKeyed {
		return literalOf(key, member)
	}
	return member
}

// inWords returns the uses that go into a result. The positions in its path are left out, as they are put right
// when items are judged apart.
func inWords(result *source) footprint.Uses {
	rest := *result
	rest.fields = maps.Clone(result.fields)
	delete(rest.fields, "path")
	path := slices.DeleteFunc(result.fields["path"].whole(), func(use footprint.Use) bool {
		return use.Kind == footprint.Position
	})
	return append(rest.whole(), path...).With(func(use *footprint.Use) { use.InWords = true })
}

func (f *flow) body(body ast.Body, q *query) {
	for _, expression := range body {
		f.work += 1 + len(q.uses)/100
		if f.work > maxWork {
			return
		}
		if len(expression.With) > 0 {
			q.add(footprint.Anything())
		}
		if expression.Negated {
			inner := q.inner()
			f.expression(expression, inner)
			q.add(inner.holds().Negated())
		} else {
			f.expression(expression, q)
		}
	}
}

func (f *flow) expression(expression *ast.Expr, q *query) {
	switch terms := expression.Terms.(type) {
	case *ast.Term:
		if ref, isRef := terms.Value.(ast.Ref); isRef {
			q.add(f.ref(ref, true, q).surface())
		} else {
			q.add(f.term(terms, q).surface())
		}
	case []*ast.Term:
		if expression.IsEquality() {
			f.unify(terms[1], terms[2], q)
		} else {
			f.call(expression.Operator(), terms[1:], q)
		}
	case *ast.Every:
		f.every(terms, q)
	default:
		q.add(footprint.Anything())
	}
}

// every holds unless there is some member for which its body does not.
func (f *flow) every(every *ast.Every, q *query) {
	domain := f.term(every.Domain, q)
	q.add(domain.surface())
	members := q.inner()
	key, member := f.loop(domain, members)
	if every.Key != nil {
		f.bind(every.Key, key, members)
	}
	f.bind(every.Value, member, members)
	body := members.inner()
	f.body(every.Body, body)
	members.add(body.holds().Negated())
	q.add(members.holds().Negated())
}

func (f *flow) unify(left, right *ast.Term, q *query) {
	_, isRef := left.Value.(ast.Ref)
	if q.isUnbound(right) || isRef && !q.isUnbound(left) {
		left, right = right, left
	}
	if name, isVariable := left.Value.(ast.Var); isVariable && right.Equal(ast.InternedTerm(0)) {
		if size := q.variables[name]; size != nil && size.counts != nil {
			q.add(f.hasMembers(size.counts).Negated())
			return
		}
	}
	f.bind(left, f.term(right, q), q)
}

// bind gives a new variable its value. Anything else is compared with the value.
func (f *flow) bind(pattern *ast.Term, value *source, q *query) {
	if q.isUnbound(pattern) {
		q.variables[pattern.Value.(ast.Var)] = value
		return
	}
	q.add(f.compare(f.term(pattern, q), value))
}

// compare returns the uses of a comparison. A scalar differs from every collection, whatever that holds.
func (f *flow) compare(a, b *source) footprint.Uses {
	if a.isConstant || b.isConstant {
		return slices.Concat(a.surface(), b.surface())
	}
	return slices.Concat(f.whole(a), f.whole(b))
}

// whole returns the uses of an operation that looks at all of a value, and so at the functions that it was written as.
func (f *flow) whole(value *source) footprint.Uses {
	return append(value.whole(), f.functionsIn(value)...)
}

// functionsIn returns the uses of finding the functions that anything in a value was written as.
func (f *flow) functionsIn(value *source) footprint.Uses {
	if !f.entry.check.Reads.References || value == nil {
		return nil
	}
	uses := footprint.Of(footprint.Whole, footprint.AsWritten(value.paths, "Ref")).Unordered()
	uses = append(uses, f.functionsIn(value.member)...)
	for _, field := range value.fields {
		uses = append(uses, f.functionsIn(field)...)
	}
	return uses
}

func (f *flow) term(term *ast.Term, q *query) *source {
	switch value := term.Value.(type) {
	case ast.Var:
		return f.variable(term, q)
	case ast.Ref:
		return f.ref(value, f.isWholeRule(value), q)
	case ast.String:
		return &source{isConstant: true, isText: true, texts: []string{string(value)}}
	case ast.Null, ast.Boolean, ast.Number:
		return &source{isConstant: true, isTrue: term.Equal(ast.InternedTerm(true))}
	case *ast.Array, ast.Set:
		var items []*source
		for _, item := range members(value) {
			items = append(items, f.term(item, q))
		}
		collection := literalOf(items...)
		_, collection.isOrdered = value.(*ast.Array)
		return collection
	case ast.Object:
		return f.object(value, q)
	case *ast.ArrayComprehension:
		list := f.comprehension(nil, value.Term, value.Body, q)
		list.isOrdered = true
		return list
	case *ast.SetComprehension:
		return f.comprehension(nil, value.Term, value.Body, q)
	case *ast.ObjectComprehension:
		return f.comprehension(value.Key, value.Value, value.Body, q)
	default:
		q.add(footprint.Anything())
		return &source{}
	}
}

// isWholeRule reports whether a reference is to the rule that gives all the results, where false gives none.
func (f *flow) isWholeRule(ref ast.Ref) bool {
	return f.entry.isWhole && slices.ContainsFunc(f.entry.rule.Body, func(expression *ast.Expr) bool {
		return expression.IsEquality() && expression.Operand(0).Equal(f.entry.rule.Head.Key) &&
			ref.Equal(expression.Operand(1).Value)
	})
}

func (f *flow) variable(term *ast.Term, q *query) *source {
	name := term.Value.(ast.Var)
	switch {
	case term.Equal(ast.InputRootDocument) && f.entry.isForOPAHook:
		subject := footprint.Below(footprint.Root(), "Resource")
		properties := &source{paths: footprint.Below(subject, "Properties")}
		resource := &source{fields: map[string]*source{"properties": properties}, member: &source{}, isKeyed: true}
		return &source{fields: map[string]*source{"resource": resource}, member: &source{}, isKeyed: true}
	case term.Equal(ast.InputRootDocument):
		return &source{paths: footprint.Root()}
	case term.Equal(ast.DefaultRootDocument):
		q.add(footprint.Anything())
		return &source{}
	case q.variables[name] == nil: // it stands in a pattern, and the caller uses all of what that is matched with
		q.variables[name] = &source{}
	}
	return q.variables[name]
}

func (f *flow) object(object ast.Object, q *query) *source {
	built := &source{fields: map[string]*source{}, isKeyed: true}
	object.Foreach(func(key, value *ast.Term) {
		if name, isText := key.Value.(ast.String); isText {
			built.fields[string(name)] = f.term(value, q)
			return
		}
		q.add(f.term(key, q).whole())
		built.member = either(built.member, f.term(value, q))
	})
	return built
}

func (f *flow) comprehension(key, value *ast.Term, body ast.Body, q *query) *source {
	inner := q.inner()
	f.body(body, inner)
	member := f.term(value, inner)
	if key == nil {
		return &source{member: member, gathers: inner.holds()}
	}
	return keyed(f.term(key, inner), member, inner.holds())
}
