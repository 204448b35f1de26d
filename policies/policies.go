package policies

import (
	"embed"
	"io/fs"
)

//go:embed */*.rego */*.yaml packs/*.txt
var files embed.FS

// FS holds the rules as <service>/<name>.rego, each beside its tests, the helpers they share
// under lib, and the packs under packs. A pack lists its rule files, one path a line; # starts a comment.
var FS fs.FS = files

// Index is the analysis of each rule, which lets an Evaluator compile only those that an input needs.
// Its format is internal.
//
//go:embed index.txt
var Index []byte
