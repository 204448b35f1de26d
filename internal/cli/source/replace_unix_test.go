//go:build unix

package source_test

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/cfngate/cfngate/internal/cli/source"
)

func TestAPipeIsWrittenToAndNotReplaced(t *testing.T) {
	name := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(name, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = pipe.Close() }()
	if err := source.ReplaceFile(name, []byte("content")); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(pipe); err != nil || string(got) != "content" {
		t.Errorf("the reader got %q, %v", got, err)
	}
}

func TestTheFileBehindStandardOutputKeepsWhatItHolds(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	stdout := os.Stdout
	os.Stdout = log
	defer func() { os.Stdout = stdout; _ = log.Close() }()
	if _, err := log.WriteString("earlier "); err != nil {
		t.Fatal(err)
	}
	if err := source.ReplaceFile(log.Name(), []byte("content")); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(log.Name()); err != nil || string(got) != "earlier content" {
		t.Errorf("the file holds %q, %v", got, err)
	}
}
