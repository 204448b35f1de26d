package source

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// isSAMConfig goes by shape as well as name, since SAM takes any file with --config-file.
func isSAMConfig(name string, root *cfn.Node) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(name)), "samconfig.") || len(samEnvironments(root)) > 0
}

// samEnvironments lists the keys that hold COMMAND.parameters.
func samEnvironments(root *cfn.Node) (names []string) {
	for _, environment := range root.Entries() {
		hasParameters := func(command cfn.Field) bool { return command.Value.Get("parameters").Is(cfn.Map) }
		if slices.ContainsFunc(environment.Value.Entries(), hasParameters) {
			names = append(names, environment.Key)
		}
	}
	return names
}

// samParameters returns the overrides that sam deploy would use.
func samParameters(root *cfn.Node, name string) ([]parameter, error) {
	name = cmp.Or(name, "default")
	environment := root.Get(name)
	names := samEnvironments(root)
	switch {
	case len(names) == 0:
		return nil, diag.Errorf(root.Pos, "this samconfig has no section such as %s.deploy.parameters", name)
	case !slices.Contains(names, name):
		const format = "this samconfig has no environment %q; choose one of %s with --sam-env"
		return nil, diag.Errorf(root.Pos, format, name, strings.Join(names, ", "))
	}
	// The command's own setting replaces the global one whole.
	for _, command := range []string{"deploy", "global"} {
		settings := environment.Get(command).Get("parameters")
		for _, field := range slices.Concat(environment.Get(command).Entries(), settings.Entries()) {
			if folded(field.Key) == "parameteroverrides" && field.Value != settings.Get(overridesKey) {
				const format = "SAM would ignore this; it reads %s in %s.%s.parameters"
				return nil, diag.Errorf(field.Pos, format, overridesKey, name, command)
			}
		}
		overrides := settings.Get(overridesKey)
		if overrides != nil {
			return samOverrides(overrides)
		}
	}
	return nil, nil
}

const overridesKey = "parameter_overrides"

func samOverrides(n *cfn.Node) (entries []parameter, err error) {
	switch {
	case n.Is(cfn.List):
		for _, item := range n.Items {
			more, err := samOverrides(item)
			if err != nil {
				return nil, err
			}
			entries = append(entries, more...)
		}
		return entries, nil
	case strings.HasPrefix(n.Text, "file://"), n.Get("$include") != nil:
		const format = "%s names another file, which is not followed; give that file to --parameters"
		return nil, diag.Errorf(n.Pos, format, overridesKey)
	case n.Is(cfn.Map):
		return fromMap(n.Rebuild(asSAMSendsIt).Fields)
	case n.Is(cfn.Null):
		return nil, nil
	default:
		return samAssignments(n.Text, n.Pos)
	}
}

// asSAMSendsIt spells a mapping's value as SAM, a Python program, turns it into text.
func asSAMSendsIt(_ string, value *cfn.Node) *cfn.Node {
	switch {
	case value.Is(cfn.Null):
		return cfn.NewString("", value.Pos)
	case value.Is(cfn.Bool) && strings.EqualFold(value.Literal(), value.Text):
		return cfn.NewString(strings.ToUpper(value.Text[:1])+value.Text[1:], value.Pos)
	default:
		return value.Rebuild(asSAMSendsIt)
	}
}

const (
	samKey   = `["']?([A-Za-z0-9]+)["']?`
	samValue = `("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?:\\.|[^\s"'\\])(?:\\.|[^\s"\\])*)(?:\s+|$)`
)

var (
	samLongForm  = regexp.MustCompile(`^ParameterKey=` + samKey + `,ParameterValue=` + samValue)
	samShortForm = regexp.MustCompile(`^` + samKey + `=` + samValue)
	samEscapes   = strings.NewReplacer(`\ `, ` `, `\"`, `"`, `\'`, `'`)
)

// samAssignments reads a text of assignments. SAM drops in silence what it cannot match, and the
// short spelling beside the long one; here those are errors, since the author meant something else.
func samAssignments(text string, pos cfn.Pos) (entries []parameter, err error) {
	form := samShortForm
	if strings.Contains(text, "ParameterKey=") {
		form = samLongForm
	}
	for text = strings.TrimSpace(text); text != ""; {
		match := form.FindStringSubmatch(text)
		switch {
		case match != nil:
		case form == samLongForm:
			const format = "assignment %d is not ParameterKey=KEY,ParameterValue=VALUE; use one spelling, " +
				"and quote a value that has spaces"
			return nil, diag.Errorf(pos, format, len(entries)+1)
		default:
			const format = "assignment %d is not KEY=VALUE; quote a value that is empty or has spaces"
			return nil, diag.Errorf(pos, format, len(entries)+1)
		}
		entries = append(entries, parameter{key: match[1], value: samUnquoted(match[2]), pos: pos})
		text = text[len(match[0]):]
	}
	return entries, nil
}

func samUnquoted(text string) string {
	if last := len(text) - 1; last > 0 && (text[0] == '"' || text[0] == '\'') && text[last] == text[0] {
		text = text[1:last]
	}
	return samEscapes.Replace(text)
}
