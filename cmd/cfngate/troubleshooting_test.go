package main

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var quotedMessage = regexp.MustCompile("^\\| `([^`]+)` \\|")

// A message counts only if one file's strings hold all its fixed words, which are those around each "...".
func TestTheMessagesInTroubleshootingAreTheCodes(t *testing.T) {
	t.Parallel()
	sources := stringsOfSources(t)
	checked := 0
	for row := range strings.Lines(readPage(t, "docs/troubleshooting.md")) {
		if !strings.HasPrefix(row, "| ") || strings.HasPrefix(row, "| Message |") {
			continue
		}
		quoted := quotedMessage.FindStringSubmatch(row)
		if quoted == nil {
			t.Errorf("this row does not start with a quoted message: %s", row)
			continue
		}
		checked++
		if !slices.ContainsFunc(sources, func(source string) bool { return hasFixedWords(source, quoted[1]) }) {
			t.Errorf("docs/troubleshooting.md quotes %q, which is not in the source", quoted[1])
		}
	}
	if checked == 0 {
		t.Error("no message was found in the page")
	}
}

func hasFixedWords(source, message string) bool {
	for words := range strings.SplitSeq(message, "...") {
		if !strings.Contains(source, strings.TrimSpace(words)) {
			return false
		}
	}
	return true
}

// stringsOfSources returns the string literals of each Go file that is not a test.
func stringsOfSources(t *testing.T) (sources []string) {
	t.Helper()
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			sources = append(sources, literalsOf(readPage(t, name)))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return sources
}

// literalsOf joins the literals that have only a + between them, and puts the others on separate lines.
func literalsOf(source string) string {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(source)), []byte(source), nil, 0)
	var literals strings.Builder
	for {
		_, kind, text := tokens.Scan()
		if kind == token.EOF {
			return literals.String()
		}
		if value, err := strconv.Unquote(text); kind == token.STRING && err == nil {
			literals.WriteString(value)
		} else if kind != token.ADD {
			literals.WriteByte('\n')
		}
	}
}
