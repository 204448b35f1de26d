package main

import (
	"bytes"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/dev/mutate"
)

// runQuietly fails the test if the program has met a fault of its own.
func runQuietly(t *testing.T, arguments ...string) (exitCode int) {
	t.Helper()
	var printed bytes.Buffer
	exitCode = run(t.Context(), arguments, strings.NewReader(""), io.Discard, &printed)
	if strings.Contains(printed.String(), "internal error") {
		t.Errorf("%q: %s", arguments, &printed)
	}
	return exitCode
}

// FuzzAccessCompare has no policy grant more than itself.
func FuzzAccessCompare(f *testing.F) {
	seeds := mutate.Seeds(f, `\A[^R]*"?Statement"?:`, "../../testdata/scripts/access*.txtar")
	mutate.Fuzz(f, seeds, func(t *testing.T, text []byte) {
		name := filepath.Join(writeTree(t, map[string]string{"policy.json": string(text)}), "policy.json")
		if runQuietly(t, "access", "compare", name, name) == exitFail {
			t.Error("it grants more than itself")
		}
	})
}

// FuzzFix has a repaired template still load, and need no second run.
func FuzzFix(f *testing.F) {
	seeds := mutate.Seeds(f, `(?m)^Resources:`, "../../testdata/scripts/fix.txtar")
	mutate.Fuzz(f, seeds, func(t *testing.T, text []byte) {
		name := filepath.Join(writeTree(t, map[string]string{"stack.yaml": string(text)}), "stack.yaml")
		fix := []string{"fix", name, "--policy", "builtin:all", "--write"}
		code := runQuietly(t, fix...)
		once := fileText(t, name)
		if code == exitError && once != string(text) {
			t.Errorf("a run that failed has written:\n%s", once)
		}
		if again := runQuietly(t, fix...); again != code || fileText(t, name) != once {
			t.Errorf("the second run exits with %d, and turns\n%s\ninto\n%s", again, once, fileText(t, name))
		}
	})
}
