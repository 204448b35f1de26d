package bundles_test

import (
	"bytes"
	"compress/gzip"
	"crypto/ed25519"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/dev/mutate"
)

// FuzzSettings has any settings that load survive signing.
func FuzzSettings(f *testing.F) {
	seeds := append(mutate.Seeds(f, `(?m)^(rules|exemptions):`, "../testdata/scripts/*.txtar"),
		wholeProject["cfngate.yaml"].Data)
	mutate.Fuzz(f, seeds, func(t *testing.T, text []byte) {
		settings, err := bundles.ParseSettings("cfngate.yaml", text)
		if err != nil {
			located, ok := errors.AsType[*diag.Error](err)
			if !ok || located.File != "cfngate.yaml" || !reflect.DeepEqual(settings, bundles.Settings{}) {
				t.Errorf("the error is %v, with %+v", err, settings)
			}
			return
		}
		b, err := bundles.Load(tree("cfngate.yaml",
			string(text), "rules/a.rego", "package main", "policies/b.guard", "", "lists/a.yaml", "a: 1",
			"limits.yaml", "A: 1", "types/shelf.json", `{"typeName": "Acme::Store::Shelf"}`))
		if err != nil || len(b.Files) > 2 { // the built-in rules take long to pack
			return
		}
		opened, err := bundles.Open(bytes.NewReader(packed(t, b, nil)), trustedKey)
		if err != nil || len(opened.Settings.Rules) != len(settings.Rules) ||
			len(opened.Settings.Exemptions) != len(settings.Exemptions) {
			t.Errorf("%+v comes back as %+v, %v", settings, opened, err)
		}
	})
}

func gzipped(content []byte) []byte {
	var file bytes.Buffer
	stream, _ := gzip.NewWriterLevel(&file, gzip.NoCompression)
	_, _ = stream.Write(content)
	_ = stream.Close()
	return file.Bytes()
}

func gunzipped(t testing.TB, file []byte) []byte {
	t.Helper()
	stream, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	content, _ := io.ReadAll(stream)
	return content
}

// FuzzSignedBundle changes the tar inside the gzip, whose checksum would stop every change.
// Whatever still opens must be what was signed.
func FuzzSignedBundle(f *testing.F) {
	file := smallPacked(f)
	want, err := bundles.Verify(bytes.NewReader(file), trustedKey)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(gunzipped(f, file), []byte(nil))
	f.Add(gunzipped(f, file), []byte{1})
	f.Fuzz(func(t *testing.T, archive, edits []byte) {
		for _, changed := range [][]byte{archive, gzipped(archive)} {
			got, err := bundles.Verify(bytes.NewReader(changed), trustedKey)
			if err == nil && !reflect.DeepEqual(got, want) {
				t.Errorf("it opens as %+v", got.Bundle)
			}
		}
		// Even a manifest that is properly signed brings in nothing but what it has the hash of.
		all := members(t, file)
		all[0].body = mutate.Apply(all[0].body, edits)
		all[1].body = ed25519.Sign(signingKey, all[0].body)
		got, err := bundles.Open(bytes.NewReader(repacked(t, all...)), trustedKey)
		if err == nil && !bytes.Contains(all[0].body, []byte(`"sha256"`)) {
			t.Errorf("it opens as %+v", got)
		}
	})
}

func FuzzArchive(f *testing.F) {
	content := []string{
		"rules/a.rego", "package main\ndeny contains 1 if data.names", "rules/names.json", `{"names": []}`, "b.guard",
		"A exists",
	}
	f.Add(archived(f, "a.zip", content...))
	f.Add(gunzipped(f, archived(f, "a.tgz", content...)))
	f.Fuzz(func(t *testing.T, archive []byte) {
		for name, file := range map[string][]byte{"a.zip": archive, "a.tgz": gzipped(archive)} {
			b, err := loadArchive(name, file)
			if err != nil {
				continue
			}
			if len(b.Files) == 0 {
				t.Errorf("%s loads with no policy", name)
			}
			for _, policy := range b.Files {
				if !strings.HasPrefix(policy.Name, name+"/") || strings.Contains(policy.Name, "/../") {
					t.Errorf("%s holds %s", name, policy.Name)
				}
			}
		}
	})
}

// FuzzOrganizationAndExemptions has a fault in either file named by that file, and all that loads survive signing.
func FuzzOrganizationAndExemptions(f *testing.F) {
	seeds := mutate.Seeds(f, `(?m)^(owner|exemptions|accounts):`, "../testdata/scripts/*.txtar")
	mutate.Fuzz(f, seeds, func(t *testing.T, text []byte) {
		for _, setting := range []string{"organization: other.yaml", "exemptionFiles: [other.yaml]"} {
			settings := "policies: [a.rego]\n" + setting
			b, err := bundles.Load(tree("cfngate.yaml", settings, "a.rego", "package main", "other.yaml", string(text)))
			if err != nil {
				if !strings.Contains(err.Error(), "other.yaml") {
					t.Errorf("with %s, the error is %v", setting, err)
				}
				continue
			}
			opened, err := bundles.Open(bytes.NewReader(packed(t, b, nil)), trustedKey)
			if err != nil || len(opened.Settings.Exemptions) != len(b.Settings.Exemptions) {
				t.Errorf("%+v comes back as %+v, %v", b.Settings, opened, err)
			}
		}
	})
}
