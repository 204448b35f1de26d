// Package policies holds cfngate's built-in rules.
//
// To print the totals of the comparison with Control Tower and checkov, set CFNGATE_TOOLS and CFNGATE_SHARED to
// absolute paths and run:
//
//	go test -tags integration ./policies -run TestBesidePeers -v
//
// A disagreement fails that test, unless testdata/peers has its reason and its count.
//
// The count of false alarms on the 383 templates of aws-samples needs --templates to name a folder laid out as their
// URLs expect, with each solution's templates in SOLUTION-NAME/templates. Three of them then end in unknown.
// The four unsafe templates of cfn_nag that pass are about Lambda's EventSourceToken, which is taken for an identifier.
//
// A rule that asks for a Deny, as s3-require-tls does, wants one that no prefix, action, principal or test narrows.
package policies
