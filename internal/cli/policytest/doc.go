// Package policytest finds and runs the tests of policies: files of cases, cfn-guard's test files and
// Rego's test_ rules.
//
// A cfn-guard test file goes with the first of these:
//  1. The Guard file in the folder above "tests" whose name begins its own, and that has its rules.
//  2. Such a file beside it, if its name ends in "test" or "tests".
//  3. The loaded Guard file that has its rules.
//
// One that goes with none is an error if it was named, and a note if it was found in a folder.
//
// Rego files are compiled together, except that several "policy" folders which share a package are each a project.
// Data that only tests read as data.NAME is a folder NAME, or a file with that key, at or above the tests.
package policytest
