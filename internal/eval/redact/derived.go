package redact

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
)

// withoutDerived returns a copy of a Draft from which is gone what its rule has made of secrets.
func withoutDerived(draft eval.Draft, replacements []engine.Replacement) *eval.Draft {
	if len(replacements) == 0 {
		return &draft
	}
	var pairs []string
	for _, each := range replacements {
		pairs = append(pairs, each.Text, each.Shown)
	}
	replacer := strings.NewReplacer(pairs...)
	replaced := func(text eval.Text) eval.Text {
		text = slices.Clone(text)
		for i, span := range text {
			if span.Content == eval.AnyValue {
				text[i].Text = replacer.Replace(span.Text)
			}
		}
		return text
	}
	draft.Message, draft.Fix = replaced(draft.Message), replaced(draft.Fix)
	draft.Finding.Path = replacer.Replace(draft.Finding.Path)
	if draft.Edit != nil {
		draft.Edit = unlessItHolds(draft.Edit, func(text string) bool {
			return slices.ContainsFunc(replacements, func(r engine.Replacement) bool { return r.Text == text })
		})
	}
	draft.Fingerprints = slices.Clone(draft.Fingerprints)
	for i, parts := range draft.Fingerprints {
		parts = slices.Clone(parts)
		for at := range parts {
			parts[at] = replacer.Replace(parts[at]) // the path is among them
		}
		if message := replacements[0]; message.Shown != message.Text {
			parts[len(parts)-1] = cfn.StripIndexes(message.Shown)
		}
		draft.Fingerprints[i] = parts
	}
	return &draft
}
