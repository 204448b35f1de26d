package guard

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
)

// What one of Guard's functions has made may come of a secret that masking would not know, so it is never quoted.

const computedText = "a computed text"

var (
	cutting = regexp.MustCompile(`\b(substring|regex_replace|json_parse)\s*\(`)
	parsing = regexp.MustCompile(`\b(parse_(int|float|epoch)|json_parse)\s*\(`)
)

// cutsNumbers reports whether the rules may take a number out of a longer text.
func (w *wording) cutsNumbers() bool { return cutting.Match(w.rules) && parsing.Match(w.rules) }

func (w *wording) isWrittenNumber(number string) bool {
	return bytes.Contains(w.rules, []byte(number)) || w.isWritten(number)
}

// quotingErrors are those of Guard's that quote, in their second group, a value that a function could not take.
var quotingErrors = []*regexp.Regexp{
	regexp.MustCompile(`(?s)(failed to convert an? \w+: )(.*)( into an? \w+)`),
	regexp.MustCompile(`(?s)(Failed to parse datetime: )(.*)( at )`),
	regexp.MustCompile(`(?s)(duplicate entry with key )(.*)()`),
}

// describeError keeps what a function has made out of an error.
func (w *wording) describeError(err error) error {
	text := err.Error()
	for _, pattern := range quotingErrors {
		if match := pattern.FindStringSubmatch(text); match != nil && !w.isWritten(match[2]) {
			text = pattern.ReplaceAllString(text, "${1}"+computedText+"${3}")
		}
	}
	return withoutPositions(errors.New(text))
}

// isWritten tells a text of the rules or the document from what a function has made.
func (w *wording) isWritten(text string) bool {
	for _, quote := range []string{`'`, `"`} {
		if bytes.Contains(w.rules, []byte(quote+strings.ReplaceAll(text, quote, `\`+quote)+quote)) {
			return true
		}
	}
	if w.texts == nil {
		w.texts = map[string]bool{}
		for _, at := range w.values[1:] {
			w.texts[at.key] = true
			w.addTexts(at.node)
		}
	}
	return w.texts[text]
}

// addTexts takes in a value's own text, and those of the forms that can stand in for it.
func (w *wording) addTexts(node *cfn.Node) bool {
	w.texts[node.Text] = true
	if node.Symbolic != nil {
		node.Symbolic.Written.Walk(w.addTexts)
	} else if node.Origin != nil {
		node.Origin.Reference.Walk(w.addTexts)
	}
	return true
}
