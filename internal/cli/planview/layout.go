package planview

import (
	"math"
	"slices"

	"github.com/cfngate/cfngate/internal/cli/timing"
)

// Sizes in the drawing, in pixels.
const (
	boxWidth, boxHeight = 200, 62
	columnGap, rowGap   = 64, 14
	graphMargin         = 16
)

// vertex is the place of a resource in a column or, with no step, of an arrow that passes through it.
type vertex struct {
	step        *timing.Step
	column, top int
	// from and to are its neighbours in the columns on either side.
	from, to []*vertex
	// source is the resource at which an arrow starts, and next is where that arrow passes the following column.
	source, next *vertex
}

func (v *vertex) height() int {
	if v.step == nil {
		return 0
	}
	return boxHeight
}

func (v *vertex) left() int   { return graphMargin + v.column*(boxWidth+columnGap) }
func (v *vertex) middle() int { return v.top + v.height()/2 }

// pull is the height at which the arrows between a vertex and others would be shortest.
func (v *vertex) pull(others []*vertex) int {
	if len(others) == 0 {
		return v.middle()
	}
	sum := 0
	for _, other := range others {
		sum += other.middle()
	}
	return sum / len(others)
}

// arrange moves each vertex of a column as near to its neighbours as the others leave room for.
func arrange(column []*vertex, neighbours func(*vertex) []*vertex) {
	pulls := make(map[*vertex]int, len(column))
	for _, v := range column {
		pulls[v] = v.pull(neighbours(v))
	}
	slices.SortStableFunc(column, func(a, b *vertex) int { return pulls[a] - pulls[b] })
	free := math.MinInt
	pushed := 0
	for _, v := range column {
		v.top = max(free, pulls[v]-v.height()/2)
		free = v.top + v.height() + rowGap
		pushed += v.middle() - pulls[v]
	}
	for _, v := range column {
		v.top -= pushed / len(column)
	}
}

// layOut puts each resource one column after the last that it waits for.
// Arrows keep a lane of their own past other columns.
func layOut(steps []*timing.Step) (columns [][]*vertex, height int) {
	byID := map[string]*vertex{}
	add := func(v *vertex) *vertex {
		if v.column == len(columns) {
			columns = append(columns, nil)
		}
		columns[v.column] = append(columns[v.column], v)
		for _, from := range v.from {
			from.to = append(from.to, v)
		}
		return v
	}
	for _, step := range steps {
		v := &vertex{step: step}
		v.source = v
		for _, need := range step.Nearest {
			from := byID[need]
			if from != nil {
				v.from = append(v.from, from)
				v.column = max(v.column, from.column+1)
			}
		}
		for i, from := range v.from {
			for ; from.column < v.column-1; from = from.next {
				if from.next == nil {
					from.next = add(&vertex{column: from.column + 1, from: []*vertex{from}, source: from.source})
				}
			}
			v.from[i] = from
		}
		byID[step.Resource] = add(v)
	}
	for range 3 {
		for _, column := range slices.Backward(columns[:len(columns)-1]) {
			arrange(column, func(v *vertex) []*vertex { return v.to })
		}
		for _, column := range columns {
			arrange(column, func(v *vertex) []*vertex { return v.from })
		}
	}
	vertices := slices.Concat(columns...)
	highest := slices.MinFunc(vertices, func(a, b *vertex) int { return a.top - b.top }).top
	for _, v := range vertices {
		v.top += graphMargin - highest
		height = max(height, v.top+v.height()+graphMargin)
	}
	return columns, height
}
