package deploy

// A deploy stops at the first of these steps that fails: the buckets; the zip and the canary accounts' bundle; the
// canary accounts, with no tolerance for failure; the other accounts' bundle; the other accounts. Accounts go one
// Region at a time. When a bundle needs the new zip's built-ins, the functions are upgraded before it is published.
//
// Disabling calls neither the function, S3 nor Organizations. StackSets has no call that changes one parameter alone,
// so switching the Hook through it also brings each outdated instance up to date. Nor does any call list overrides,
// so they take one call for each instance.
//
// moto models neither Hooks, bucket policies nor the targets of a StackSet update. These rest on AWS's documentation
// alone: that a Hook deploys from a StackSet, honours its stack filter, can be switched by its ARN and shows in drift
// detection; that adding a unit leaves its canary instances as they are; that an update of some instances leaves the
// others alone; that a Lambda version with the wrong CodeSha256 fails its stack; and that a function's name starts
// with its stack's, which deploy/scp.yaml and deploy/access.yaml rely on.
