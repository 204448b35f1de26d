package fix

import (
	"cmp"
	"iter"
	"maps"
	"strings"
	"sync"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

// version is a group of stacks with some edits made.
type version struct {
	// contents holds each file that has changed, by its real path.
	contents map[string][]byte
	requests []eval.Request
	// findings and roots are parallel to requests.
	findings [][]eval.Finding
	roots    []*stack.Stack
	// files caches open, by real path.
	files       map[string]*file
	interrupted []string
	// accounts caches what each request's policies allow.
	accounts map[int][]input.Account
	// openRoots caches anyDeployment, and alwaysBroken violationsOfAnyDeployment.
	openRoots    map[int]*stack.Stack
	alwaysBroken map[ruleRun]map[site]bool
}

func newVersion(contents map[string][]byte) *version {
	return &version{
		contents: contents, files: map[string]*file{}, accounts: map[int][]input.Account{},
		openRoots: map[int]*stack.Stack{}, alwaysBroken: map[ruleRun]map[site]bool{},
	}
}

// file is a template that can be edited.
type file struct {
	*edit.File
	name, realPath string
	// items leads to each item of a list by its position, which is all that a resolved item has kept of its place.
	items func() map[cfn.Pos]cfn.Path
	// generator names the tool that writes the file, if one does.
	generator string
}

func (v *version) open(request int, s *stack.Stack) *file {
	key := source.RealPath(s.File)
	if v.files[key] == nil {
		content := contentOf(&v.requests[request], s.File)
		v.files[key] = &file{
			File: edit.Open(content, s.Written), name: s.File, realPath: key,
			items:     sync.OnceValue(func() map[cfn.Pos]cfn.Path { return itemsOf(s.Written) }),
			generator: generatorOf(s.File, content, s.Written),
		}
	}
	return v.files[key]
}

func contentOf(r *eval.Request, name string) []byte {
	if name == r.Template.Name {
		return r.Template.Body
	}
	return r.Files[name].Body
}

// edited returns the version with a batch's edits made, and with no findings yet.
func (v *version) edited(batch []*candidate) (*version, error) {
	next := newVersion(maps.Clone(v.contents))
	edits := map[*file][]edit.Edit{}
	for _, c := range batch {
		edits[c.file] = append(edits[c.file], c.edits...)
	}
	changed := map[string][]byte{}
	for each, own := range edits {
		content, err := each.Apply(own)
		if err != nil {
			return nil, err
		}
		changed[each.realPath] = content
	}
	maps.Copy(next.contents, changed)
	for _, r := range v.requests {
		if content, isChanged := changed[source.RealPath(r.Template.Name)]; isChanged {
			r.Template = eval.ParseOnce(eval.WithBody(r.Template, content))
		}
		r.Files = maps.Clone(r.Files)
		for name := range r.Files {
			if content, isChanged := changed[source.RealPath(name)]; isChanged {
				r.Files[name] = eval.File{Body: content}
			}
		}
		next.requests = append(next.requests, r)
	}
	return next, nil
}

// stackAt returns the stack at a path such as "Network/Subnets", and the one above it.
func stackAt(root *stack.Stack, path string) (found, parent *stack.Stack) {
	if root == nil || path == strings.Join(root.Path, "/") {
		return root, nil
	}
	for _, each := range root.All() {
		for _, child := range each.Children {
			if strings.Join(child.Path, "/") == path {
				return child, each
			}
		}
	}
	return nil, nil
}

// subject is a resource as it is written: all that SAM makes of one resource is one subject.
type subject struct {
	request         int
	stack, resource string
}

func (v *version) subjectOf(request int, stackPath, resource string) subject {
	if s, _ := stackAt(v.roots[request], stackPath); s != nil {
		if from, isMade := s.Source[resource]; isMade {
			resource = from
		}
	}
	return subject{request, stackPath, resource}
}

// subjectAt returns the resource that is written at a place, if there is one.
func (v *version) subjectAt(request int, at plan.Position) (found subject, ok bool) {
	for _, s := range v.roots[request].All() {
		for _, resource := range s.Written.Get("Resources").Entries() {
			if s.File == at.File && int(resource.Pos.Line) <= at.Line {
				found, ok = subject{request, strings.Join(s.Path, "/"), resource.Key}, true
			}
		}
	}
	return found, ok
}

// kind is the same for findings that an edit may have moved, but not changed.
type kind struct {
	request                     int
	stack, resource, rule, path string
	status                      eval.Status
}

func kindOf(request int, f *eval.Finding) kind {
	return kind{request, f.Stack, cmp.Or(f.StableID, f.Resource), f.Rule, cfn.StripIndexes(f.Path), f.Status}
}

// identity tells the findings of one version apart.
type identity struct {
	kind
	path, message string
}

func identityOf(request int, f *eval.Finding) identity {
	return identity{kindOf(request, f), f.Path, f.Message}
}

func (v *version) counts() map[kind]int {
	counts := map[kind]int{}
	for request, f := range v.all() {
		counts[kindOf(request, f)]++
	}
	return counts
}

// all yields each finding with the index of its request.
func (v *version) all() iter.Seq2[int, *eval.Finding] {
	return func(yield func(int, *eval.Finding) bool) {
		for request, findings := range v.findings {
			for i := range findings {
				if !yield(request, &findings[i]) {
					return
				}
			}
		}
	}
}
