package fix

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

// WriteText writes the diffs, the edits that are held, and a summary. isWritten says that the files have changed.
func (r Result) WriteText(w io.Writer, isWritten bool, style terminal.Style) error {
	p := terminal.NewPrinter(w, style)
	for _, file := range r.Files {
		printDiff(p, file.Diff)
	}
	if len(r.Files) > 0 {
		p.Line()
	}
	type group struct{ rule, reason string }
	var order []group
	places := map[group][]string{}
	for _, held := range r.held(isWritten) {
		key := group{held.Rule, held.Reason}
		if places[key] == nil {
			order = append(order, key)
		}
		place := terminal.Position(held.File, held.Line, held.Column)
		places[key] = append(places[key], terminal.Joined(": ", place, terminal.Joined("/", held.Stack, held.Resource)))
	}
	slices.SortStableFunc(order, func(a, b group) int { return strings.Compare(a.rule, b.rule) })
	for _, key := range order {
		p.Line(p.Coloured("warn", "not applied"), " ", p.Strong(key.rule), ": ", terminal.Escape(key.reason))
		for _, place := range slices.Compact(places[key]) {
			p.Line("  ", terminal.Escape(place))
		}
	}
	p.Notes(r.notes())
	p.Line(r.summary(isWritten))
	return p.Flush()
}

// printDiff keeps tabs and carriage returns, without which the diff would not apply.
func printDiff(p terminal.Printer, diff string) {
	colours := map[byte]string{'+': "pass", '-': "fail", '@': "exempt"}
	for line := range strings.Lines(diff) {
		text, hasReturn := strings.CutSuffix(strings.TrimSuffix(line, "\n"), "\r")
		parts := strings.Split(text, "\t")
		for i, part := range parts {
			parts[i] = terminal.Escape(part)
		}
		text = p.Coloured(colours[line[0]], strings.Join(parts, "\t"))
		if hasReturn {
			text += "\r"
		}
		p.Line(text)
	}
}

// held gives each its position in the file as that now is.
func (r Result) held(isWritten bool) []Held {
	held := slices.Clone(r.Held)
	for i := range held {
		if isWritten {
			held[i].Line, held[i].Column = held[i].After.Line, held[i].After.Column
		}
	}
	return held
}

func (r Result) notes() []string {
	notes := slices.Clone(r.Notes)
	for _, name := range r.Interrupted {
		notes = append(notes, "the update may stop or restart "+name)
	}
	return notes
}

func (r Result) summary(isWritten bool) string {
	findings := terminal.Counted(r.Findings, "finding")
	text := fmt.Sprintf("The edits to %s clear %d of %s",
		terminal.Counted(len(r.Files), "file"), len(r.Cleared), findings)
	switch {
	case len(r.Files) == 0:
		text = "There is nothing to apply, for " + findings
	case isWritten:
		text += ", and were written"
	default:
		text += "; --write applies them"
	}
	if others := r.Findings - len(r.Cleared) - len(r.Held); others+len(r.Held) > 0 {
		text += fmt.Sprintf(". Left: %d with an edit that is not applied, and %d with none", len(r.Held), others)
	}
	return text + "."
}

// WriteJSON writes the same as one object, with the errors of the templates that could not be read.
func (r Result) WriteJSON(w io.Writer, isWritten bool, failures []eval.Finding) error {
	type changedFile struct {
		File string `json:"file"`
		Diff string `json:"diff"`
	}
	files := []changedFile{}
	for _, file := range r.Files {
		files = append(files, changedFile{file.Name, file.Diff})
	}
	return terminal.WriteJSON(w, struct {
		Version    int            `json:"version"`
		Written    bool           `json:"written"`
		Findings   int            `json:"findingCount"`
		Files      []changedFile  `json:"files"`
		Cleared    []eval.Finding `json:"cleared"`
		NotApplied []Held         `json:"notApplied"`
		Errors     []eval.Finding `json:"errors,omitempty"`
		Notes      []string       `json:"notes,omitempty"`
	}{
		terminal.JSONVersion, isWritten, r.Findings, files, append([]eval.Finding{}, r.Cleared...),
		append([]Held{}, r.held(isWritten)...), failures, r.notes(),
	})
}
