//go:build !precompiled

package guard

// unpackPrecompiled has nothing to unpack in a plain `go build` or `go install`.
func unpackPrecompiled(string) error { return nil }
