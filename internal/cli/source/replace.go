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
// A device or a pipe, such as /dev/stdout, is written to and stays what it is.
func ReplaceFiles(files ...NewContent) error {
	var commits []func() error
	for _, file := range files {
		if stream := StreamTo(file.Name); stream != nil {
			commits = append(commits, func() error { _, err := stream.Write(file.Content); return err })
			continue
		}
		target := RealPath(file.Name)
		mode := fs.FileMode(0o644)
		if info, err := os.Stat(target); err == nil {
			mode = info.Mode()
		}
		if !mode.IsRegular() {
			commits = append(commits, func() error { return os.WriteFile(target, file.Content, mode.Perm()) })
			continue
		}
		if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		draft, err := os.CreateTemp(filepath.Dir(target), ".cfngate-*")
		if err != nil {
			return err
		}
		defer func() { _ = os.Remove(draft.Name()) }()
		_, err = draft.Write(file.Content)
		if err = errors.Join(err, draft.Sync(), draft.Close(), os.Chmod(draft.Name(), mode.Perm())); err != nil {
			return err
		}
		commits = append(commits, func() error { return os.Rename(draft.Name(), target) })
	}
	for _, commit := range commits {
		if err := commit(); err != nil {
			return err
		}
	}
	return nil
}

// StreamTo returns the standard stream that leads to a file, if one does. Replacing that file would lose what the
// stream has written there, as with --out /dev/stdout >> log.
func StreamTo(name string) *os.File {
	file, err := os.Stat(name)
	if err != nil {
		return nil
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(file, info) {
			return stream
		}
	}
	return nil
}
