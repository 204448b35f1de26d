package source

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/cfngate/cfngate/internal/base/parallel"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/change"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// Stack is a template that is judged on its own, with all that is known of its deployment.
type Stack struct {
	Input
	// Label names a stack of a Deployment, and relative is its path within the folder that it was found in.
	Label, relative string
	// updates is the deployed stack that it is paired with. That becomes previous once both have their imports.
	updates, previous *Stack
	request           eval.Request
	// parts are the real paths of the files that are judged with it.
	parts []string
	// These say which ways of passing values between stacks the template, or one of its parts, uses.
	imports, readsOutputs, hasExports, hasOutputs bool
	// Empty marks a CDK stack with no resources, which is not deployed.
	Empty bool
	// kind tells a template from a saved change set or drift report.
	kind input.Kind
	// changeSetID is a saved change set's ARN, and nestedIDs lists those of the change sets that it nests.
	changeSetID string
	nestedIDs   []string
	failure     error
}

// Stacks reads the inputs and the local files that they name, on top of what common says of all,
// and lets them resolve each other's exports and outputs. A walked file that is judged as part of
// another is left out. The notes tell of facts that could not be applied.
func Stacks(inputs []Input, common eval.Request) (stacks []*Stack, notes []string) {
	stacks, notes = loadStacks(inputs, common)
	if common.StackName != "" || common.Previous.Body != nil {
		// These describe one stack, so it matters how many of the files are really templates.
		stacks = slices.DeleteFunc(stacks, (*Stack).isStray)
	}
	for _, s := range stacks {
		if s.Empty {
			notes = append(notes, emptyNote(s))
		}
	}
	if !common.AsWritten {
		notes = append(notes, exchangeValues(stacks, common.Values)...)
	}
	return stacks, notes
}

func emptyNote(s *Stack) string { return "stack " + s.cdk.name + " has no resources to check" }

func errEmptied(s *Stack) error {
	const format = "stack %s has no resources, so cdk deploy would delete the deployed stack and not update it"
	return fmt.Errorf(format, s.cdk.name)
}

func loadStacks(inputs []Input, common eval.Request) (stacks []*Stack, notes []string) {
	common.Previous = eval.ParseOnce(common.Previous)
	for _, in := range inputs {
		if in.isOversizedData() {
			continue
		}
		s := &Stack{Input: in, request: common}
		s.request.Template.Name = filepath.ToSlash(in.Name)
		if in.cdk != nil {
			notes = append(notes, in.cdk.describe(&s.request)...)
		} else if in.app != nil {
			s.request.Template.Constructs, s.request.Template.Code = in.app.constructs, in.app.code
			if common.Template.Tags == nil {
				s.request.Template.Tags = in.app.tags
			}
		}
		stacks = append(stacks, s)
	}
	var loaded atomic.Int64
	Each(stacks, func(_ int, s *Stack) {
		s.load()
		if loaded.Add(int64(len(s.request.Template.Body))) > maxKeptBytes && len(stacks) > 1 {
			s.release()
		}
	})
	return withNestedChangeSets(withoutParts(stacks)), notes
}

func (s *Stack) load() {
	body, err := s.Read()
	s.failure = err
	if err != nil {
		return
	}
	written := eval.ParseOnce(eval.WithBody(s.request.Template, body))
	s.request.Template = eval.ParseOnce(s.prepared(s.Name, written))
	s.Empty = s.cdk != nil && !s.walked && hasNoResources(written)
	if s.Empty && s.request.Previous.Body != nil {
		s.Empty = false
		s.failure = errEmptied(s)
		return
	}
	s.kind = input.KindOf(&s.request)
	switch s.kind {
	case input.SavedChangeSet:
		document, _ := eval.Parse(s.request.Template) // its kind was told from this
		saved := change.Saved{Root: document}
		s.changeSetID = saved.ID()
		s.nestedIDs = saved.NestedIDs()
	case input.Template:
		s.collect()
		s.noteExchanges()
	}
}

// maxKeptBytes is how much text stays parsed from loading until it is judged. A walk may meet any amount of data,
// and a parsed template is many times its file's size.
const maxKeptBytes = parse.MaxBytes / 2

// release drops the parsed template, and its text too if that can be read again.
func (s *Stack) release() {
	body := s.request.Template.Body
	if s.walked && s.cdk == nil {
		body = nil
	}
	s.request.Template = eval.WithBody(s.request.Template, body)
}

// prepared returns a template as the evaluator should get it.
func (s *Stack) prepared(name string, template eval.Template) eval.Template {
	if s.cdk == nil || s.request.AsWritten {
		return template
	}
	return s.cdk.assets.withPaths(name, template)
}

// noteExchanges looks in the templates and their parts for the keys by which stacks pass values to each other.
func (s *Stack) noteExchanges() {
	templates := []eval.Template{s.request.Template, s.request.Previous}
	for _, file := range s.request.Files {
		templates = append(templates, eval.Template{Body: file.Body})
	}
	for _, body := range s.request.Template.Nested {
		templates = append(templates, eval.Template{Body: body})
	}
	for _, template := range templates {
		document, _ := eval.Parse(template) // an error is reported when the stack is judged
		document.Walk(func(node *cfn.Node) bool {
			for _, field := range node.Fields {
				switch field.Key {
				case intrinsic.ImportValue:
					s.imports = true
				case intrinsic.GetStackOutput:
					s.imports = true
					s.readsOutputs = true
				case "Outputs":
					s.hasOutputs = true
				case "Export":
					s.hasExports = true
				}
			}
			return true
		})
	}
}

// nameByFile is network for network.template.yaml, and empty for a stream.
func (s *Stack) nameByFile() (name string) {
	if s.stream == nil {
		name, _, _ = strings.Cut(filepath.Base(s.Name), ".")
	}
	return name
}

// isStray reports whether a walk met some other kind of file.
func (s *Stack) isStray() bool {
	request, err := s.Request()
	if err != nil || !s.walked || s.kind != input.Template {
		return false
	}
	root, err := eval.Parse(request.Template)
	if err == nil {
		err = stack.Check(root)
	}
	return err != nil && s.Skippable(request.Template, err)
}

// Files names the template and the local files that it uses.
func (s *Stack) Files() []string {
	return slices.AppendSeq([]string{s.request.Template.Name}, maps.Keys(s.request.Files))
}

// IsGenerated reports whether the template is one of a cloud assembly's.
func (s *Stack) IsGenerated() bool { return s.cdk != nil || s.app != nil }

// Request returns what the evaluator needs. The error names the file.
func (s *Stack) Request() (eval.Request, error) {
	request := s.request
	err := s.failure
	if err == nil && request.Template.Body == nil {
		request.Template.Body, err = s.Read()
	}
	if err == nil && s.previous != nil {
		request, err = withPrevious(request, s.previous)
	}
	if err == nil && s.IsEmptied() {
		err = errEmptied(s)
	}
	return request, err
}

// Each calls do for every stack, on all processors. A parsed template is many times its file's
// size, so only so many bytes are in hand at once.
func Each(stacks []*Stack, do func(int, *Stack)) {
	bytesInHand := semaphore.NewWeighted(2 * parse.MaxBytes)
	parallel.For(len(stacks), func(i int) {
		size := min(stacks[i].Size, parse.MaxBytes)
		_ = bytesInHand.Acquire(context.Background(), size) // fails only when its context ends
		defer bytesInHand.Release(size)
		do(i, stacks[i])
	})
}
