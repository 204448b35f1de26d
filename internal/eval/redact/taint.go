package redact

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval"
)

// untainted returns a Draft without what its rule has made of secrets.
func (m unitMasks) untainted(draft *eval.Draft) *eval.Draft {
	if draft.Taint == nil {
		return draft
	}
	taint := draft.Taint(m.secrets.set().Splitter(m.likely()))
	if taint == nil {
		return draft
	}
	clean := *draft
	clean.Message, clean.Fix = untaintedText(draft.Message, taint), untaintedText(draft.Fix, taint)
	if taint.IsInEdit && draft.Edit != nil {
		clean.Edit = withdrawnEdit()
	}
	if taint.Steps != nil {
		path := cfn.ParsePath(draft.Finding.Path)
		for i, step := range path {
			// A key with a dot in it has become several steps.
			holdsStep := func(tainted string) bool { return strings.Contains("."+tainted+".", "."+step.Text()+".") }
			if slices.ContainsFunc(taint.Steps, holdsStep) {
				path[i] = cfn.Key(secret.Stars)
			}
		}
		clean.Finding.Path = path.String()
	}
	clean.Fingerprints = nil
	for _, parts := range draft.Fingerprints {
		parts = slices.Clone(parts)
		for at, part := range parts[:len(parts)-1] { // the path and the rule's variables are among the facts
			parts[at] = taint.Masker.Mask(part)
		}
		if taint.IsInMessage {
			parts[len(parts)-1] = secret.Stars
		}
		clean.Fingerprints = append(clean.Fingerprints, parts)
	}
	return &clean
}

func untaintedText(text eval.Text, taint *engine.Taint) eval.Text {
	text = slices.Clone(text)
	for i, span := range text {
		if shown, isOfRule := taint.Shown[span.Text]; isOfRule {
			text[i].Text = shown
		} else if span.Content != eval.NoValue {
			text[i].Text = taint.Masker.Mask(span.Text)
		}
	}
	return text
}
