package guard

import "slices"

// What the two walks over a rule share: analyze.go's for its Reads, and footprint.go's for its Footprint.

// Bounds for rules that call each other without end.
const (
	maxWork  = 100_000
	maxDepth = 64
)

// budget counts what a walk has followed. Once it is spent, the walk proves nothing.
type budget struct{ work, depth int }

func (b *budget) isSpent() bool { return b.work > maxWork }

// enter reports whether one more clause may be followed. If so, leave must be called after it.
func (b *budget) enter() bool {
	b.work++
	if b.depth > maxDepth {
		b.work += maxWork
	}
	if b.isSpent() {
		return false
	}
	b.depth++
	return true
}

func (b *budget) leave() { b.depth-- }

// variables are those that one block or call defines. As in Guard, each is evaluated when it is first used.
type variables[Value any] struct {
	assignments []assignment
	known       map[string]Value
}

func newVariables[Value any](assignments []assignment) variables[Value] {
	return variables[Value]{assignments, map[string]Value{}}
}

// get takes the last assignment to a name. A definition that uses itself finds circular.
func (v variables[Value]) get(name string, circular Value, evaluate func(expression) Value) (_ Value, isDefined bool) {
	if known, ok := v.known[name]; ok {
		return known, true
	}
	for _, assigned := range slices.Backward(v.assignments) {
		if assigned.Name == name {
			v.known[name] = circular
			v.known[name] = evaluate(assigned.Value)
			return v.known[name], true
		}
	}
	return circular, false
}

// itemsOf returns the items of a literal that is a list, and else the literal alone.
func itemsOf(literal any) []any {
	if items, isList := literal.([]any); isList {
		return items
	}
	return []any{literal}
}
