//go:build precompiled

package guard

import (
	"embed"
	"io/fs"
	"os"
)

// precompiled is what Precompile wrote. wazero names each file by the module and the processor's features, so code
// that does not fit is never run.
//
//go:embed precompiled
var precompiled embed.FS

// unpackPrecompiled is needed because wazero reads compiled code only from a folder.
func unpackPrecompiled(dir string) error {
	code, err := fs.Sub(precompiled, "precompiled")
	if err != nil {
		return err
	}
	return os.CopyFS(dir, code)
}
