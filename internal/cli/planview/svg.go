package planview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/report"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/cli/timing"
)

// wholeGraph is the most resources that are drawn whether or not they are near a change.
const wholeGraph = 30

// fittedColumns is the most that can still be read when shrunk to the page. A wider graph scrolls.
const fittedColumns = 5

// nearChanges drops, from a large graph, the unchanged resources that no changed one touches.
func nearChanges(steps []*timing.Step) []*timing.Step {
	if len(steps) <= wholeGraph {
		return steps
	}
	changed := map[string]bool{}
	near := map[string]bool{}
	for _, step := range steps {
		changed[step.Resource] = step.Work != timing.None
		for _, need := range step.Nearest {
			near[need] = near[need] || changed[step.Resource]
			near[step.Resource] = near[step.Resource] || changed[need]
		}
	}
	isFar := func(step *timing.Step) bool { return !changed[step.Resource] && !near[step.Resource] }
	return slices.DeleteFunc(steps, isFar)
}

var workColours = map[timing.Work]string{
	timing.None:       "unchanged",
	timing.Create:     "pass",
	timing.Update:     "exempt",
	timing.MayReplace: "warn",
	timing.Replace:    "fail",
	timing.Remove:     "fail",
}

// drawGraph draws one stack, and then each nested stack that changes.
func drawGraph(p report.Page, schedule *timing.Schedule, stack string, isCritical bool) {
	steps := nearChanges(slices.Concat(schedule.Steps, schedule.Removed))
	if len(steps) == 0 {
		return
	}
	follows := criticalSteps(schedule, isCritical)
	columns, height := layOut(steps)
	width := 2*graphMargin + len(columns)*(boxWidth+columnGap) - columnGap
	p.Put(`<h3>%s</h3><p class="quiet">An arrow leads to a resource that waits. Thick ones are the critical path.`,
		terminal.Joined(" of ", "Dependency graph", stack))
	hidden := len(schedule.Steps) + len(schedule.Removed) - len(steps)
	if hidden > 0 {
		p.Put(" Not drawn: %s far from any change.", terminal.Counted(hidden, "unchanged resource"))
	}
	class := "graph"
	if len(columns) <= fittedColumns {
		class += " fitted"
	}
	p.Put(`</p><div class="sheet" tabindex="0"><svg class="%s" role="img" aria-label="Dependency graph"`, class)
	p.Put(` width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">`+"\n", width, height)
	for _, v := range slices.Concat(columns...) {
		for _, from := range v.from {
			drawArrow(p, from, v, false)
			if v.step != nil && follows[v.step.Resource] == from.source.step.Resource {
				for to := v; to != from.source; to = arrowInto(to, from) {
					drawArrow(p, arrowInto(to, from), to, true)
				}
			}
		}
		if v.step != nil {
			drawBox(p, v)
		}
	}
	p.Put("</svg></div>\n")
	for _, step := range schedule.Steps {
		_, isOnPath := follows[step.Resource]
		if step.Nested != nil && step.Work != timing.None {
			drawGraph(p, step.Nested, terminal.Joined("/", stack, step.Resource), isOnPath)
		}
	}
}

// arrowInto returns the vertex before one on a lane whose last vertex is given.
func arrowInto(to, last *vertex) *vertex {
	if to.step != nil {
		return last
	}
	return to.from[0]
}

func drawArrow(p report.Page, from, to *vertex, isCritical bool) {
	x1 := from.left() + boxWidth
	y1 := from.middle()
	x2 := to.left()
	y2 := to.middle()
	var path strings.Builder
	fmt.Fprintf(&path, "M%d %dC%d %[2]d %[3]d %[4]d %d %[4]d", x1, y1, (x1+x2)/2, y2, x2-2)
	if to.step == nil {
		fmt.Fprintf(&path, "h%d", boxWidth+2)
	} else {
		path.WriteString("m-6 -4l6 4l-6 4")
	}
	class := "arrow"
	if isCritical {
		class += " critical"
	}
	p.Put(`<path class="%s" d="%s"/>`, class, path.String())
}

func drawBox(p report.Page, v *vertex) {
	step := v.step
	p.Put(`<g class="%s" transform="translate(%d %d)"><title>%s (%s)</title><rect width="%d" height="%d" rx="7"/>`,
		cmp.Or(workColours[step.Work], "unchanged"), v.left(), v.top, step.Resource, step.Type, boxWidth, boxHeight)
	p.Put(`<text class="name" x="10" y="19">%s</text>`, abridged(step.Resource, 23))
	p.Put(`<text x="10" y="36">%s</text>`, abridged(strings.TrimPrefix(step.Type, "AWS::"), 27))
	p.Put(`<text class="work" x="10" y="52">%s</text></g>`+"\n", workAndTime(step))
}

// abridged cuts out the middle of a long name, since names that start alike differ at the end.
func abridged(name string, most int) string {
	characters := []rune(name)
	if len(characters) <= most {
		return name
	}
	return string(characters[:most/2]) + "…" + string(characters[len(characters)-most/2:])
}
