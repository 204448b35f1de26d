// Package baseline accepts the findings of one day, so that only new ones block.
//
// The file has one sorted line for each violation: its file, nested stack, resource, rule, path and a hash. Files are
// named from the baseline's folder, and secrets are masked before the hash is taken. Where a rule shows no value, as
// when it counts, a change to anything that it reads in the resource makes the violation new, since it may have grown.
package baseline
