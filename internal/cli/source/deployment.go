package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// Deployment is several stacks that are deployed together, each with the one that it updates, if there is one.
type Deployment struct {
	Stacks []*Stack
	// Dropped are deployed, and are no longer among the Stacks.
	Dropped []*Stack
	Notes   []string

	// deployed holds all of the old side.
	deployed []*Stack
}

// HoldsStacks reports whether a path is a folder or an assembly's manifest, and so may stand for several stacks.
func HoldsStacks(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || filepath.Base(path) == manifestName && isAssembly(filepath.Dir(path)))
}

// NewDeployment reads the inputs that Find gave for some paths. They are created, unless told what they update.
func NewDeployment(inputs []Input, paths []string, common eval.Request) *Deployment {
	d := &Deployment{}
	d.Stacks, d.Notes = loadStacks(inputs, common)
	d.Stacks = slices.DeleteFunc(d.Stacks, (*Stack).isStray)
	nameStacks(d.Stacks, paths)
	return d
}

// Update pairs the stacks with those in a folder. isWhole says that they are all there is, so that any other
// has been dropped.
func (d *Deployment) Update(folder string, common eval.Request, isWhole bool) error {
	inputs, notes := Find([]string{folder}, nil)
	common.Template = eval.Template{Parameters: common.Previous.Parameters, Uploads: common.Previous.Uploads}
	common.Previous = eval.Template{}
	common.AllScenarios = false
	old := NewDeployment(inputs, []string{folder}, common)
	for _, s := range old.Stacks {
		if s.failure != nil { // it could be the old side of any stack
			return s.failure
		}
	}
	if len(old.Stacks) == 0 {
		return fmt.Errorf("no template found in %s", folder)
	}
	d.Notes = append(d.Notes, notes...)
	d.deployed = filter(old.Stacks, func(s *Stack) bool { return !s.Empty && s.kind == input.Template })
	unpaired := d.pair()
	if isWhole {
		d.Dropped = unpaired
	}
	return d.refuseAmbiguous(unpaired)
}

// refuseAmbiguous keeps an update from passing for a creation. A new template may be the update of an unpaired one
// if the two have one name and a resource in common.
func (d *Deployment) refuseAmbiguous(unpaired []*Stack) error {
	byName := groupBy(unpaired, (*Stack).ownName)
	for _, s := range d.Stacks {
		for _, old := range byName[s.ownName()] {
			if s.updates != nil || s.cdk != nil && old.cdk != nil {
				continue
			}
			if id := sharedResource(old, s); id != "" {
				const format = "cannot tell whether %s is new or updates %s, which has %s too; " +
					"if it does, give the two the same path within their folders, and otherwise check it alone"
				return fmt.Errorf(format, s.Name, old.Name, id)
			}
		}
	}
	return nil
}

// sharedResource returns a logical ID that has one type in both templates, or "".
func sharedResource(a, b *Stack) string {
	resources := func(s *Stack) *cfn.Node {
		request, _ := s.Request() // an error is reported when the stack is judged
		root, _ := eval.Parse(request.Template)
		return root.Get("Resources")
	}
	others := resources(b).ByKey()
	for _, field := range resources(a).Entries() {
		if kind := field.Value.Get("Type").Scalar(); kind != "" && kind == others[field.Key].Get("Type").Scalar() {
			return field.Key
		}
	}
	return ""
}

// Without drops the inputs that lie in a folder, such as that of the old side. It drops none if one of the paths
// that the user named is that folder or lies in it.
func Without(inputs []Input, folder string, paths []string) []Input {
	const separator = string(filepath.Separator)
	folder = RealPath(folder)
	isIn := func(path string) bool { return strings.HasPrefix(RealPath(path)+separator, folder+separator) }
	if slices.ContainsFunc(paths, isIn) {
		return inputs
	}
	return slices.DeleteFunc(inputs, func(in Input) bool { return isIn(in.Name) })
}

// pair returns the deployed stacks that no new one updates. Each key is looser than the one before, and counts only
// where it leaves one stack on each side.
func (d *Deployment) pair() []*Stack {
	// A file's name says nothing of a CDK stack: one that is renamed or moved to another account is a new stack.
	mayBeSame := func(old, s *Stack) bool {
		return old.cdk == nil || s.cdk == nil || old.cdk.name == s.cdk.name && old.environment().mayBe(s.environment())
	}
	keys := []func(*Stack) string{
		func(s *Stack) string { return fmt.Sprint(s.ownName(), s.environment(), s.relative) },
		func(s *Stack) string { return fmt.Sprint(s.ownName(), s.environment()) },
		func(s *Stack) string { return s.relative },
	}
	for names := deepestTail; names > 0; names-- {
		keys = append(keys, func(s *Stack) string { return s.tail(names) })
	}
	keys = append(keys, (*Stack).ownName)
	left := slices.Clone(d.deployed)
	for _, key := range keys {
		if len(left) == 0 {
			break
		}
		olds, allOlds, allNews := groupBy(left, key), groupBy(d.deployed, key), groupBy(d.Stacks, key)
		isNew := func(s *Stack) bool { return s.updates == nil && s.kind == input.Template }
		isTaken := map[*Stack]bool{}
		for name, news := range groupBy(filter(d.Stacks, isNew), key) {
			// A file's name that others have too, such as template.yaml, does not identify a stack.
			isUnique := news[0].cdk != nil || len(allOlds[name]) == 1 && len(allNews[name]) == 1
			if len(news) == 1 && len(olds[name]) == 1 && isUnique && mayBeSame(olds[name][0], news[0]) {
				news[0].updates, isTaken[olds[name][0]] = olds[name][0], true
			}
		}
		left = slices.DeleteFunc(left, func(s *Stack) bool { return isTaken[s] })
	}
	return left
}

// deepestTail is how many names of a path are compared, to find a template whose folder has moved.
const deepestTail = 8

// tail returns the last names of a stack's relative path, without the extension.
func (s *Stack) tail(names int) string {
	all := strings.Split(strings.TrimSuffix(s.relative, filepath.Ext(s.relative)), "/")
	return strings.Join(all[max(len(all)-names, 0):], "/")
}

func groupBy(stacks []*Stack, key func(*Stack) string) map[string][]*Stack {
	groups := map[string][]*Stack{}
	for _, s := range stacks {
		groups[key(s)] = append(groups[key(s)], s)
	}
	return groups
}

// UpdateDeployed has read fill in each Request's Previous, and its other facts, from the stack of its StackName.
// read returns an error or nil for each, and leaves Previous empty for a stack that does not exist.
func (d *Deployment) UpdateDeployed(read func([]*eval.Request) []error) {
	stacks := filter(d.Stacks, func(s *Stack) bool { return s.failure == nil && s.kind == input.Template })
	requests := make([]*eval.Request, len(stacks))
	for i, s := range stacks {
		s.request.StackName = s.ownName()
		requests[i] = &s.request
	}
	for i, err := range read(requests) {
		s := stacks[i]
		s.failure = err
		if err != nil {
			continue
		}
		if s.request.Previous.Body == nil {
			d.Notes = append(d.Notes, "stack "+s.Label+" is not deployed, so this creates it")
			continue
		}
		// Like a manifest, AWS tells the stack's name.
		in := Input{Name: s.request.Previous.Name, cdk: &cdkStack{name: s.ownName()}}
		old := &Stack{Input: in, Label: s.Label, request: s.request}
		old.request.Template, old.request.Files = eval.ParseOnce(s.request.Previous), nil
		s.request.Previous, old.request.Previous = eval.Template{}, eval.Template{}
		old.noteExchanges()
		s.updates, d.deployed = old, append(d.deployed, old)
		if s.request.Template.Body != nil { // a deployed parameter may choose another nested template
			s.collect()
		}
	}
}

// settle resolves the imports of each side, and then makes an update of each pair.
func (d *Deployment) settle() {
	if len(d.Stacks) == 0 {
		return
	}
	given := d.Stacks[0].request
	for _, s := range d.Stacks {
		if old := s.updates; old != nil { // the two are one stack, so what is known of either holds for both
			a, b := &old.request, &s.request
			a.Account, a.Region = cmp.Or(a.Account, b.Account), cmp.Or(a.Region, b.Region)
			b.Account, b.Region = cmp.Or(b.Account, a.Account), cmp.Or(b.Region, a.Region)
			a.StackName, b.StackName = cmp.Or(a.StackName, b.StackName), cmp.Or(b.StackName, a.StackName)
		}
	}
	if !given.AsWritten {
		notes := slices.Concat(exchangeValues(d.deployed, given.Values), exchangeValues(d.Stacks, given.Values))
		d.Notes = append(d.Notes, eval.SortedSet(notes)...)
	}
	for _, s := range d.Stacks {
		s.previous = s.updates
		if s.Empty && s.previous == nil {
			d.Notes = append(d.Notes, emptyNote(s))
		}
	}
}

// withPrevious makes a Request the update of another stack.
func withPrevious(r eval.Request, previous *Stack) (eval.Request, error) {
	old, err := previous.Request()
	r.Previous = old.Template
	r.Previous.Values = &old.Values
	files := maps.Clone(old.Files)
	if len(files) > 0 {
		maps.Copy(files, r.Files)
		r.Files = files
	}
	return r, err
}

// Deletion returns the Request whose Previous is what goes if a dropped stack, or one that is emptied, is deleted.
func (s *Stack) Deletion() (eval.Request, error) {
	r := s.request
	r.Template = eval.Template{}
	return withPrevious(r, cmp.Or(s.previous, s))
}

// IsEmptied reports whether a CDK stack has lost all of its resources, so that cdk deploy deletes it.
func (s *Stack) IsEmptied() bool { return s.Empty && s.previous != nil }

// PreviousName is the file of the stack that this one updates, or "".
func (s *Stack) PreviousName() string {
	if s.previous == nil {
		return ""
	}
	return filepath.ToSlash(s.previous.Name)
}

// IsTemplate is false for a saved change set or drift report.
func (s *Stack) IsTemplate() bool { return s.kind == input.Template }

// Undeclared returns an error for each value that no template of its side declares.
func (d *Deployment) Undeclared(current, previous Parameters) error {
	undeclared := func(values Parameters, stacks []*Stack, where string) error {
		var declared []string
		for _, s := range filter(stacks, func(*Stack) bool { return len(values.Values) > 0 }) {
			request, _ := s.Request() // an error is reported when the stack is judged
			root, _ := eval.Parse(request.Template)
			declared = append(declared, parameterNames(root)...)
		}
		return errors.Join(values.Undeclared(declared, where)...)
	}
	return errors.Join(
		undeclared(current, d.Stacks, "any of the templates"),
		undeclared(previous, d.deployed, "any previous template"))
}

// ownName is the name of the stack in a manifest, or else that of its file.
func (s *Stack) ownName() string {
	if s.cdk != nil && s.cdk.name != "" {
		return s.cdk.name
	}
	return s.nameByFile()
}

// nameStacks gives each stack its path within the folder that it was found in, and a Label that no other has.
func nameStacks(stacks []*Stack, paths []string) {
	byName := groupBy(stacks, (*Stack).ownName)
	for _, s := range stacks {
		s.relative = filepath.Base(s.Name)
		for _, path := range paths {
			relative, err := filepath.Rel(path, s.Name)
			if err == nil && relative != "." && filepath.IsLocal(relative) {
				s.relative = filepath.ToSlash(relative)
			}
		}
		s.Label = s.ownName()
		if len(byName[s.Label]) > 1 || s.Label == "" {
			s.Label = filepath.ToSlash(s.Name)
		}
	}
}
