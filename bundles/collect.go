package bundles

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/parse"
)

var errNoPolicyFile = errors.New("no policy file (.rego, .guard or .ruleset)")

// collector gathers files of one kind, each once however many paths lead to it.
type collector struct {
	wanted func(name string) bool
	fsys   fs.FS
	locate locator
	files  []File
	names  map[string]bool
	// root is the folder of policies being walked, and nearby holds the YAML and JSON files met on the way.
	root   string
	nearby []nearbyFile
	// byChecksum keeps the search for a second path to one file short.
	byChecksum map[uint32][]fs.FileInfo
}

func newCollector(fsys fs.FS, locate locator, wanted func(string) bool) *collector {
	return &collector{
		wanted:     wanted,
		fsys:       fsys,
		locate:     locate,
		names:      map[string]bool{},
		byChecksum: map[uint32][]fs.FileInfo{},
	}
}

func (c *collector) addAll(dir string, policies []string) error {
	for _, policy := range policies {
		if err := c.add(dir, policy); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) add(dir, policy string) error {
	if pack, ok := strings.CutPrefix(policy, builtinPrefix); ok {
		return c.addPack(pack)
	}
	if policy == "" {
		return errors.New("a policy's path is empty")
	}
	name, info, err := c.find(dir, policy)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return c.addFolder(name)
	case isArchive(name):
		return c.addArchive(name)
	case isTest(name):
		return fmt.Errorf("%s holds tests, not rules", name)
	case !isPolicy(name):
		return fmt.Errorf("%s is not a policy file: its name must end in .rego, .guard, .ruleset, .zip or .tar.gz",
			name)
	default:
		return c.addFile(name, info)
	}
}

// find returns the name and the kind of a path that is listed in dir.
func (c *collector) find(dir, listed string) (string, fs.FileInfo, error) {
	name, err := c.locate(dir, listed)
	if err != nil {
		return "", nil, err
	}
	info, err := fs.Stat(c.fsys, name)
	if err != nil {
		return "", nil, unreadable(name, err)
	}
	return name, info, nil
}

func (c *collector) addFolder(dir string) error {
	c.root = dir
	found, err := c.walk(dir, nil)
	if err == nil && found == 0 {
		return fmt.Errorf("folder %s holds %w", dir, errNoPolicyFile)
	}
	return err
}

// walk returns the number of wanted files below dir. It follows links, since a rule that is
// left out in silence would pass everything, and stops where a link leads back to a parent.
func (c *collector) walk(dir string, parents []fs.FileInfo) (int, error) {
	self, err := fs.Stat(c.fsys, dir)
	if err != nil {
		return 0, unreadable(dir, err)
	}
	if containsFile(parents, self) {
		return 0, nil
	}
	entries, err := fs.ReadDir(c.fsys, dir)
	if err != nil {
		return 0, unreadable(dir, err)
	}
	found := 0
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if c.root != "" && isData(name) && !entry.IsDir() && !isSkipped(entry.Name()) && !c.names[name] {
			c.names[name] = true
			read := func() ([]byte, error) { return readFile(c.fsys, name) }
			c.nearby = append(c.nearby, nearbyFile{c.root, name, read})
		}
		if isSkipped(entry.Name()) || entry.Type().IsRegular() && !c.wanted(name) {
			continue
		}
		below := 0
		info, err := fs.Stat(c.fsys, name)
		switch {
		case err == nil && info.IsDir():
			below, err = c.walk(name, append(parents, self))
		case err == nil && !c.wanted(name):
			continue
		case err != nil: // a broken link may be to a folder of rules, whatever its name
			err = unreadable(name, err)
		default:
			below = 1
			err = c.addFile(name, info)
		}
		if err != nil {
			return 0, err
		}
		found += below
	}
	return found, nil
}

func (c *collector) addFile(name string, info fs.FileInfo) error {
	if c.names[name] {
		return nil
	}
	content, err := readFile(c.fsys, name)
	if err != nil {
		return err
	}
	sum := crc32.ChecksumIEEE(content)
	if containsFile(c.byChecksum[sum], info) {
		return nil
	}
	c.names[name] = true
	c.byChecksum[sum] = append(c.byChecksum[sum], info)
	c.files = append(c.files, File{Name: name, Body: parse.Text(content)})
	return nil
}

func containsFile(files []fs.FileInfo, file fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(other fs.FileInfo) bool { return os.SameFile(other, file) })
}

func isPolicy(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".rego":
		return !isTest(name)
	case ".guard", ".ruleset":
		return true
	default:
		return false
	}
}

func isTest(name string) bool { return strings.HasSuffix(strings.ToLower(name), "_test.rego") }

func isSkipped(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }
