// Package bundles loads policy files with their settings, data and schemas, from a folder or from a signed file.
// It also writes such files, and reads and writes their keys.
package bundles

import "time"

// Bundle is a set of policy files with their settings. It does not change once loaded.
type Bundle struct {
	Settings Settings
	// Files are in order of name.
	Files []File
	// Schemas are registry schemas, in JSON, of resource types that are not AWS's own.
	Schemas []File
	// Data are the YAML and JSON files that rules read, in order of name.
	Data []DataFile
	// Digest identifies the content of Files, Schemas, Data and Settings, as "sha256:" and hex digits.
	Digest string
	// Replaced says that the caller named the policies, so Settings may speak of rules that
	// are not loaded.
	Replaced bool
	// Sealed says that the Bundle was opened from a signed file. That may be in force already, so what a later
	// release finds wrong with its selectors is no reason to refuse it.
	Sealed bool
}

// File is one Rego, Guard or schema file.
type File struct {
	// Name is the path that messages show. Its extension tells the language.
	Name string
	// Body is UTF-8 text.
	Body    []byte
	Builtin bool
}

// DataFile is a YAML or JSON mapping that rules read.
type DataFile struct {
	File
	// Path is where Rego finds the file's keys below `data`.
	Path []string
	// IsInput marks a Guard input parameter file, whose keys join the root of the document instead.
	IsInput bool
}

// Mode is what a broken rule does.
type Mode string

// The modes of a rule.
const (
	Off  Mode = "off"
	Warn Mode = "warn"
	Fail Mode = "fail"
)

// Scope says which violations of a rule in Fail mode block.
type Scope string

// The scopes. With ScopeNew, a violation that is already deployed only warns.
const (
	ScopeAll Scope = "all"
	ScopeNew Scope = "new"
)

// Settings is the content of cfngate.yaml.
type Settings struct {
	// File is the name that messages show.
	File              string
	Policies, Schemas []string
	// Data and InputParameters are the paths of Rego's data files and of Guard's input parameter files.
	Data, InputParameters []string `json:",omitzero"`
	// Templates are the folders that hold local copies of the templates in S3. Only the CLI reads them.
	Templates []string `json:",omitzero"`
	// Namespaces, unless empty, are patterns for the Rego packages whose rules run.
	Namespaces []string `json:",omitzero"`
	Rules      []Entry
	Exemptions []Exemption
	// ExemptionFiles are paths of files and folders. Loading adds their exemptions to Exemptions, and lists each file.
	ExemptionFiles  []string        `json:",omitzero"`
	ExemptionPolicy ExemptionPolicy `json:",omitzero"`
	// RecordTags are the keys of the tags whose values decision records keep.
	RecordTags         []string `json:",omitzero"`
	InlineSuppressions bool
	// OrganizationFile is the path of the file that Organization was loaded from. Both may be empty.
	OrganizationFile string        `json:",omitzero"`
	Organization     *Organization `json:",omitzero"`
}

// Entry sets the mode or parameters of the rules that it selects. An empty selector selects all.
// Selectors are patterns with * and ?. Operations and Targets are in upper case, as Hook events
// spell them, and At is in lower case.
type Entry struct {
	Line                                                       int
	IDs, Stacks, Accounts, Regions, Types, Operations, Targets []string
	At                                                         []string
	// Units select organizational units, with those below them.
	Units []string `json:",omitzero"`

	// Mode and Unknown are empty when the entry leaves them alone. Unknown is Warn or Fail.
	Mode, Unknown Mode
	// Scope is empty when the entry leaves it alone.
	Scope Scope `json:",omitzero"`
	// With holds each rule parameter's value as JSON.
	With map[string]string
}

// Exemption lets findings of a rule through until the end of a day.
// ID, Stack, Resource, Account and Region are patterns; all but ID may be empty.
type Exemption struct {
	Line                                 int
	ID, Stack, Resource, Account, Region string
	Reason, Owner                        string
	// File leads from the settings' folder to the file that holds the exemption, unless the settings do.
	File string `json:",omitzero"`
	// Ticket names the request or the approval.
	Ticket string `json:",omitzero"`
	// Units are as in an Entry.
	Units []string `json:",omitzero"`
	// Expires is the start, in UTC, of the last day on which the exemption works.
	Expires time.Time
}

// ExemptionPolicy says which exemptions there may be.
type ExemptionPolicy struct {
	Line int
	// MaxDays, unless 0, is how far ahead an exemption may end.
	MaxDays int
	// Never holds patterns for the rules that no exemption covers, and Require the keys that each must have.
	Never, Require []string
	// HowToAsk is shown with a finding that blocks.
	HowToAsk string
}
