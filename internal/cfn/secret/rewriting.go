package secret

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Rewriting tells what comes of the open part of some texts, once they have been cut up or changed.
type Rewriting struct {
	open   map[string]bool
	hidden string
}

// longestHidden bounds the search for each word. Past it, nothing is open.
const longestHidden = 64 << 10

// NewRewriting takes the texts with their secrets masked, and those secrets.
func NewRewriting(open, hidden []string) *Rewriting {
	r := &Rewriting{open: map[string]bool{"*": true}, hidden: strings.ToLower(strings.Join(hidden, " "))}
	for _, text := range open {
		for token := range wordsAndMarks(text) {
			r.open[token] = true
		}
	}
	return r
}

// IsOpen reports whether a result has a word, and has only words and marks of the open part. A word that the secrets
// hold too may have come from them.
func (r *Rewriting) IsOpen(result string) (hasWord bool) {
	for token := range wordsAndMarks(result) {
		isWord := strings.ContainsFunc(token, isWordRune)
		if !r.open[token] || isWord && (len(r.hidden) > longestHidden || strings.Contains(r.hidden, token)) {
			return false
		}
		hasWord = hasWord || isWord
	}
	return hasWord
}

// wordsAndMarks yields each word of a text in lower case, and each other character but white space.
func wordsAndMarks(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.ToLower(text); rest != ""; {
			first, size := utf8.DecodeRuneInString(rest)
			if isWordRune(first) {
				size = len(rest) - len(strings.TrimLeftFunc(rest, isWordRune))
			}
			if !unicode.IsSpace(first) && !yield(rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}
