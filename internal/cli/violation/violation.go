// Package violation identifies a violation from one run to the next, for baselines and for SARIF.
package violation

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/eval"
)

// ID tells one violation from all others, wherever its line or list item has moved.
type ID struct {
	File        string `json:"file"`
	Stack       string `json:"stack,omitempty"`
	Resource    string `json:"resource,omitempty"`
	Rule        string `json:"rule"`
	Path        string `json:"path,omitempty"`
	Fingerprint string `json:"signature"`
}

func withoutFingerprint(f *eval.Finding, name func(string) string) ID {
	resource := cmp.Or(f.StableID, f.Resource)
	return ID{File: name(f.File), Stack: f.Stack, Resource: resource, Rule: f.Rule, Path: cfn.StripIndexes(f.Path)}
}

// IDs has one for each violation that a finding stands for.
func IDs(f *eval.Finding, name func(string) string) []ID { return idsOf(f, f.Fingerprint, name) }

// Aliases lists each set of IDs under which a baseline may hold a finding: today's, the first release's, and those of
// the failure that an unknown once was. They are for looking up, and must not be stored.
func Aliases(f *eval.Finding, name func(string) string) [][]ID {
	return [][]ID{IDs(f, name), idsOf(f, f.FirstFingerprint, name), idsOf(f, f.CertainFingerprint, name)}
}

func idsOf(f *eval.Finding, digests string, name func(string) string) []ID {
	var ids []ID
	id := withoutFingerprint(f, name)
	for id.Fingerprint = range strings.FieldsSeq(digests) {
		ids = append(ids, id)
	}
	return ids
}

// Fingerprints gives each finding a text that no other has, and that stays the same for as long as
// a baseline would accept the finding. One with no Fingerprint goes by its message.
func Fingerprints(findings []eval.Finding, name func(file string) string) []string {
	fingerprints := make([]string, len(findings))
	copies := map[string]int{}
	for i := range findings {
		f := &findings[i]
		id := withoutFingerprint(f, name)
		id.Fingerprint = f.Fingerprint
		if id.Fingerprint == "" {
			id.Fingerprint = cfn.StripIndexes(f.Message)
		}
		parts := []string{
			f.Account, f.Region, f.StackName, id.File, id.Stack, id.Resource, id.Rule, id.Path, id.Fingerprint,
		}
		sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
		digest := hex.EncodeToString(sum[:16])
		copies[digest]++
		fingerprints[i] = fmt.Sprintf("%s:%d", digest, copies[digest])
	}
	return fingerprints
}
