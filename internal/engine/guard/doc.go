// Package guard runs CloudFormation Guard rules on AWS's own evaluator, compiled to wasm. The Rust in shim/ exposes
// that evaluator, and `make guard-wasm` builds it.
//
//   - runtime.go, instance.go and diskcache.go compile the module, keep its machine code and call it.
//   - Loading (index.go, describe.go) has the shim parse each file into the tree of tree.go. analyze*.go finds each
//     rule's Reads and its warnings. footprint*.go looks closer, for a rule that has too many unknowns.
//   - A run (guard.go, cache.go) encodes the document with a stand-in for each unknown value (encode.go, written.go),
//     and answers the shim's questions about those (answer.go, compare.go). answer.go says why that is sound.
//   - failure.go and wording.go turn the outcome into violations, and trace.go into steps for `explain`.
//   - tester.go runs whole files as cfn-guard does, for its test files.
package guard
