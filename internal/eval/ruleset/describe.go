package ruleset

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// Describe lists the rules by id, with the modes that they have for a Request like r.
func (s *Set) Describe(r eval.Request) []eval.Rule {
	scope := settings.ScopeOf(&r)
	byID := map[string]*eval.Rule{}
	for _, body := range s.rules {
		if byID[body.ID] == nil {
			byID[body.ID] = &eval.Rule{
				ID:       body.ID,
				Language: body.Language,
				Mode:     bundles.Off,
				Severity: body.Severity,
				Scope:    "resource",
				File:     body.File,
				Line:     body.Line,
				Builtin:  body.Builtin,
			}
		}
		addMetadata(byID[body.ID], body)
		addSettings(byID[body.ID], body, scope)
	}
	rules := make([]eval.Rule, 0, len(byID))
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		if slices.Contains(byID[id].Types, anyType) {
			byID[id].Types = nil
		}
		rules = append(rules, *byID[id])
	}
	return rules
}

// AddUnseen says, of each described rule that runs at resource events, what it can read that they do not show.
func (s *Set) AddUnseen(described []eval.Rule) {
	visibility := engine.Visibility{InlineSuppressions: s.reading.InlineSuppressions}
	unseen := map[string]string{}
	for _, body := range s.rules {
		if !body.Builtin && !body.Reads.StackScoped && unseen[body.ID] == "" {
			unseen[body.ID] = visibility.UnseenAnywhere(body.Check)
		}
	}
	for i := range described {
		described[i].Unseen = unseen[described[i].ID]
	}
}

const anyType = "*"

// addMetadata takes in what one more body of a rule says of itself.
func addMetadata(rule *eval.Rule, body *settings.Rule) {
	rule.Title = cmp.Or(rule.Title, body.Title)
	rule.Description = cmp.Or(rule.Description, body.Description)
	rule.Fix = cmp.Or(rule.Fix, body.Fix)
	rule.Link = cmp.Or(rule.Link, body.Link)
	rule.Controls = eval.SortedSet(append(rule.Controls, body.Controls...))
	if body.Reads.StackScoped {
		rule.Scope = "stack"
	}
	judged := body.Reads.Judged()
	rule.Types = eval.SortedSet(append(rule.Types, judged.List...))
	if judged.All {
		rule.Types = append(rule.Types, anyType)
	}
}

// addSettings takes in a body's operations, its strictest mode over all of them, and its parameters.
func addSettings(rule *eval.Rule, body *settings.Rule, scope settings.Scope) {
	with := body.With
	for _, operation := range []eval.Operation{eval.Create, eval.Update, eval.Delete} {
		all := body.In(scope.For(operation), "")
		name := strings.ToLower(string(operation))
		runs := len(all) > 0 || slices.Contains(body.Operations, string(operation))
		if runs && !slices.Contains(rule.Operations, name) {
			rule.Operations = append(rule.Operations, name)
		}
		for _, effective := range all {
			rule.Mode = settings.Stricter(rule.Mode, effective.Mode)
			with = body.Parameters(effective)
		}
	}
	if with != nil {
		rule.With = with.AppendJSON(nil)
	}
}

// WarnOnly returns those of a Decision's Applied rules that could only have warned about the Request.
func (s *Set) WarnOnly(r eval.Request, applied []string) []string {
	scope := settings.ScopeOf(&r)
	var resourceType string
	if r.Resource != nil {
		resourceType = r.Resource.Type
	}
	blocks := map[string]bool{}
	for _, rule := range s.rules {
		if _, isApplied := slices.BinarySearch(applied, rule.ID); isApplied && !blocks[rule.ID] {
			blocks[rule.ID] = slices.ContainsFunc(rule.In(scope, resourceType), settings.Effective.Blocks)
		}
	}
	return slices.DeleteFunc(slices.Clone(applied), func(id string) bool { return blocks[id] })
}
