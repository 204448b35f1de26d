package guard

import (
	"bytes"
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strconv"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// redefinition returns an error if a scope gives one name two meanings, as files that were joined do. Guard keeps
// only one of them, so the rules that were written for the other would check something else.
func redefinition(file *rulesFile, text []byte) error {
	err := variableTwice(file.Assignments, text)
	for i := range file.Rules {
		err = cmp.Or(err, variableTwiceIn(file.Rules[i].Block, text))
	}
	defined := map[string]any{}
	for _, callable := range file.Callable {
		name := callable.Rule.Name
		if earlier, ok := defined[name]; ok && !reflect.DeepEqual(earlier, callable) {
			return definedTwice("rule", name, text)
		}
		defined[name] = callable
		err = cmp.Or(err, variableTwiceIn(callable.Rule.Block, text))
	}
	return err
}

func variableTwice(assignments []assignment, text []byte) error {
	defined := map[string]expression{}
	for _, assigned := range assignments {
		if earlier, ok := defined[assigned.Name]; ok && !reflect.DeepEqual(earlier, assigned.Value) {
			return definedTwice("let", assigned.Name, text)
		}
		defined[assigned.Name] = assigned.Value
	}
	return nil
}

func variableTwiceIn(b block, text []byte) error {
	err := variableTwice(b.Assignments, text)
	for _, line := range b.Lines {
		for i := range line {
			c := line[i].unwrapped()
			if when := c.conditional(); when != nil {
				err = cmp.Or(err, variableTwiceIn(when.Block, text))
			} else if c.Each != nil {
				err = cmp.Or(err, variableTwiceIn(c.Each.Block, text))
			}
		}
	}
	return err
}

// definedTwice points at the last definition of the name, since Guard's tree records no position for one.
func definedTwice(keyword, name string, text []byte) error {
	pos := cfn.Pos{Line: 1, Column: 1}
	definition := regexp.MustCompile(`(?m)^[^#\n]*\b` + keyword + `\s+` + regexp.QuoteMeta(name) + `\b`)
	if found := definition.FindAllIndex(text, -1); found != nil {
		pos.Line += int32(bytes.Count(text[:found[len(found)-1][0]], []byte("\n")))
	}
	return diag.Errorf(pos, "%s %s is given twice, and Guard would use only one; rename the other", keyword, name)
}

// variableSyntax matches comments, messages, strings and regular expressions, so as to pass over them,
// and finds braces, definitions of variables and their uses.
var variableSyntax = regexp.MustCompile(`#[^\n]*|<<(?s:.*?)>>|"(?:\\"|[^"])*"|'(?:\\'|[^'])*'|/(?:\\/|[^/\n])+/` +
	`|[{}]|\blet\s+\w+|%\w+`)

var lastWord = regexp.MustCompile(`\w+$`)

// withVariablesApart gives a variable a new name from each later definition of it outside any rule, so that in files
// that were joined each rule keeps the variable that it was written for.
func withVariablesApart(text []byte) []byte {
	definitions := map[string]int{}
	suffixes := map[string]string{}
	depth := 0
	return variableSyntax.ReplaceAllFunc(text, func(match []byte) []byte {
		name := string(lastWord.Find(match))
		switch match[0] {
		case '{':
			depth++
		case '}':
			depth--
		case 'l':
			if depth == 0 {
				definitions[name]++
				suffixes[name] = suffixFor(name, definitions[name], text)
			}
			fallthrough
		case '%':
			return slices.Concat(match, []byte(suffixes[name]))
		}
		return match
	})
}

// suffixFor is empty for a name's first definition, and where a new name might change what the file means: if that
// is taken, or if the old one may also be a parameter, a captured key or a variable in quotes.
func suffixFor(name string, definition int, text []byte) string {
	if definition == 1 {
		return ""
	}
	suffix := "_" + strconv.Itoa(definition)
	clash := regexp.MustCompile(`\b` + name + suffix + `\b|[(,\[]\s*` + name + `\s*[,)|\]]|['"]%` + name + `['"]`)
	if clash.Match(text) {
		return ""
	}
	return suffix
}
