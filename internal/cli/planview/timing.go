package planview

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/cli/timing"
)

// printTiming writes nothing for an update that has nothing to do or to warn of.
func printTiming(p terminal.Printer, estimate *timing.Estimate) {
	if estimate.Total > 0 {
		title := p.Paint(terminal.Bold, "Deployment time: roughly "+timing.Rough(estimate.Total))
		p.Line(title, ", going by average times. The critical path:")
		printCriticalPath(p, &estimate.Schedule, "")
	}
	for _, advice := range estimate.Advice {
		position := terminal.Position(advice.File, int(advice.Pos.Line), int(advice.Pos.Column))
		p.Line(p.Strong(position), ": ", terminal.Escape(advice.Message))
	}
	p.Notes(estimate.Notes)
	if estimate.Total > 0 {
		p.Line()
	}
}

// workWords leaves out None, which is not worth a word.
var workWords = map[timing.Work]string{
	timing.Create:     "created",
	timing.Update:     "updated",
	timing.MayReplace: "may be replaced",
	timing.Replace:    "replaced",
	timing.Remove:     "removed",
}

func workAndTime(step *timing.Step) string {
	work := cmp.Or(workWords[step.Work], "unchanged")
	if step.Takes > 0 {
		work += ", " + timing.Rough(step.Takes)
	}
	return work
}

// criticalSteps leads from each resource on a stack's critical path to the one before it.
// It is empty for a stack that is not on its parent's.
func criticalSteps(schedule *timing.Schedule, isCritical bool) map[string]string {
	follows := map[string]string{}
	previous := ""
	for _, step := range schedule.CriticalPath {
		if isCritical {
			follows[step.Resource] = previous
			previous = step.Resource
		}
	}
	return follows
}

func printCriticalPath(p terminal.Printer, schedule *timing.Schedule, indent string) {
	for _, step := range schedule.CriticalPath {
		if step.Work == timing.None {
			continue
		}
		takes := fmt.Sprintf("  %7s  ", timing.Rough(step.Takes))
		work := p.Paint(terminal.Dim, " ("+terminal.Escape(step.Type)+", "+workWords[step.Work]+")")
		p.Line(takes, indent, terminal.Escape(step.Resource), work)
		if step.Nested != nil {
			printCriticalPath(p, step.Nested, indent+"  ")
		}
	}
}

// jsonTiming names a resource of a nested stack after the stacks that lead to it: Data/Orders.
type jsonTiming struct {
	RoughSeconds int          `json:"roughSeconds"`
	CriticalPath []string     `json:"criticalPath"`
	Resources    []jsonStep   `json:"resources"`
	Advice       []jsonAdvice `json:"advice"`
	Notes        []string     `json:"notes"`
}

type jsonStep struct {
	Resource string      `json:"resource"`
	Work     timing.Work `json:"work"`
	Seconds  int         `json:"seconds"`
	WaitsFor []string    `json:"waitsFor,omitempty"`
}

type jsonAdvice struct {
	Kind         timing.AdviceKind `json:"kind"`
	File         string            `json:"file"`
	Line         int32             `json:"line"`
	Column       int32             `json:"column"`
	Resource     string            `json:"resource"`
	DependsOn    string            `json:"dependsOn,omitempty"`
	Output       string            `json:"output,omitempty"`
	SavesSeconds int               `json:"savesSeconds,omitempty"`
	Message      string            `json:"message"`
}

func newJSONTiming(estimate *timing.Estimate) *jsonTiming {
	out := &jsonTiming{
		RoughSeconds: seconds(estimate.Total),
		CriticalPath: []string{},
		Resources:    []jsonStep{},
		Advice:       []jsonAdvice{},
		Notes:        append([]string{}, estimate.Notes...),
	}
	out.addSteps(&estimate.Schedule, "")
	out.addCriticalPath(&estimate.Schedule, "")
	for _, a := range estimate.Advice {
		out.Advice = append(out.Advice, jsonAdvice{
			Kind:         a.Kind,
			File:         a.File,
			Line:         a.Pos.Line,
			Column:       a.Pos.Column,
			Resource:     a.Resource,
			DependsOn:    a.DependsOn,
			Output:       a.Output,
			SavesSeconds: seconds(a.Saves),
			Message:      a.Message,
		})
	}
	return out
}

func (t *jsonTiming) addSteps(schedule *timing.Schedule, prefix string) {
	for _, step := range schedule.Steps {
		needs := slices.Clone(step.Needs)
		for i := range needs {
			needs[i] = prefix + needs[i]
		}
		t.Resources = append(t.Resources, jsonStep{
			Resource: prefix + step.Resource,
			Work:     step.Work,
			Seconds:  seconds(step.Takes),
			WaitsFor: needs,
		})
		if step.Nested != nil {
			t.addSteps(step.Nested, prefix+step.Resource+"/")
		}
	}
}

func (t *jsonTiming) addCriticalPath(schedule *timing.Schedule, prefix string) {
	for _, step := range schedule.CriticalPath {
		if step.Work != timing.None {
			t.CriticalPath = append(t.CriticalPath, prefix+step.Resource)
		}
		if step.Nested != nil {
			t.addCriticalPath(step.Nested, prefix+step.Resource+"/")
		}
	}
}

func seconds(duration time.Duration) int { return int(duration / time.Second) }
