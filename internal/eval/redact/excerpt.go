package redact

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// How many characters of a long line an excerpt shows before and after the finding.
const (
	charactersBefore = 60
	charactersAfter  = 100
)

// AddExcerpts gives each of a Unit's findings its source line, masked. That may be in a previous template.
func (m *Masks) AddExcerpts(unit *input.Unit, findings []eval.Finding) {
	files := map[string]*sourceFile{}
	for i := range findings {
		f := &findings[i]
		if f.Status == eval.StatusError {
			continue
		}
		if files[f.File] == nil {
			files[f.File] = m.sourceFile(unit, f.File)
		}
		if line := files[f.File].line(f.Line); line != nil {
			f.Excerpt, f.ExcerptColumn = line.around(f.Column)
		}
	}
}

// sourceFile is a template's text, with the secrets that are written in it.
type sourceFile struct {
	lines   []string
	secrets *Secrets
	written []*cfn.Node
	// masked caches the lines that have been quoted.
	masked map[int]*sourceLine
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// sourceFile has no lines if they may not be quoted.
func (m *Masks) sourceFile(unit *input.Unit, name string) *sourceFile {
	body, mayQuote := m.input.Sources[name]
	candidates := append([]*stack.Stack{unit.Stack}, allStacks(m.input.Previous)...)
	at := slices.IndexFunc(candidates, func(each *stack.Stack) bool { return each.File == name })
	if !mayQuote || at < 0 {
		return &sourceFile{}
	}
	return m.secrets.sourceFile(string(parse.Text(body)), candidates[at].Written)
}

func (s *Secrets) sourceFile(text string, written *cfn.Node) *sourceFile {
	return &sourceFile{
		lines:   strings.Split(lineEnds.Replace(text), "\n"),
		secrets: s,
		written: s.set().In(written),
		masked:  map[int]*sourceLine{},
	}
}

// File masks a whole template, given as its content and as it was parsed. Its line ends stay as they are.
func (s *Secrets) File(content []byte, written *cfn.Node) []byte {
	rest := string(parse.Text(content))
	file := s.sourceFile(rest, written)
	var masked []byte
	for i, text := range file.lines {
		rest = rest[len(text):]
		end := rest[:min(len(rest), 1)]
		if strings.HasPrefix(rest, "\r\n") {
			end = "\r\n"
		}
		rest = rest[len(end):]
		masked = append(append(masked, secret.Blank(text, file.line(i+1).covered)...), end...)
	}
	return masked
}

// line returns nil if the file has no such line.
func (f *sourceFile) line(number int) *sourceLine {
	if number < 1 || number > len(f.lines) {
		return nil
	}
	if line := f.masked[number]; line != nil {
		return line
	}
	text := f.lines[number-1]
	line := &sourceLine{number: number, text: text, covered: f.secrets.set().CoveredInSource(text)}
	if line.covered == nil {
		line.covered = make([]bool, len(text))
	}
	for offset := range text + " " {
		line.offsets = append(line.offsets, offset)
	}
	for _, value := range f.written {
		line.coverContinuation(value)
		line.coverStart(value)
	}
	f.masked[number] = line
	return line
}

// sourceLine is a line of a template, with the offset of each character and the bytes to hide.
type sourceLine struct {
	number  int
	text    string
	offsets []int
	covered []bool
}

// coverStart hides a secret that starts on the line. One that is folded or escaped takes the rest of the line.
func (l *sourceLine) coverStart(value *cfn.Node) {
	if int(value.Pos.Line) != l.number || int(value.Pos.Column) >= len(l.offsets) {
		return
	}
	from := l.offsets[value.Pos.Column-1]
	to := len(l.text)
	rest := l.text[from:]
	unquoted := strings.TrimLeft(rest, `"'`)
	switch {
	case strings.HasPrefix(unquoted, value.Text):
		from += len(rest) - len(unquoted)
		to = from + len(value.Text)
	case strings.HasPrefix(rest, value.JSON()):
		to = from + len(value.JSON()) - len(`"`)
		from += len(`"`)
	}
	for at := from; at < to; at++ {
		l.covered[at] = true
	}
}

// coverContinuation hides the words of a secret that began on an earlier line and runs on into this one.
func (l *sourceLine) coverContinuation(value *cfn.Node) {
	linesBelow := l.number - int(value.Pos.Line)
	if linesBelow <= 0 || linesBelow > len(value.Text) || !strings.ContainsAny(value.Text, " \n") {
		return
	}
	words := strings.Fields(value.Text)
	startsLine := func(word string) bool { return strings.HasPrefix(strings.TrimSpace(l.text), word) }
	if linesBelow >= len(words) || !slices.ContainsFunc(words[1:], startsLine) {
		return
	}
	for at, isSecret := range secret.NewMasker(words).Covered(l.text) {
		l.covered[at] = l.covered[at] || isSecret
	}
}

// around returns the masked line, shortened if it is long, and where the column is in it.
func (l *sourceLine) around(column int) (string, int) {
	length := len(l.offsets) - 1
	at := min(max(column-1, 0), length)
	from, to := 0, length
	if length > charactersBefore+charactersAfter {
		from = max(at-charactersBefore, 0)
		to = min(at+charactersAfter, length)
	}
	before, after := l.between(from, at), l.between(at, to)
	if from > 0 {
		before = "..." + before
	}
	if to < length {
		after += "..."
	}
	return before + after, utf8.RuneCountInString(before) + 1
}

func (l *sourceLine) between(from, to int) string {
	start, end := l.offsets[from], l.offsets[to]
	return secret.Blank(l.text[start:end], l.covered[start:end])
}
