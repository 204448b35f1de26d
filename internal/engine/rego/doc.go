// Package rego runs Rego policies on OPA, with no access to the network, files or environment.
//
// A rule passes through these steps, each in the files named:
//
//   - Loading (rego.go, compile.go, metadata.go) compiles the files and makes an entry of each body of a deny,
//     violation or warn rule. library.go does that lazily for the built-in rules. exceptions.go and opahook.go take
//     in the conventions of conftest and of the OPA Hook.
//   - Analysis (analyze*.go, precondition.go) finds the rule's Reads, which say what input it is given. lint*.go
//     turns what that saw into warnings. footprint*.go looks closer, for a rule that has too many unknowns.
//   - Lowering (lower*.go, index.go) rewrites the rule so that each look at a value is a call, to a primitive
//     (primitives.go) or to a built-in's wrapper (builtins.go). lower.go says why that is sound.
//   - A run (entry.go, cache.go) has a tracker, which puts placeholders in the input for unknown values and answers
//     those calls: predicates.go, lookups.go, lists.go, loops.go, collections.go, numbers.go, derived.go,
//     formatters.go and written.go. ownbuiltins.go has the built-ins that cfngate adds.
//   - results.go and blame.go turn solutions into violations, and tracer*.go records a run for `explain`.
package rego
