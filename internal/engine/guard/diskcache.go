package guard

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Nothing is taken from the cache folder unless its checksum holds, so that damage costs only time.

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// fileChecksum covers the name too, since that says what the content was made from.
func fileChecksum(name string, content []byte) []byte {
	sum := crc32.Checksum([]byte(filepath.Base(name)), castagnoli)
	return fmt.Appendf(nil, "%08x\n", crc32.Update(sum, castagnoli, content))
}

// readCached returns what writeCached wrote, or nil.
func readCached(name string) []byte {
	text, err := os.ReadFile(name)
	_, content, _ := bytes.Cut(text, []byte("\n"))
	if err != nil || !bytes.HasPrefix(text, fileChecksum(name, content)) {
		return nil
	}
	return content
}

// writeCached renames the file into place, so that another process never reads half of it.
func writeCached(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(name), "partial")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }()
	_, err = file.Write(slices.Concat(fileChecksum(name, content), content))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}

// codeFolder is where wazero keeps the module's machine code. wazero checks only a part of what it reads back, so
// the folder's name ends in a checksum of all that it holds.
type codeFolder struct {
	path string
	// prefix is the path up to the checksum. It differs from one module to another, so that no old code is read.
	prefix string
	// checked lists the files whose checksum has held.
	checked []string
}

// openCodeFolder returns a folder whose checksum holds, or else a new one with the code that the program carries.
// It removes those that are damaged.
func openCodeFolder(cacheDir string) (*codeFolder, error) {
	parent := filepath.Join(cacheDir, "wasm")
	prefix := filepath.Join(parent, fmt.Sprintf("%08x-", crc32.Checksum(wasm, castagnoli)))
	entries, _ := os.ReadDir(parent) // it may not be there yet
	for _, entry := range entries {
		folder := &codeFolder{path: filepath.Join(parent, entry.Name()), prefix: prefix}
		if !strings.HasPrefix(folder.path, prefix) {
			continue
		}
		folder.checked = folder.files()
		if name, err := folder.nameFor(folder.checked); err == nil && name == folder.path {
			return folder, nil
		}
		folder.remove()
	}
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return nil, err
	}
	path, err := os.MkdirTemp(parent, "partial")
	if err != nil {
		return nil, err
	}
	folder := &codeFolder{path: path, prefix: prefix}
	if err := unpackPrecompiled(path); err != nil {
		folder.remove()
		return nil, err
	}
	return folder, nil
}

// files lists what wazero has written, which is one file for each of its versions and each kind of processor.
func (f *codeFolder) files() []string {
	names, _ := fs.Glob(os.DirFS(f.path), "*/*") // the pattern is valid
	return names
}

// nameFor returns the path that the folder must have for the files in it to be trusted.
func (f *codeFolder) nameFor(files []string) (string, error) {
	sum := crc32.New(castagnoli)
	for _, name := range files {
		file, err := os.Open(filepath.Join(f.path, name))
		if err != nil {
			return "", err
		}
		_, err = io.Copy(sum, io.MultiReader(strings.NewReader(name), file))
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%s%08x", f.prefix, sum.Sum32()), nil
}

// seal renames the folder if wazero has added to it.
func (f *codeFolder) seal() {
	files := f.files()
	if files != nil && slices.Equal(files, f.checked) {
		return
	}
	name, err := f.nameFor(files)
	if err != nil || os.Rename(f.path, name) != nil {
		f.remove()
	}
}

func (f *codeFolder) remove() { _ = os.RemoveAll(f.path) }
