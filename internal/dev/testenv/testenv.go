// Package testenv gives tests their surroundings: a shared temporary folder and, for integration tests, the
// installed tools, the public data and a moto server.
package testenv

import (
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// RunWithTempDir is the body of a TestMain. It sets dir to a folder that all of the package's tests share.
func RunWithTempDir(m *testing.M, dir *string) {
	var err error
	*dir, err = os.MkdirTemp("", "cfngate-test")
	if err != nil {
		log.Fatal(err)
	}
	m.Run()
	if err := os.RemoveAll(*dir); err != nil {
		log.Fatal(err)
	}
}

// Tool returns the path of a program or folder that `make tools` installs.
func Tool(t testing.TB, name string) string { return under(t, "CFNGATE_TOOLS", name) }

// Shared returns a path in the folder of public test data.
func Shared(t testing.TB, name string) string { return under(t, "CFNGATE_SHARED", name) }

func under(t testing.TB, variable, name string) string {
	t.Helper()
	path, err := filepath.EvalSymlinks(filepath.Join(os.Getenv(variable), name))
	if err != nil || os.Getenv(variable) == "" {
		t.Fatalf("%s is not in $%s; run `make integration`", name, variable)
	}
	return path
}

// Files lists the files below a folder that have one of the extensions.
func Files(t testing.TB, folder string, extensions ...string) []string {
	t.Helper()
	var names []string
	err := filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
		if slices.Contains(extensions, filepath.Ext(name)) {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}
