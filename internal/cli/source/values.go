package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// ReadValues returns the imports, stack outputs and Parameter Store values in files, of which
// the later win. Any of them may be a secret, so no error shows one.
func ReadValues(files []string) (eval.Values, error) {
	values := noValues()
	for _, name := range files {
		root, err := readPrivate(name)
		if err == nil {
			err = valueFile{values: values, lines: map[input.ValueName]int32{}}.read(root)
		}
		if err != nil {
			return values, diag.InFile(name, err)
		}
	}
	return values, nil
}

// ValuesOf reads a document that is like such a file.
func ValuesOf(root *cfn.Node) (eval.Values, error) {
	values := noValues()
	return values, valueFile{values: values, lines: map[input.ValueName]int32{}}.read(root)
}

func noValues() eval.Values {
	return eval.Values{
		Exports: map[string]eval.Value{}, Outputs: map[string]eval.Value{}, ParameterStore: map[string]eval.Value{},
	}
}

// valueFile adds the entries of one file to values.
type valueFile struct {
	values eval.Values
	lines  map[input.ValueName]int32
}

// sections are the names of a file's sections, and the keys of the AWS CLI's output, folded.
var sections = map[string]stack.Source{
	"imports": stack.Export, "exports": stack.Export, "outputs": stack.StackOutput, "stacks": stack.StackOutput,
	"ssm": stack.ParameterStore, "parameterstore": stack.ParameterStore, "parameters": stack.ParameterStore,
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// folded returns a key without letter case and separators.
func folded(key string) string { return strings.ToLower(separators.Replace(key)) }

// unsectioned are the sources that a name outside any section serves.
var unsectioned = []stack.Source{stack.Export, stack.ParameterStore}

func (f valueFile) read(root *cfn.Node) error {
	switch {
	case root.Is(cfn.List):
		return f.addSaved(root.Items, unsectioned...)
	case !root.Is(cfn.Map):
		return diag.Errorf(root.Pos,
			"values must be a YAML or JSON mapping of names to values, or have the sections imports, outputs and ssm")
	case root.Get("Resources").Is(cfn.Map):
		return diag.Errorf(root.Pos, "this is a template, not a file of values; name it as a path to check it too")
	}
	for _, field := range root.Fields {
		var err error
		source, isSection := sections[folded(field.Key)]
		switch {
		case isSection:
			err = f.addSection(field.Value, source)
		case field.Key == "Parameter" && field.Value.Is(cfn.Map):
			err = f.addSaved([]*cfn.Node{field.Value}, stack.ParameterStore)
		case field.Key == "NextToken", field.Key == "InvalidParameters":
		case field.Value.Is(cfn.Map):
			suggestion := diag.Suggest(field.Key, slices.Collect(maps.Keys(sections)))
			err = diag.Errorf(field.Pos, "this is neither a section nor a name with its value%s", suggestion)
		default:
			err = f.add(field.Key, field.Value, false, unsectioned...)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f valueFile) addSection(section *cfn.Node, source stack.Source) error {
	switch {
	case section.Is(cfn.List):
		return f.addSaved(section.Items, source)
	case section.IsScalar():
		return diag.Errorf(section.Pos, "a section must map names to values")
	}
	for _, field := range section.Fields {
		var err error
		if source == stack.StackOutput {
			err = f.addOutputs(field)
		} else {
			err = f.add(field.Key, field.Value, false, source)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addOutputs reads "STACK/OUTPUT: value", or a stack's name with a mapping of its outputs.
func (f valueFile) addOutputs(field cfn.Field) error {
	if !field.Value.Is(cfn.Map) {
		// Neither name can hold a dot, so one can only stand between them.
		name := strings.Replace(field.Key, ".", "/", 1)
		if !strings.Contains(name, "/") {
			return diag.Errorf(field.Pos,
				"name an output as STACK/OUTPUT, or put it in a mapping under its stack's name")
		}
		return f.add(name, field.Value, false, stack.StackOutput)
	}
	for _, output := range field.Value.Fields {
		if err := f.add(field.Key+"/"+output.Key, output.Value, false, stack.StackOutput); err != nil {
			return err
		}
	}
	return nil
}

func (f valueFile) add(name string, value *cfn.Node, isSecret bool, sources ...stack.Source) error {
	text, err := valueText(value)
	if err != nil {
		return err
	}
	for _, source := range sources {
		table := input.Table(f.values, source)
		key := input.ValueName{Source: source, Name: name}
		first, repeated := f.lines[key]
		if repeated && table[name].Text != text {
			return diag.Errorf(value.Pos, "this name has another value on line %d", first)
		}
		table[name] = eval.Value{Text: text, Secret: isSecret || table[name].Secret}
		f.lines[key] = value.Pos.Line
	}
	return nil
}
