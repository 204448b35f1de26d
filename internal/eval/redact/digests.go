package redact

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/schema"
	"github.com/cfngate/cfngate/internal/cfn/secret"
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
	slices.Sort(all)
	return strings.Join(all, " ")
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
