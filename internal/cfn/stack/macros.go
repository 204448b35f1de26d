package stack

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/intrinsic"
	"github.com/cfngate/cfngate/internal/cfn/sam"
)

func transformList(transforms *cfn.Node) []*cfn.Node {
	if transforms.IsAbsent() || transforms.Is(cfn.List) {
		return transforms.Elements()
	}
	return []*cfn.Node{transforms}
}

// macros lists the transforms that apply to a whole template.
func macros(template *cfn.Node) []*cfn.Node {
	return slices.Concat(transformList(template.Get("Transform")), transformList(template.Get(intrinsic.Transform)))
}

// Macros lists each use of a macro in the template as written: its name, and the path of the key that calls it.
func (s *Stack) Macros() *cfn.Node {
	uses := cfn.NewList(cfn.Pos{})
	var walk func(node *cfn.Node, path cfn.Path)
	walk = func(node *cfn.Node, path cfn.Path) {
		for i, item := range node.Elements() {
			walk(item, append(path, cfn.Index(i)))
		}
		for _, field := range node.Entries() {
			if field.Key == intrinsic.Transform || field.Key == "Transform" && len(path) == 0 {
				steps := cfn.NewList(field.Pos)
				for _, step := range append(path.Texts(), field.Key) {
					steps.Items = append(steps.Items, cfn.NewString(step, cfn.Pos{}))
				}
				for _, macro := range transformList(field.Value) {
					use := cfn.NewCall("name", cfn.NewString(macroName(macro), macro.Pos), macro.Pos)
					uses.Items = append(uses.Items, use.With("path", steps))
				}
			}
			walk(field.Value, append(path, cfn.Key(field.Key)))
		}
	}
	walk(s.Written, make(cfn.Path, 0, 16))
	return uses
}

func macroName(macro *cfn.Node) string { return macro.Text + macro.Get("Name").Scalar() }

// hasOwnMacro reports whether a macro that is not AWS's applies to the whole template.
func hasOwnMacro(template *cfn.Node) bool {
	return slices.ContainsFunc(macros(template), func(macro *cfn.Node) bool {
		return !strings.HasPrefix(macroName(macro), "AWS::")
	})
}

// findMacros records a gap for each macro whose output cannot be worked out here.
func (r *resolver) findMacros() {
	for _, macro := range macros(r.template) {
		name := macroName(macro)
		gap := Gap{Pos: macro.Pos}
		switch {
		case name == sam.LanguageExtensions || name == sam.SAM:
			continue
		case slices.Contains(rotationTransforms, name):
			r.hasMacro = true
			continue
		case strings.HasPrefix(name, "AWS::SecretsManager-"):
			gap.Services = rotationServices
		}
		r.hasMacro = true
		r.addGap(gap, "the output of macro "+name, supplyExpanded)
	}
}
