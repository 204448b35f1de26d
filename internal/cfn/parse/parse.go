// Package parse reads YAML and JSON into values that know where they were written.
package parse

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/tidwall/jsonc"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// Limits on one document.
const (
	MaxBytes = 16 << 20
	MaxDepth = 128
	MaxNodes = 5_000_000
)

// ErrTooLarge is the refusal of a file of more than MaxBytes.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MB", MaxBytes>>20)

// ReadAll reads a file of about the given size, or 0 if that is not known. Past MaxBytes it stops with ErrTooLarge.
func ReadAll(r io.Reader, size int64) ([]byte, error) {
	content := bytes.NewBuffer(make([]byte, 0, min(size, MaxBytes)+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(r, MaxBytes+1)); err != nil {
		return nil, err
	}
	if content.Len() > MaxBytes {
		return nil, ErrTooLarge
	}
	return content.Bytes(), nil
}

// Document reads one YAML or JSON document from a file's bytes. Short tags become their long
// forms, aliases and merge keys are expanded, and plain scalars are typed as in YAML 1.1.
// An empty file gives Null. The error is a *diag.Error.
func Document(file []byte) (*cfn.Node, error) {
	return document(file, &duplicates{}, func(text []byte) []byte { return text })
}

// Template is Document with CloudFormation's own leniency: JSON may have trailing commas, comments and raw line ends
// in its strings, and of two equal keys the last counts, which is worth a warning.
func Template(file []byte) (root *cfn.Node, warnings []*diag.Error, err error) {
	keys := &duplicates{lastWins: true}
	root, err = document(file, keys, withoutComments)
	if errors.Is(err, ErrInvalidJSON) {
		// The first error stands if this fails too, since it points at a missing quote.
		again := &duplicates{lastWins: true}
		if root, err := document(file, again, withoutRawLineEnds); err == nil {
			return root, again.warnings, nil
		}
	}
	return root, keys.warnings, err
}

// withoutComments blanks out the comments and trailing commas in a copy of the text. A text that cannot be JSON is
// returned as it is.
func withoutComments(text []byte) []byte {
	start := bytes.TrimLeft(text, " \t\r\n")
	if len(start) == 0 || start[0] != '{' && start[0] != '[' && start[0] != '/' {
		return text
	}
	return jsonc.ToJSONInPlace(bytes.Clone(text))
}

// withoutRawLineEnds is jsonc.ToJSON, and also blanks out the line ends and tabs inside strings.
func withoutRawLineEnds(text []byte) []byte {
	strict := jsonc.ToJSON(text)
	inString := false
	for i := 0; i < len(strict); i++ {
		switch c := strict[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case inString && (c == '\n' || c == '\r' || c == '\t'):
			strict[i] = ' '
		}
	}
	return strict
}

// document takes a function that blanks out what strict JSON forbids, and leaves every other byte where it was.
func document(file []byte, keys *duplicates, toStrictJSON func([]byte) []byte) (*cfn.Node, error) {
	if len(file) > MaxBytes {
		return nil, diag.Errorf(cfn.Pos{}, "the file is %v", ErrTooLarge).WithCause(ErrOverLimit)
	}
	text := Text(file)
	if strict := toStrictJSON(text); startsAsJSON(strict) {
		return parseJSON(strict, text, keys)
	}
	return parseYAML(text, keys)
}

// IsJSON reports whether Template reads a text as JSON.
func IsJSON(text []byte) bool { return startsAsJSON(text) || startsAsJSON(withoutComments(text)) }

// startsAsJSON tells JSON from a YAML flow mapping by the quote on its first key. Broken JSON
// must not be retried as YAML, which would read a missing comma or quote as something else.
func startsAsJSON(text []byte) bool {
	for {
		text = bytes.TrimLeft(text, " \t\r\n")
		if len(text) == 0 || text[0] != '[' {
			break
		}
		text = text[1:]
	}
	rest, isObject := bytes.CutPrefix(text, []byte("{"))
	return isObject && bytes.HasPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte(`"`))
}
