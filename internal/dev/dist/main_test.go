package main

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfngate/cfngate/internal/aws/lambdazip"
)

const rule = `package main
deny contains "no queues" if input.Resources[_].Type == "AWS::SQS::Queue"`

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	content := fstest.MapFS{}
	for name, text := range files {
		content[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, content); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestOnlyFilesInForceArePacked(t *testing.T) {
	t.Parallel()
	archive, err := lambdazip.Pack([]lambdazip.Entry{
		{Name: "a/queue.rego", Body: []byte(rule)}, {Name: "b/other.rego", Body: []byte("package other")},
	})
	if err != nil {
		t.Fatal(err)
	}
	for dir, want := range map[string][]string{
		"": {"policies/cfngate.yaml"},
		folderOf(t, map[string]string{
			"cfngate.yaml":   "schemas: [types]",
			"types/a.json":   `{"typeName": "A::B::C"}`,
			"types/notes.md": "",
		}): {
			"policies/cfngate.yaml", "policies/types/a.json",
		},
		folderOf(t, map[string]string{
			"a/queue.rego":      rule,
			"a/queue_test.rego": "package main",
			".env":              "KEY=1",
		}): {"policies/a/queue.rego"},
		folderOf(t, map[string]string{
			"cfngate.yaml": "policies: [builtin:baseline, ./a]",
			"a/queue.rego": rule,
			"b/draft.rego": "package",
		}): {
			"policies/a/queue.rego", "policies/cfngate.yaml",
		},
		folderOf(t, map[string]string{
			"cfngate.yaml": "{policies: [rules.zip], data: [lists]}",
			"rules.zip":    string(archive),
			"lists/a.yaml": "a: 1",
		}): {
			"policies/cfngate.yaml", "policies/lists/a.yaml", "policies/rules.zip",
		},
		folderOf(t, map[string]string{"cfngate.yaml": "exemptionFiles: [waivers]", "waivers/README.md": ""}): {
			"policies/cfngate.yaml", "policies/waivers/.keep",
		},
	} {
		folder, err := policyFolder(dir)
		if err != nil {
			t.Fatal(err)
		}
		entries, err := checkedPolicies(t.Context(), folder)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, e := range entries {
			got = append(got, e.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRefusalsWriteNoZip(t *testing.T) {
	t.Parallel()
	linked := folderOf(t, map[string]string{"cfngate.yaml": "policies: [a.rego, b.rego]", "a.rego": rule})
	if err := os.Symlink("a.rego", filepath.Join(linked, "b.rego")); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct{ dir, arch, want string }{
		"missing folder":       {filepath.Join(t.TempDir(), "absent"), "x86_64", "not a folder"},
		"empty folder":         {t.TempDir(), "x86_64", "no policy file"},
		"no rule in the files": {folderOf(t, map[string]string{"a.rego": "package main"}), "x86_64", "no rule"},
		"broken rule": {
			folderOf(t, map[string]string{"a.rego": "package main\ndeny contains {"}),
			"x86_64",
			"a.rego",
		},
		"broken settings":      {folderOf(t, map[string]string{"cfngate.yaml": "rulez: []"}), "x86_64", "rulez"},
		"two paths to a file":  {linked, "x86_64", "once packed"},
		"unknown architecture": {"", "sparc", "sparc"},
	} {
		t.Run(name, func(t *testing.T) {
			output := filepath.Join(t.TempDir(), "hook.zip")
			err := (options{policies: test.dir, arch: test.arch, output: output}).run(t.Context())
			if err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want an error about %q", err, test.want)
			}
			if _, err := os.Stat(output); err == nil {
				t.Error("a zip was written")
			}
		})
	}
}

func TestPackKeepsModesAndIgnoresOrder(t *testing.T) {
	t.Parallel()
	program := lambdazip.Entry{Name: "bootstrap", Mode: 0o755, Body: []byte("program")}
	settings := lambdazip.Entry{Name: "policies/cfngate.yaml", Mode: 0o644}
	first, err := lambdazip.Pack([]lambdazip.Entry{program, settings})
	if err != nil {
		t.Fatal(err)
	}
	second, err := lambdazip.Pack([]lambdazip.Entry{settings, program})
	if err != nil || !bytes.Equal(first, second) {
		t.Errorf("the zips differ; error: %v", err)
	}

	reader, err := zip.NewReader(bytes.NewReader(first), int64(len(first)))
	if err != nil {
		t.Fatal(err)
	}
	file := reader.File[0]
	if file.Name != "bootstrap" || file.Mode() != 0o755 || file.Modified.Year() != 2000 {
		t.Errorf("got %+v", file.FileHeader)
	}
}
