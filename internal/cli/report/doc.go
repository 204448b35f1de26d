// Package report writes a Decision, in each format, for people and for programs.
//
// Text from templates and policies must stay text in every format: markup is escaped, control characters and CI log
// commands are spelled out, mentions in a comment are set as code, and only an http or https link is made a link.
//
// SARIF leaves out exempt and baselined findings, because GitHub ignores suppressions and would open an alert for
// each. Its fingerprint is cfngate/v1; GitHub goes by its own, which upload-sarif adds. SARIF and annotations name
// files from the root of the Git repository. Annotations come worst first, because GitHub shows only the first few.
package report
