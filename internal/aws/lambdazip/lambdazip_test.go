package lambdazip_test

import (
	"archive/zip"
	"bytes"
	"crypto/ed25519"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfngate/cfngate/internal/aws/lambdazip"
	"github.com/cfngate/cfngate/internal/dev/evaluatortest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
}

func open(t *testing.T, file []byte) fs.FS {
	t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	must(t, err)
	return archive
}

// sign returns a bundle with serial 7, and the new key that verifies it.
func sign(t *testing.T, rego string) ([]byte, []ed25519.PublicKey) {
	t.Helper()
	public, private, err := ed25519.GenerateKey(nil)
	must(t, err)
	return evaluatortest.Sign(t, evaluatortest.Files{"a.rego": rego}, private, 7), []ed25519.PublicKey{public}
}

const rule = "package main\ndeny contains \"no\" if input.Resources[_].Type"

func TestAZipKeepsModesAndIgnoresTheOrderOfItsEntries(t *testing.T) {
	t.Parallel()
	program := lambdazip.Entry{Name: "bootstrap", Mode: 0o755, Body: []byte("code")}
	policy := lambdazip.Entry{Name: "policies/a.rego", Mode: 0o644, Body: []byte(rule)}
	first, err := lambdazip.Pack([]lambdazip.Entry{program, policy})
	must(t, err)
	second, err := lambdazip.Pack([]lambdazip.Entry{policy, program})
	must(t, err)
	if !bytes.Equal(first, second) {
		t.Error("the order of the entries changes the zip")
	}
	info, err := fs.Stat(open(t, first), program.Name)
	must(t, err)
	if info.Mode() != program.Mode {
		t.Errorf("the program has mode %v", info.Mode())
	}
	below, err := lambdazip.EntriesBelow(open(t, first), "policies")
	must(t, err)
	if len(below) != 1 || below[0].Name != policy.Name || string(below[0].Body) != rule {
		t.Errorf("the policies read back as %v", below)
	}
}

func TestASignedBundleReadsBackUnlessItWasSwapped(t *testing.T) {
	t.Parallel()
	file, keys := sign(t, rule)
	archive, err := new(lambdazip.Function).WithBundle(t.Context(), file, keys)
	must(t, err)
	root := t.TempDir()
	must(t, os.CopyFS(root, open(t, archive)))
	got, signed, err := lambdazip.ReadBundle(root)
	must(t, err)
	if !bytes.Equal(got, file) || signed.Serial != 7 {
		t.Errorf("another bundle was read, with serial %d", signed.Serial)
	}

	other, _ := sign(t, rule)
	must(t, os.WriteFile(filepath.Join(root, "bundle.tar.gz"), other, 0o600))
	_, _, err = lambdazip.ReadBundle(root)
	expectError(t, err, "not by a trusted key")
}

func TestAZipWithoutASignedBundleReadsAsNone(t *testing.T) {
	t.Parallel()
	file, signed, err := lambdazip.ReadBundle(t.TempDir())
	if file != nil || signed != nil || err != nil {
		t.Errorf("got %q, %v, %v", file, signed, err)
	}
}

func TestABundleMustVerifyAndCompileToBePacked(t *testing.T) {
	t.Parallel()
	good, _ := sign(t, rule)
	broken, keys := sign(t, "package main\ndeny contains")
	_, err := lambdazip.SignedPolicies(t.Context(), good, keys)
	expectError(t, err, "not by a trusted key")
	_, err = lambdazip.SignedPolicies(t.Context(), broken, keys)
	expectError(t, err, "a.rego:")
}

func TestOnlyTheHooksExecutableIsTakenAsTheFunction(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	must(t, err)
	_, err = lambdazip.FindFunction(self)
	expectError(t, err, "neither the executable cfngate-hook")

	name := filepath.Join(t.TempDir(), lambdazip.FileName)
	_, err = lambdazip.FindFunction(name)
	expectError(t, err, "the function's code, "+name)

	archive, err := lambdazip.Pack([]lambdazip.Entry{{Name: "bootstrap", Mode: 0o755, Body: []byte("#!/bin/sh")}})
	must(t, err)
	must(t, os.WriteFile(name, archive, 0o600))
	_, err = lambdazip.FindFunction(name)
	expectError(t, err, "neither the executable cfngate-hook")
}

func TestTheZipsCacheIsSeededIntoAWritableFolder(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	must(t, os.CopyFS(root, fstest.MapFS{"cache/wasm/code": {Data: []byte("compiled")}}))
	dir := t.TempDir()
	lambdazip.SeedCache(root, dir)
	got, err := os.ReadFile(filepath.Join(dir, "wasm", "code"))
	must(t, err)
	if string(got) != "compiled" {
		t.Errorf("got %q", got)
	}
	info, err := os.Lstat(filepath.Join(dir, "wasm"))
	must(t, err)
	if !info.IsDir() {
		t.Error("the folder is a link into the zip, which is read-only in Lambda")
	}
}
