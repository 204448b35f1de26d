package report

import (
	"cmp"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
)

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted struct {
		StartLine   int32 `json:"startLine"`
		StartColumn int32 `json:"startColumn"`
		EndLine     int32 `json:"endLine"`
		EndColumn   int32 `json:"endColumn"`
	} `json:"deletedRegion"`
	// Inserted is content and no message, so its braces are not doubled.
	Inserted sarifText `json:"insertedContent"`
}

// sarifFixes returns the finding's proved edit, if it has one.
func (r Report) sarifFixes(f *eval.Finding) []sarifFix {
	if f.Edit == nil || f.Edit.Proved == nil {
		return nil
	}
	change := sarifChange{Artifact: r.sarifLocation(f, eval.Source{File: f.File}).Physical.Artifact}
	for _, each := range f.Edit.Proved {
		replacement := sarifReplacement{Inserted: sarifText{Text: each.Text}}
		deleted := &replacement.Deleted
		deleted.StartLine, deleted.StartColumn = each.Start.Line, each.Start.Column
		deleted.EndLine, deleted.EndColumn = each.End.Line, each.End.Column
		change.Replacements = append(change.Replacements, replacement)
	}
	return []sarifFix{{sarifMessage(terminal.Escape(cmp.Or(f.Fix, f.Message))), []sarifChange{change}}}
}
