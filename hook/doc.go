package hook

// Events leave things out, and the Handler asks CloudFormation for them only where the answer can change the verdict.
//
// Parameter values come from DescribeChangeSet for a change set or an event that executes one, and from
// DescribeStacks for any other create. These stay unknown: a NoEcho value, a UsePreviousValue entry with no value, a
// placeholder such as {{IntrinsicFunction:...}}, and each "?", which is how AWS shows a character outside ASCII,
// unless just one of the AllowedValues fits.
//
// Tags come from the change set if it lists any, and otherwise from DescribeStacks. We take a stack to show its new
// tags once its resources are being updated. At the stack event of an update they are unknown.
//
// An update that executes a change set counts as direct if no event has judged that change set, as when it is a
// parent stack's, or may be: the stack looks nested, and the change set cannot be described.
//
// At a direct update a store of data is protected if the deployed template retains or snapshots it, if AWS refuses to
// delete it while it holds data, or if AWS keeps it recoverable. A removal obeys the old template, so a policy that
// the same update adds does not count. Two replacements would get past a resource event, and so are undecided at the
// stack event: that of an unprotected store which may be restored from a snapshot, and one that only an UpdatePolicy
// prevents.
//
// A listing settles a store under a condition, a nested stack that is removed, and a module or macro that is dropped.
// If it fails, these block. Where nothing can be listed, as in `cfngate invoke`, a nested stack that only a parameter
// could remove, a module or macro that stays, and an unreadable previous template only warn.
//
// An IAM finding at a resource event is dropped only if the rule finds nothing in the stack's template for any value
// of what is unknown, and the template declares the properties that the event shows. A rule that compares with the
// deployed resource stands. An IAM unknown at a stack event is left to the resource event only if that one resource
// decides it. That excludes a holder with a Deny or boundary elsewhere, a policy that is a boundary or may rewrite
// itself, and an escalation with a step in another policy or identity.
//
// The registered Hook's Python handler, in registered/, runs the same executable once for each event, since AWS
// supports only Python and Java there. It never answers UnsupportedTarget, which would block every type that is newer
// than the package. AWS's contract tests demand that answer, but only for the public registry. ResolvedTemplate is
// ignored, as AWS does not say what it holds. AWS's library is not shown the payload's URL, which it would log when a
// fetch fails.
