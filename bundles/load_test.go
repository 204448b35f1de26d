package bundles_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cfngate/cfngate/bundles"
)

// tree holds the given names and contents, in turn.
func tree(pairs ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func names(t *testing.T, b *bundles.Bundle, err error) string {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, file := range b.Files {
		all = append(all, file.Name)
	}
	return strings.Join(all, " ")
}

func enter(t *testing.T, files fs.FS) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", files); err != nil {
		t.Fatal(err)
	}
}

func TestLoadChoosesFiles(t *testing.T) {
	t.Parallel()
	files := tree("b.guard", "", "p/a.rego", "", "p/a_test.rego", "", "p/c.ruleset", "", "p/notes.md", "",
		".git/x.rego", "", "p/._a.rego", "", "node_modules/x.rego", "")
	for settings, want := range map[string]string{
		"":                                      "b.guard p/a.rego p/c.ruleset",
		"policies: [./p/, p/a.rego]":            "p/a.rego p/c.ruleset",
		"policies: [p/../b.guard, .git/x.rego]": ".git/x.rego b.guard",
	} {
		files[bundles.SettingsName] = &fstest.MapFile{Data: []byte(settings)}
		b, err := bundles.Load(files)
		got := names(t, b, err)
		if got != want {
			t.Errorf("%q loads %s, want %s", settings, got, want)
		}
	}
}

func TestLoadRefuses(t *testing.T) {
	t.Parallel()
	with := func(settings string) fstest.MapFS {
		return tree("cfngate.yaml", settings, "p/a_test.rego", "", "notes.md", "")
	}
	for want, files := range map[string]fstest.MapFS{
		"folder . holds no policy file":                                   tree("notes.md", ""),
		"holds no policy file":                                            with("policies: []"),
		"folder p holds no policy file":                                   with("policies: p"),
		"cfngate.yaml: cannot read gone":                                  with("policies: gone"),
		"notes.md is not a policy file":                                   with("policies: notes.md"),
		"holds tests, not rules":                                          with("policies: p/a_test.rego"),
		"../p is outside the bundle":                                      with("policies: ../p"),
		"/p is outside the bundle":                                        with("policies: /p"),
		`"base", and no rule has such an id; the packs are all, baseline`: with("policies: builtin:base"),
		"is larger than the limit of 16 MB": tree("a.guard",
			strings.Repeat("#", 16<<20+1)),
	} {
		_, err := bundles.Load(files)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestBuiltinPacks(t *testing.T) {
	t.Parallel()
	b, err := bundles.LoadPaths("", nil)
	baseline := names(t, b, err)
	if !strings.Contains(baseline, "builtin:rds/backup_retention.rego") || !b.Files[0].Builtin {
		t.Errorf("the default is %s", baseline)
	}
	b, err = bundles.Load(tree("cfngate.yaml", "rules: []"))
	got := names(t, b, err)
	if got != baseline {
		t.Errorf("settings alone load %s, want the baseline", got)
	}
	b, err = bundles.LoadPaths("", []string{"builtin:all"})
	all := names(t, b, err)
	b, err = bundles.LoadPaths("", []string{"builtin:baseline", "builtin:all"})
	both := names(t, b, err)
	if both != all || strings.Contains(all, "_test.rego") {
		t.Errorf("both packs load %s\nall loads %s", both, all)
	}
}

func TestLoadPaths(t *testing.T) {
	enter(t,
		tree("app/cfngate.yaml", "policies: ../shared", "shared/a.guard", "\xef\xbb\xbfrule a {}", "other/b.rego", ""))
	b, err := bundles.LoadPaths("app/cfngate.yaml", nil)
	got := names(t, b, err)
	if got != "shared/a.guard" || b.Replaced || string(b.Files[0].Body) != "rule a {}" {
		t.Errorf("the configured list gives %+v", b)
	}
	b, err = bundles.LoadPaths("app/cfngate.yaml", []string{"other"})
	got = names(t, b, err)
	if got != "other/b.rego" || !b.Replaced {
		t.Errorf("a replaced list gives %+v", b)
	}
}

func TestLinks(t *testing.T) {
	enter(t, tree("p/a.guard", "a", "far/b.guard", "b", "farther/c.guard", "c", "near/d.guard", "d"))
	for link, target := range map[string]string{
		"p/again.guard":  "a.guard",
		"p/b.guard":      "../far/b.guard",
		"p/more":         "../farther",
		"p/loop":         ".",
		"near/gone-v1.2": "nowhere",
		"far/gone.guard": "nowhere",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	b, err := bundles.LoadPaths("", []string{"p"})
	got := names(t, b, err)
	want := "p/a.guard p/b.guard p/more/c.guard"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	_, err = bundles.LoadPaths("", []string{"far"})
	if err == nil || !strings.Contains(err.Error(), "cannot read far/gone.guard") {
		t.Errorf("a broken link to a policy gives %v", err)
	}
	_, err = bundles.LoadPaths("", []string{"near"})
	if err == nil || !strings.Contains(err.Error(), "cannot read near/gone-v1.2") {
		t.Errorf("a broken link that may be to a folder gives %v", err)
	}
}

func TestDigest(t *testing.T) {
	digest := func(b *bundles.Bundle, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return b.Digest
	}
	const settings = "rules: [{mode: warn}]"
	original := digest(bundles.Load(tree("cfngate.yaml", settings, "a.guard", "one")))
	enter(t, tree("deep/down/cfngate.yaml", "# moved\n"+settings, "deep/down/a.guard", "one"))
	moved := digest(bundles.LoadPaths("deep/down/cfngate.yaml", nil))
	if moved != original {
		t.Errorf("moving the folder changed %s to %s", original, moved)
	}
	if digest(bundles.Load(tree("cfngate.yaml", settings, "a.guard", "two"))) == original {
		t.Error("another rule has the same digest")
	}
	if digest(bundles.Load(tree("cfngate.yaml", "rules: [{mode: off}]", "a.guard", "one"))) == original {
		t.Error("another mode has the same digest")
	}
}

func TestSchemas(t *testing.T) {
	t.Parallel()
	const shelf = `{"typeName": "Acme::Store::Shelf"}`
	load := func(pairs ...string) *bundles.Bundle {
		b, err := bundles.Load(tree(pairs...))
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	listed := load("cfngate.yaml",
		"schemas: types", "types/deep/a.JSON", "\ufeff"+shelf, "types/notes.md", "", "other.json", "")
	if len(listed.Schemas) != 1 || listed.Schemas[0].Name != "types/deep/a.JSON" ||
		string(listed.Schemas[0].Body) != shelf {
		t.Errorf("got %+v", listed.Schemas)
	}
	moved := load("cfngate.yaml", "schemas: [s]", "s/b.json", shelf)
	if moved.Digest != listed.Digest {
		t.Error("a schema's path changes the digest")
	}
	edited := load("cfngate.yaml", "schemas: [s]", "s/b.json", `{"typeName": "Acme::Store::Box"}`)
	if edited.Digest == listed.Digest {
		t.Error("a schema's content does not change the digest")
	}
	for settings, want := range map[string]string{
		"schemas: ../s":     "cfngate.yaml: ../s is outside the bundle",
		"schemas: t":        "t/a.json:1:14: typeName must be like",
		"schemas: gone":     "cfngate.yaml: cannot read gone",
		"schemas: notes":    "cfngate.yaml: folder notes holds no schema",
		"schemas: s/a.json": "s/a.json is not a folder",
		"schemas: s":        "s/a.json:1:1: not a resource schema",
	} {
		files := tree("cfngate.yaml",
			settings, "s/a.json", "{}", "t/a.json", `{"typeName": "A::B::C "}`, "notes/a.md", "")
		_, err := bundles.Load(files)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
