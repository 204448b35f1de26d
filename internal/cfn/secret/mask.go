package secret

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// Stars stands in for a secret.
const Stars = "****"

// Masker replaces a set of texts wherever they turn up.
type Masker struct {
	// byStart holds the texts under their first few bytes, longest first.
	byStart map[string][]string
	starts  [256]bool
}

// A text shorter than LongText is masked only as a whole word, or it would riddle every message.
const (
	LongText  = 8
	keyLength = 4
)

// NewMasker returns a Masker for the texts, also in the forms that quoting gives them.
func NewMasker(texts []string) *Masker {
	m := &Masker{byStart: map[string][]string{}}
	for _, text := range texts {
		for _, form := range formsOf(text) {
			// Marks such as * and - alone are no secret, and are what messages about wildcards quote.
			if strings.ContainsFunc(form, isWordRune) || len(form) >= keyLength && strings.Trim(form, "* ") != "" {
				key := form[:min(len(form), keyLength)]
				m.byStart[key] = append(m.byStart[key], form)
				m.starts[form[0]] = true
			}
		}
	}
	for key, forms := range m.byStart {
		slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
		m.byStart[key] = slices.Compact(forms)
	}
	return m
}

// formsOf returns a text as it is, trimmed and quoted.
func formsOf(text string) []string {
	forms := []string{text, strings.TrimSpace(text)}
	mayBeEscaped := func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\&<>`, r) }
	if !strings.ContainsFunc(text, mayBeEscaped) {
		return slices.Compact(forms)
	}
	for _, form := range slices.Compact(quoted(text)) {
		forms = append(forms, form)
		if form != text { // JSON text that holds it, such as a change's context, may be quoted in turn
			forms = append(forms, quoted(form)...)
		}
	}
	return slices.Compact(forms)
}

// htmlEscapes are those that Rego's json.marshal adds.
var htmlEscapes = strings.NewReplacer("&", `\u0026`, "<", `\u003c`, ">", `\u003e`)

// quoted returns the ways that text is written between quotes.
func quoted(text string) []string {
	inner := func(quoted string) string { return quoted[1 : len(quoted)-1] }
	inGo := inner(strconv.Quote(text))
	inJSON := inner(cfn.NewString(text, cfn.Pos{}).JSON())
	return []string{inGo, inJSON, htmlEscapes.Replace(inJSON)}
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Covered reports, for each byte of text, whether it is part of a secret. It is nil if none is.
func (m *Masker) Covered(text string) []bool {
	var covered []bool
	for at, end := 0, 0; at < len(text); at++ {
		if m.starts[text[at]] {
			end = max(end, at+m.lengthAt(text, at))
		}
		if at < end {
			if covered == nil {
				covered = make([]bool, len(text))
			}
			covered[at] = true
		}
	}
	return covered
}

// lengthAt returns the length of the longest secret that starts at an offset, or 0.
func (m *Masker) lengthAt(text string, at int) int {
	for length := min(keyLength, len(text)-at); length > 0; length-- {
		for _, form := range m.byStart[text[at:at+length]] {
			after, matches := strings.CutPrefix(text[at:], form)
			if matches && (len(form) >= LongText || standsAlone(text[:at], form, after)) {
				return len(form)
			}
		}
	}
	return 0
}

// standsAlone reports whether form is a whole word between two texts.
func standsAlone(before, form, after string) bool {
	// A 0 is no part of 0.0.0.0/0, where stars would only tell what it is.
	isDigit := func(c byte) bool { return '0' <= c && c <= '9' }
	links := func(mark, next byte) bool { return (mark == '.' || mark == '/') && isDigit(next) }
	n := len(before)
	isInAddress := n > 1 && links(before[n-1], before[n-2]) || len(after) > 1 && links(after[0], after[1])
	if len(form) < keyLength && isDigit(form[0]) && isInAddress {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	first, _ := utf8.DecodeRuneInString(after)
	return !isWordRune(last) && !isWordRune(first)
}

// Mask returns text with each secret replaced by Stars.
func (m *Masker) Mask(text string) string { return Blank(text, m.Covered(text)) }

// MaskError returns a *diag.Error with its message masked, and any other error as it is.
func MaskError(err error, covered func(text string) []bool) error {
	located, ok := errors.AsType[*diag.Error](err)
	if !ok {
		return err
	}
	message := Blank(located.Message, covered(located.Message))
	if message == located.Message {
		return err
	}
	return &diag.Error{File: located.File, Pos: located.Pos, Message: message, Cause: located.Cause}
}

// Blank replaces each run of covered bytes with Stars.
func Blank(text string, covered []bool) string {
	if covered == nil {
		return text
	}
	var masked strings.Builder
	for at := range len(text) {
		if !covered[at] {
			masked.WriteByte(text[at])
		} else if at == 0 || !covered[at-1] {
			masked.WriteString(Stars)
		}
	}
	return masked.String()
}

// Union marks the bytes that either marks. Both may be nil, and the first is overwritten.
func Union(covered, more []bool) []bool {
	if covered == nil {
		return more
	}
	for at, isCovered := range more {
		covered[at] = covered[at] || isCovered
	}
	return covered
}

// CoveredTexts lists the parts of a text that Blank would replace.
func CoveredTexts(text string, covered []bool) []string {
	var texts []string
	for run := range runs(covered) {
		texts = append(texts, text[run.from:run.to])
	}
	return texts
}

// runs yields each run of covered bytes.
func runs(covered []bool) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; at < len(covered); at++ {
			from := at
			for at < len(covered) && covered[at] {
				at++
			}
			if at > from && !yield(span{from: from, to: at}) {
				return
			}
		}
	}
}

// cover marks the spans of text in covered, which may be nil.
func cover(covered []bool, text string, spans ...span) []bool {
	if covered == nil && len(spans) > 0 {
		covered = make([]bool, len(text))
	}
	for _, each := range spans {
		for at := each.from; at < each.to; at++ {
			covered[at] = true
		}
	}
	return covered
}
