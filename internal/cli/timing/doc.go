// Package timing estimates how long a deployment takes, and says what holds it up.
//
// The times are rain's averages, which come with no date or spread. A type without one counts as 10 seconds. In an
// update only what changes takes time, and a certain or likely replacement costs a creation. Several stacks are taken
// to deploy one after another.
package timing
