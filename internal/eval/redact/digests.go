package redact

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// digests hashes each fingerprint. It masks secrets first, since a short one could be guessed from its hash.
func digests(fingerprints [][]string, covered func(text string) []bool) string {
	all := make([]string, len(fingerprints))
	for i, parts := range fingerprints {
		var text []byte
		for _, part := range parts {
			text = strconv.AppendQuote(text, secret.Blank(part, covered(part)))
		}
		sum := sha256.Sum256(text)
		all[i] = hex.EncodeToString(sum[:16])
	}
	return eval.JoinDigests(all)
}

// unmasked is what a draft says, before it is masked.
type unmasked struct {
	rule, file, stack, resource, path, message string
	line, column                               int
}

// countOnce leaves fingerprints to only one of the drafts that say the same. Those that are the same only once they
// are masked keep theirs, or a baseline that accepts one of them would accept any number.
func countOnce(drafts []eval.Draft) {
	isSaid := map[unmasked]bool{}
	for i := range drafts {
		draft := &drafts[i]
		if draft.Fingerprints == nil {
			continue
		}
		f := &draft.Finding
		said := unmasked{f.Rule, f.File, f.Stack, f.Resource, f.Path, fmt.Sprint(draft.Message), f.Line, f.Column}
		if isSaid[said] {
			draft.Fingerprints = nil
		}
		isSaid[said] = true
	}
}

// firstReleaseMasker masks a fingerprint as it was for the baselines that the first release wrote.
func firstReleaseMasker(in *input.Input, schemas schema.Set) *secret.Masker {
	var texts []string
	for _, each := range allStacks(in.Root, in.Previous) {
		texts = append(texts, each.Secrets...)
		for _, document := range []*cfn.Node{each.Root, each.Authored, each.Written} {
			texts = append(texts, secret.FirstRelease(document, schemas)...)
		}
	}
	return secret.NewMasker(texts)
}
