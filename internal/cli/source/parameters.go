package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/eval"
)

// ParameterSources say where a deployment's parameter values come from. Each may be empty.
type ParameterSources struct {
	File string
	// SAMEnvironment is the one to read if File is a samconfig.
	SAMEnvironment string
	// Overrides are KEY=VALUE, and win over File.
	Overrides []string
	// Previous holds the values for entries with UsePreviousValue.
	Previous map[string]string
}

// Parameters are the values that a user has supplied.
type Parameters struct {
	Values map[string]string
	// Tags are the stack's, and nil if the file has none.
	Tags map[string]string
	// FromSAM says that the file was a samconfig.
	FromSAM bool

	file      string
	positions map[string]cfn.Pos
}

// ReadParameters gathers the values. Any of them may be a secret, so no error shows one.
func ReadParameters(from ParameterSources) (Parameters, error) {
	p := Parameters{Values: map[string]string{}, file: from.File, positions: map[string]cfn.Pos{}}
	for _, override := range from.Overrides {
		key, value, ok := cutAssignment(override)
		if !ok {
			return p, errors.New("--param takes KEY=VALUE")
		}
		p.Values[key] = value
	}
	if from.File == "" {
		return p, nil
	}
	err := p.addFile(from)
	return p, diag.InFile(from.File, err)
}

func (p *Parameters) addFile(from ParameterSources) error {
	root, err := readPrivate(from.File)
	if err != nil {
		return err
	}
	var entries []parameter
	p.FromSAM = isSAMConfig(from.File, root)
	var tagsErr error
	if p.FromSAM {
		entries, err = samParameters(root, from.SAMEnvironment)
		p.Tags, tagsErr = samTags(root, from.SAMEnvironment)
	} else {
		entries, err = parameterEntries(root)
		p.Tags, tagsErr = fileTags(root)
	}
	if err := cmp.Or(err, tagsErr); err != nil {
		return err
	}
	// SAM lets a name recur, and the last one wins.
	for _, entry := range slices.Backward(entries) {
		_, overridden := p.Values[entry.key]
		if overridden {
			continue
		}
		if p.Values[entry.key], err = entry.resolve(from.Previous); err != nil {
			return err
		}
		p.positions[entry.key] = entry.pos
	}
	return nil
}

// couldBeName keeps out of messages what is more likely a piece of a value than a misspelt name.
var couldBeName = regexp.MustCompile(`^[\w.-]+$`)

// Undeclared returns an error for each value whose name is not among the declared, which belong
// to the templates that where describes.
func (p Parameters) Undeclared(declared []string, where string) []error {
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(p.Values)) {
		if slices.Contains(declared, key) {
			continue
		}
		subject := "parameter " + key
		if !couldBeName.MatchString(key) {
			subject = "a parameter whose name is not letters and digits"
		}
		undeclared := &diag.Error{}
		if pos, isInFile := p.positions[key]; isInFile {
			undeclared.File = p.file
			undeclared.Pos = pos
		} else {
			subject += ", given with --param,"
		}
		undeclared.Message = fmt.Sprintf("%s is not declared in %s%s", subject, where, diag.Suggest(key, declared))
		errs = append(errs, undeclared)
	}
	return errs
}

// UndeclaredIn is Undeclared for one template or more. One that does not parse has its own error.
func (p Parameters) UndeclaredIn(templates ...eval.Template) []error {
	if len(p.Values) == 0 {
		return nil
	}
	var declared []string
	for _, template := range templates {
		root, _ := eval.Parse(template)
		if root.Get("Resources") == nil {
			return nil
		}
		declared = append(declared, parameterNames(root)...)
	}
	if len(templates) == 1 {
		return p.Undeclared(declared, templates[0].Name)
	}
	return p.Undeclared(declared, "any of the templates")
}

func parameterNames(template *cfn.Node) (names []string) {
	for _, field := range template.Get("Parameters").Entries() {
		names = append(names, field.Key)
	}
	return names
}

// parameter is one entry of a parameter file.
type parameter struct {
	key, value  string
	pos         cfn.Pos
	usePrevious bool
}

// maskedByAWS is what describe-stacks prints for a NoEcho value.
const maskedByAWS = "****"

func (p parameter) resolve(previous map[string]string) (string, error) {
	value, known := previous[p.key]
	switch {
	case p.usePrevious && !known:
		const format = "parameter %s has UsePreviousValue, and that value is not known; " +
			"give it with --param or --previous-parameters"
		return "", diag.Errorf(p.pos, format, p.key)
	case p.usePrevious:
		return value, nil
	case p.value == maskedByAWS:
		return "", diag.Errorf(p.pos, "parameter %s holds AWS's mask for a NoEcho value; give the value itself", p.key)
	default:
		return p.value, nil
	}
}

func cutAssignment(text string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(text, "=")
	key = strings.TrimSpace(key)
	return key, value, ok && key != ""
}
