package guard

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/engine"
)

// indexFile parses one file and analyses its rules.
func indexFile(ctx context.Context, guard *instance, source engine.Source, variants *sync.Map) (indexedFile, error) {
	var file rulesFile
	if err := guard.call(ctx, &call{export: "describe", input: source.Text, result: &file}); err != nil {
		return indexedFile{}, parseError(err)
	}
	keys := &speller{ctx: ctx, guard: guard, known: variants}
	checks := make([]engine.Check, len(file.Rules))
	text := strings.Split(string(source.Text), "\n")
	lines := ruleLines(text)
	for i := range file.Rules {
		checks[i] = analyze(&file, &file.Rules[i], keys.variantsOf, source)
		for j := range checks[i].Warnings {
			checks[i].Warnings[j].Line = lineOf(source.Text, checks[i].Warnings[j].Name)
		}
		found := lines[checks[i].ID]
		if len(found) > 0 {
			checks[i].Line = found[0]
			lines[checks[i].ID] = found[1:]
			readLabels(&checks[i], text)
		} else if checks[i].ID == "default" { // Guard's name for the clauses outside any rule
			checks[i].ID = path.Base(source.Name) + "/default"
			checks[i].Line = 1
		}
	}
	return indexedFile{Checks: checks, refusal: redefinition(&file, source.Text)}, keys.err
}

// speller asks Guard under which other spellings it would find a key.
type speller struct {
	ctx   context.Context
	guard *instance
	known *sync.Map
	err   error
}

func (s *speller) variantsOf(key string) []string {
	if known, ok := s.known.Load(key); ok {
		return known.([]string)
	}
	var others []string
	if err := s.guard.call(s.ctx, &call{export: "spell", input: []byte(key), result: &others}); err != nil {
		s.err = err
		return []string{key}
	}
	names := engine.Names{List: []string{key}}
	names.Add(others...)
	s.known.Store(key, names.List)
	return names.List
}

var ruleStart = regexp.MustCompile(`^\s*rule\s+(\w+)`)

// ruleLines finds where each rule starts, which Guard's tree does not record.
func ruleLines(text []string) map[string][]int {
	lines := map[string][]int{}
	for i, line := range text {
		if match := ruleStart.FindStringSubmatch(line); match != nil {
			lines[match[1]] = append(lines[match[1]], i+1)
		}
	}
	return lines
}

// lineOf finds the first use of a name outside a comment.
func lineOf(text []byte, name string) int {
	use := regexp.MustCompile(`(?m)^[^#\n]*\b` + regexp.QuoteMeta(name) + `\b`).FindIndex(text)
	if use == nil {
		return 1
	}
	return 1 + bytes.Count(text[:use[0]], []byte("\n"))
}

var parserMessage = regexp.MustCompile(`(?s)line (\d+) at column (\d+), when handling (.*?), fragment (.*)`)

func parseError(err error) error {
	match := parserMessage.FindStringSubmatch(err.Error())
	if match == nil {
		return err
	}
	line, _ := strconv.ParseInt(match[1], 10, 32)
	column, _ := strconv.ParseInt(match[2], 10, 32)
	message := "the file ends too early; is a } or ] missing?"
	if near, _, _ := strings.Cut(strings.TrimSpace(strings.TrimSuffix(match[4], "`")), "\n"); near != "" {
		message = fmt.Sprintf("cannot read %.40q", strings.TrimSpace(near))
	}
	if context := strings.Trim(match[3], "/ "); context != "" {
		message += " (" + context + ")"
	}
	return diag.Errorf(cfn.Pos{Line: int32(line), Column: int32(column)}, "invalid Guard: %s", message)
}
