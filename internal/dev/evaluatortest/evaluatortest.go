// Package evaluatortest loads, compiles and signs the policies that a test gives as text.
package evaluatortest

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"testing"
	"testing/fstest"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
)

// Files maps the name of each file in a policy folder to its content.
type Files = map[string]string

// Load returns the bundle of a folder with these files.
func Load(t testing.TB, files Files) *bundles.Bundle {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	bundle, err := bundles.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

// New compiles the files into an Evaluator that is closed when the test ends.
func New(t testing.TB, files Files, options ...evaluator.Option) *evaluator.Evaluator {
	t.Helper()
	compiled, err := evaluator.New(t.Context(), Load(t, files), options...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = compiled.Close(context.Background()) })
	return compiled
}

// Sign returns the files as a signed bundle. It does not compile them, so they may hold a broken rule.
func Sign(t testing.TB, files Files, key ed25519.PrivateKey, serial uint64) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := Load(t, files).PackSerial(&file, key, serial); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}
