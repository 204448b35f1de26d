package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// NewContent is what a file is to hold.
type NewContent struct {
	Name    string
	Content []byte
}

// ReplaceFile leaves the old content in place unless all of the new is written.
func ReplaceFile(name string, content []byte) error { return ReplaceFiles(NewContent{name, content}) }

// ReplaceFiles changes no file until the new content of every one is on the disk. Each keeps its permissions.
func ReplaceFiles(files ...NewContent) error {
	targets := make([]string, len(files))
	drafts := make([]string, len(files))
	for i, file := range files {
		targets[i] = RealPath(file.Name)
		if err := os.MkdirAll(filepath.Dir(targets[i]), 0o755); err != nil {
			return err
		}
		draft, err := os.CreateTemp(filepath.Dir(targets[i]), ".cfngate-*")
		if err != nil {
			return err
		}
		drafts[i] = draft.Name()
		defer func() { _ = os.Remove(draft.Name()) }()
		mode := fs.FileMode(0o644)
		if info, err := os.Stat(targets[i]); err == nil {
			mode = info.Mode().Perm()
		}
		_, err = draft.Write(file.Content)
		if err = errors.Join(err, draft.Sync(), draft.Close(), os.Chmod(draft.Name(), mode)); err != nil {
			return err
		}
	}
	for i, draft := range drafts {
		if err := os.Rename(draft, targets[i]); err != nil {
			return err
		}
	}
	return nil
}
