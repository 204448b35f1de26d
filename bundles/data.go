package bundles

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/engine"
)

func isData(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// folders returns the steps from a folder down to a file's own, which is where OPA puts the file's keys.
func folders(root, name string) []string {
	below := strings.TrimPrefix(name, strings.TrimSuffix(root, "/")+"/")
	return slices.DeleteFunc(strings.Split(path.Dir(below), "/"), func(step string) bool { return step == "." })
}

// listedData reads the files and folders that a user has named.
func listedData(fsys fs.FS, locate locator, dir string, paths []string, isInput bool) ([]DataFile, error) {
	var files []DataFile
	c := newCollector(fsys, locate, isData)
	for _, listed := range paths {
		name, err := locate(dir, listed)
		if err != nil {
			return nil, err
		}
		before := len(c.files)
		info, statErr := fs.Stat(fsys, name)
		switch {
		case listed == "" || statErr != nil:
			err = unreadable(cmp.Or(listed, `""`), cmp.Or(statErr, fs.ErrNotExist))
		case !info.IsDir():
			err = c.addFile(name, info)
			name = path.Dir(name)
		default:
			var found int
			found, err = c.walk(name, nil)
			if err == nil && found == 0 {
				err = fmt.Errorf("folder %s holds no YAML or JSON file", name)
			}
		}
		if err != nil {
			return nil, err
		}
		for _, file := range c.files[before:] {
			data := DataFile{File: file, IsInput: isInput}
			if !isInput {
				data.Path = folders(name, file.Name)
			}
			files = append(files, data)
		}
	}
	return files, nil
}

// RegoData returns, as one JSON object, what Rego rules find below `data`.
func (b *Bundle) RegoData() ([]byte, error) { return b.merged(false) }

// InputParameters returns, as one JSON object, the keys that rules find beside a template's sections.
func (b *Bundle) InputParameters() ([]byte, error) { return b.merged(true) }

func (b *Bundle) merged(isInput bool) ([]byte, error) {
	all := cfn.NewMap(cfn.Pos{})
	own := merger{}
	for _, file := range b.Data {
		if file.IsInput != isInput {
			continue
		}
		value, err := file.value()
		if err == nil && value != nil {
			all, err = own.merge(all, value, "")
		}
		if err != nil {
			return nil, diag.InFile(file.Name, err)
		}
	}
	return all.AppendJSON(nil), nil
}

// value returns the file's content under its Path, and nil for an empty file.
func (f DataFile) value() (*cfn.Node, error) {
	value, err := parse.Document(f.Body)
	if err != nil || value.Is(cfn.Null) {
		return nil, err
	}
	for _, step := range slices.Backward(f.Path) {
		value = cfn.NewCall(step, value, value.Pos)
	}
	if !value.Is(cfn.Map) {
		return nil, diag.Errorf(value.Pos, "this file must hold a mapping")
	}
	for _, field := range value.Fields {
		if f.IsInput && engine.IsOwnKey(field.Key) {
			const message = "an input parameter cannot be called %s, which the document has already"
			return nil, diag.Errorf(field.Pos, message, field.Key)
		}
	}
	return value, refuseOctal(value)
}

// merger holds the mappings that merging has made, each with the position of its keys. Only those may be changed,
// since a YAML alias may share any other.
type merger map[*cfn.Node]map[string]int

// merge returns a mapping with the keys of both. at is their path, for the error about a key that both set.
func (m merger) merge(into, more *cfn.Node, at string) (*cfn.Node, error) {
	if m[into] == nil {
		into = cfn.NewMap(into.Pos, slices.Clone(into.Fields)...)
		m[into] = map[string]int{}
		for i, field := range into.Fields {
			m[into][field.Key] = i
		}
	}
	present := m[into]
	for _, field := range more.Fields {
		var err error
		i, clashes := present[field.Key]
		switch {
		case !clashes:
			present[field.Key] = len(into.Fields)
			into.Fields = append(into.Fields, field)
		case into.Fields[i].Value.Is(cfn.Map) && field.Value.Is(cfn.Map):
			into.Fields[i].Value, err = m.merge(into.Fields[i].Value, field.Value, at+field.Key+".")
		default:
			err = diag.Errorf(field.Pos, "another file also sets %s%s; keep one", at, field.Key)
		}
		if err != nil {
			return nil, err
		}
	}
	return into, nil
}
