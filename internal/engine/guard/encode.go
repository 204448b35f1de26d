package guard

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
	"github.com/cfngate/cfngate/internal/engine"
)

// mark tells the shim how to treat a value (see document.rs).
type mark uint32

const (
	plain mark = iota
	unknown
	reference
	holder
	item
	opaque
)

// markBits is how many of the low bits of a value's column hold its mark.
const markBits = 3

// encoding is a document in the shim's binary form, with the way back from its numbers.
type encoding struct {
	bytes []byte
	// values and resources are indexed by the shim's numbers, which start at 1.
	values    []encodedValue
	resources []string
	writtenForms
	pc *symbolic.PathCondition
	// lastID is where the bytes hold the last logical ID.
	lastID [2]int
}

type encodedValue struct {
	node   *cfn.Node
	parent int
	// step leads here from parent: a key, or else an index.
	key   string
	index int
	// isItem is set when node is an unknown list, and this value stands for any one of its items.
	isItem bool
}

// spareEncodings lend their buffers to later ones.
var spareEncodings = sync.Pool{New: func() any { return &encoding{} }}

func encode(in engine.Input, forms writtenForms) *encoding {
	e := spareEncodings.Get().(*encoding)
	*e = encoding{
		bytes:        append(e.bytes[:0], 0),
		values:       append(e.values[:0], encodedValue{}),
		resources:    []string{""},
		writtenForms: forms,
		pc:           in.PathCondition,
	}
	if !in.AsWritten {
		e.bytes[0] = 1 // the document is typed
	}
	e.value(encodedValue{node: in.Document}, 0)
	return e
}

// isOpaque reports whether not even the type of a value is known.
func isOpaque(node *cfn.Node) bool { return node.WillBe(cfn.Null) }

var emptyText = cfn.NewString("", cfn.Pos{})

// value encodes a node of the document, and reports whether it or anything in it is marked.
func (e *encoding) value(at encodedValue, resource int) bool {
	number := len(e.values)
	e.values = append(e.values, at)
	form := e.formOf(at.node)
	if form == nil {
		return e.resolved(number, resource)
	}
	start := len(e.bytes)
	if e.hidesForm(at.node) {
		e.resolved(number, resource)
	} else {
		// A mapping keeps its own keys beside the function's.
		call := spelledOut(form).Fields[0]
		e.head(&cfn.Node{Kind: cfn.Map, Fields: slices.Concat(form.Fields, at.node.Fields)}, number, resource, plain)
		e.text(call.Key)
		e.written(call.Value, number, resource)
		e.fields(number, resource)
	}
	e.setMark(start, reference)
	forms := e.writtenForms
	e.writtenForms = writtenForms{}
	e.resolved(number, resource)
	e.writtenForms = forms
	return true
}

// resolved encodes the value with the given number, or a stand-in of its shape.
func (e *encoding) resolved(number, resource int) bool {
	node := e.values[number].node
	if len(node.Items) == 1 && node.Items[0].IsSpliced() {
		node = node.Items[0]
		e.values[number].node = node
	}
	switch {
	case isOpaque(node):
		e.head(cfn.NewList(node.Pos, emptyText), number, resource, opaque)
		e.head(emptyText, number, resource, opaque)
	case node.WillBe(cfn.List) && e.pc.HasNoItems(node):
		e.head(cfn.NewList(node.Pos), number, resource, plain)
	case node.WillBe(cfn.List):
		e.head(cfn.NewList(node.Pos, emptyText), number, resource, unknown)
		at := e.values[number]
		at.isItem = true
		e.head(emptyText, len(e.values), resource, item)
		e.values = append(e.values, at)
	case node.Is(cfn.Unknown):
		e.head(emptyText, number, resource, unknown)
	default:
		return e.known(number, resource)
	}
	return true
}

func (e *encoding) known(number, resource int) bool {
	node := e.values[number].node
	start := len(e.bytes)
	e.head(node, number, resource, plain)
	isMarked := false
	for i, each := range node.Items {
		if each.IsSpliced() { // no stand-in has this shape, so such items can only be judged apart
			e.pc.GiveUp(each)
		}
		isMarked = e.value(encodedValue{node: each, parent: number, index: i}, resource) || isMarked
	}
	isMarked = e.fields(number, resource) || isMarked
	if isMarked {
		e.setMark(start, holder)
	}
	return isMarked
}

func (e *encoding) fields(number, resource int) bool {
	at := e.values[number]
	isMarked := false
	for _, field := range at.node.Fields {
		if at.parent == 1 && at.key == "Resources" {
			resource = len(e.resources)
			e.resources = append(e.resources, field.Key)
			e.lastID = [2]int{len(e.bytes), len(e.bytes) + 4 + len(field.Key)}
		}
		e.text(field.Key)
		child := encodedValue{node: field.Value, parent: number, key: field.Key, index: -1}
		isMarked = e.value(child, resource) || isMarked
	}
	return isMarked
}

// written encodes a part of a written form as plain data, all of it under the number of the value.
func (e *encoding) written(part *cfn.Node, number, resource int) {
	part = spelledOut(part)
	e.head(part, number, resource, plain)
	for _, each := range part.Items {
		e.written(each, number, resource)
	}
	for _, field := range part.Fields {
		e.text(field.Key)
		e.written(field.Value, number, resource)
	}
}

// setMark replaces the mark of the value whose head starts at the given byte.
func (e *encoding) setMark(start int, m mark) {
	const column = 5 // after the tag and the line
	e.bytes[start+column] = e.bytes[start+column]>>markBits<<markBits | byte(m)
}

// head encodes a scalar, or the start of a list or map.
func (e *encoding) head(node *cfn.Node, number, resource int, m mark) {
	tagAt := len(e.bytes)
	e.bytes = append(e.bytes, 'n')
	e.count(number)
	e.count(resource<<markBits | int(m))
	switch node.Kind {
	case cfn.String:
		e.bytes[tagAt] = 's'
		e.text(node.Text)
	case cfn.Bool:
		e.bytes[tagAt] = node.Text[0]
	case cfn.Number:
		e.bytes[tagAt] = 'i'
		whole, err := strconv.ParseInt(node.Text, 10, 64)
		bits := uint64(whole)
		if err != nil {
			e.bytes[tagAt] = 'd'
			bits = math.Float64bits(node.Float())
		}
		e.bytes = binary.LittleEndian.AppendUint64(e.bytes, bits)
	case cfn.List:
		e.bytes[tagAt] = '['
		e.count(len(node.Items))
	case cfn.Map:
		e.bytes[tagAt] = '{'
		e.count(len(node.Fields))
	case cfn.Null, cfn.Unknown:
	}
}

func (e *encoding) count(n int) { e.bytes = binary.LittleEndian.AppendUint32(e.bytes, uint32(n)) }

func (e *encoding) text(text string) {
	e.count(len(text))
	e.bytes = append(e.bytes, text...)
}

// path leads from the root to the value with the given number.
func (e *encoding) path(number int) cfn.Path {
	var steps cfn.Path
	for ; number > 1; number = e.values[number].parent {
		at := e.values[number]
		if at.index < 0 {
			steps = append(steps, cfn.Key(at.key))
		} else {
			steps = append(steps, cfn.Index(at.index))
		}
	}
	slices.Reverse(steps)
	return steps
}
