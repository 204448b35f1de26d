package scaffold_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cli/scaffold"
)

func TestTheWorkflowInstallsTheReleaseThatWroteIt(t *testing.T) {
	t.Parallel()
	for version, want := range map[string]string{
		"v1.2.3":  "@v1.2.3 ",
		"(devel)": "@latest ",
		"v0.0.0-20270102100000-0123456789ab+dirty": "@latest ",
	} {
		dir := t.TempDir()
		if _, err := scaffold.Write(dir, version); err != nil {
			t.Fatal(err)
		}
		if text, err := os.ReadFile(filepath.Join(dir, scaffold.Workflow)); err != nil ||
			!strings.Contains(string(text), "cfngate/cfngate"+want) {
			t.Errorf("%s: %v\n%s", version, err, text)
		}
	}
}
