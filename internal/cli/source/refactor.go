package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/cli/refactor"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// ReadFolder reads one side of a refactor: each stack in dir, named after its file, with the
// parameter values and the stack policy that lie beside it. Values in common win over those.
func ReadFolder(dir string, common eval.Request) (folder refactor.Folder, err error) {
	if info, err := os.Stat(dir); err != nil {
		return folder, unreadable(dir, err)
	} else if !info.IsDir() {
		return folder, fmt.Errorf("--refactor takes two folders of templates, and %s is a file", dir)
	}
	inputs, ofWalk := Find([]string{dir}, nil)
	stacks, ofStacks := Stacks(inputs, common)
	folder.Notes = slices.Concat(ofWalk, ofStacks)
	files := map[string]string{}
	for _, s := range stacks {
		template, err := s.refactorTemplate(common.Values)
		if err != nil {
			return folder, err
		} else if template == nil {
			continue
		}
		name := template.Inputs.StackName
		if files[name] != "" {
			const format = "%s and %s are both stack %s; name each file after its stack"
			return folder, fmt.Errorf(format, files[name], s.Name, name)
		}
		files[name] = s.Name
		folder.Templates = append(folder.Templates, *template)
	}
	if len(folder.Templates) == 0 {
		return folder, fmt.Errorf("no template found in %s", dir)
	}
	err = addSideFiles(&folder, dir)
	return folder, err
}

// refactorTemplate returns nil for a file that is no template.
func (s *Stack) refactorTemplate(given eval.Values) (*refactor.Template, error) {
	request, err := s.Request()
	if err != nil {
		return nil, err
	}
	written, err := eval.Parse(request.Template)
	if err == nil && !refactor.IsEmpty(written) {
		err = stack.Check(written)
	}
	if err != nil && s.Skippable(request.Template, err) {
		return nil, nil
	} else if err != nil {
		return nil, diag.InFile(s.Name, err)
	}
	request.StackName = cmp.Or(request.StackName, s.nameByFile())
	request.Values = given
	request.AllScenarios = false
	inputs := input.StackInputs(&request, request.Template)
	inputs.Read = s.readPart
	return &refactor.Template{Written: written, Size: len(request.Template.Body), Inputs: inputs}, nil
}

var (
	// valuesSuffix is what follows a stack's name in the name of its parameter file.
	valuesSuffix = regexp.MustCompile(`(?i)^([._-](parameters|params|config|configuration))?\.\w+$`)
	// policyPattern finds a stack policy in text: a file that does not parse, or a value that holds JSON.
	policyPattern = regexp.MustCompile(`\bStackPolicy(Body|URL)?["']?\s*:|Update:(\*|Modify|Replace|Delete)`)
)

// addSideFiles reads the parameter files and stack policies in dir. It lists them itself, since parameter
// files are often git-ignored, and a walk would miss them.
func addSideFiles(folder *refactor.Folder, dir string) error {
	isTemplate := map[string]bool{}
	valueFiles := map[*refactor.Template]string{}
	for _, template := range folder.Templates {
		isTemplate[filepath.Clean(template.Inputs.File)] = true
	}
	return filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry os.DirEntry, err error) error {
		path = filepath.Clean(path)
		switch {
		case err != nil:
			return unreadable(path, err)
		case entry.IsDir() && path != filepath.Clean(dir) && (entry.Name()[0] == '.' || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !mayBeTemplate(path) || isTemplate[path] || !isRegular(path):
			return nil
		}
		content, err := ReadFile(path)
		if err != nil || isNestedTemplate(content) {
			return err
		}
		owner, suffix := ownerOf(folder, filepath.Base(path))
		if holdsStackPolicy(content) {
			if owner == nil {
				folder.LoosePolicies = append(folder.LoosePolicies, path)
			} else {
				owner.PolicyFile = path
			}
		}
		if owner == nil {
			return nil
		}
		values, err := readValuesOf(owner, path, valuesSuffix.MatchString(suffix))
		if len(values) == 0 {
			return err
		}
		other := valueFiles[owner]
		if other != "" {
			const format = "%s and %s are both parameter files of stack %s; keep the one that is deployed"
			return fmt.Errorf(format, other, path, owner.Inputs.StackName)
		}
		maps.Copy(values, owner.Inputs.Parameters)
		valueFiles[owner] = path
		owner.Inputs.Parameters = values
		return nil
	})
}

// holdsStackPolicy reports whether a file is a stack policy, or is a deployment's settings that give one.
func holdsStackPolicy(content []byte) bool {
	root, _, err := parse.Template(content)
	if err != nil {
		return policyPattern.Match(parse.Text(content))
	}
	isFound := false
	root.Walk(func(node *cfn.Node) bool {
		policy := cmp.Or(node.Field("StackPolicy"), node.Field("StackPolicyBody"), node.Field("StackPolicyURL"))
		isFound = isFound || policy != nil || policyPattern.MatchString(node.Text)
		return !isFound
	})
	return isFound
}

func isNestedTemplate(content []byte) bool {
	root, _, err := parse.Template(content)
	return err == nil && stack.Check(root) == nil
}

// ownerOf returns the stack with the longest name that starts a file's, and the rest of the file's name.
func ownerOf(folder *refactor.Folder, file string) (owner *refactor.Template, suffix string) {
	suffix = file
	for i, template := range folder.Templates {
		rest, starts := strings.CutPrefix(file, template.Inputs.StackName)
		if starts && strings.IndexAny(rest, "._-") == 0 && len(rest) < len(suffix) {
			owner = &folder.Templates[i]
			suffix = rest
		}
	}
	return owner, suffix
}

// readValuesOf returns nothing for a file that neither its name nor its content marks as parameters.
func readValuesOf(template *refactor.Template, file string, isNamedSo bool) (map[string]string, error) {
	parameters, err := ReadParameters(ParameterSources{File: file})
	errs := parameters.Undeclared(DeclaredIn(*template), template.Inputs.File)
	if !isNamedSo && len(errs) == len(parameters.Values) {
		return nil, nil
	}
	if err = cmp.Or(err, errors.Join(errs...)); err != nil {
		return nil, err
	}
	return parameters.Values, nil
}

// DeclaredIn lists the parameters of some templates.
func DeclaredIn(templates ...refactor.Template) (names []string) {
	for _, template := range templates {
		names = append(names, parameterNames(template.Written)...)
	}
	return names
}
