package schema

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
)

// A record is one Resource, deflated. It holds the length of its text, the
// text (every string, each ended by a zero byte), and then uvarints: the number
// of identifiers, the traits, the numbers of create-only and of conditionally
// create-only paths, the number of shapes, and for each shape its kind, flags,
// number of enum values, number of fields, and links to its fields, other and
// item. A link is a shape's position counted from 1, or 0 for nil. The first
// shape is Properties. Text is kept apart because it compresses better so.

func encodeRecord(r *Resource) ([]byte, error) {
	shapes, links := numberShapes(r.Properties)
	var w recordWriter
	w.strings(r.Identifier)
	w.number(int(r.declared.traits))
	w.strings(r.declared.createOnly)
	w.strings(r.declared.conditional)
	w.number(len(shapes))
	for _, s := range shapes {
		w.number(int(s.kind))
		w.number(int(s.flags))
		w.strings(s.enum)
		w.strings(s.names)
		for _, child := range s.children() {
			w.number(links[child])
		}
	}

	var out bytes.Buffer
	deflater, err := flate.NewWriter(&out, flate.BestCompression)
	if err != nil {
		return nil, err
	}
	plain := binary.AppendUvarint(nil, uint64(len(w.text)))
	if _, err := deflater.Write(append(append(plain, w.text...), w.numbers...)); err != nil {
		return nil, err
	}
	if err := deflater.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func (s *Shape) children() []*Shape {
	return append(slices.Clip(s.fields), s.other, s.item)
}

// numberShapes lists the shapes under root, giving equal scalars one link.
func numberShapes(root *Shape) ([]*Shape, map[*Shape]int) {
	shapes := []*Shape{root}
	links := map[*Shape]int{nil: 0, root: 1}
	scalars := map[string]int{}
	for i := 0; i < len(shapes); i++ {
		for _, s := range shapes[i].children() {
			if _, ok := links[s]; ok {
				continue
			}
			if len(s.fields) == 0 && s.other == nil && s.item == nil {
				key := fmt.Sprintf("%d %d %q", s.kind, s.flags, s.enum)
				if link, ok := scalars[key]; ok {
					links[s] = link
					continue
				}
				scalars[key] = len(shapes) + 1
			}
			shapes = append(shapes, s)
			links[s] = len(shapes)
		}
	}
	return shapes, links
}

type recordWriter struct{ text, numbers []byte }

func (w *recordWriter) number(n int) { w.numbers = binary.AppendUvarint(w.numbers, uint64(n)) }

func (w *recordWriter) strings(values []string) {
	w.number(len(values))
	for _, v := range values {
		w.text = append(append(w.text, v...), 0)
	}
}

// inflaters are reused, since making one costs more than reading most records.
var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

func inflate(record string) ([]byte, error) {
	reader := inflaters.Get().(io.Reader)
	defer inflaters.Put(reader)
	if err := reader.(flate.Resetter).Reset(strings.NewReader(record), nil); err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

func decodeRecord(typeName, record string) (*Resource, error) {
	plain, err := inflate(record)
	if err != nil {
		return nil, err
	}
	r := recordReader{numbers: plain}
	size := r.number()
	r.text = strings.Split(string(r.numbers[:size]), "\x00")
	r.numbers = r.numbers[size:]

	identifier := r.strings()
	updates := declared{traits: traits(r.number()), createOnly: r.strings(), conditional: r.strings()}
	shapes := make([]Shape, r.number())
	link := func() *Shape {
		n := r.number()
		if n > 0 {
			return &shapes[n-1]
		}
		return nil
	}
	for i := range shapes {
		s := &shapes[i]
		s.kind = Kind(r.number())
		s.flags = flags(r.number())
		s.enum = r.strings()
		s.names = r.strings()
		s.fields = make([]*Shape, len(s.names))
		for j := range s.fields {
			s.fields[j] = link()
		}
		s.other = link()
		s.item = link()
	}
	return &Resource{Type: typeName, Properties: &shapes[0], Identifier: identifier, declared: updates}, nil
}

type recordReader struct {
	text    []string
	numbers []byte
}

func (r *recordReader) number() int {
	n, size := binary.Uvarint(r.numbers)
	r.numbers = r.numbers[size:]
	return int(n)
}

func (r *recordReader) strings() []string {
	n := r.number()
	values := r.text[:n:n]
	r.text = r.text[n:]
	return values
}
