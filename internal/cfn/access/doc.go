package access

// The account, the partition and a generated name are each one name that is the same everywhere, and never a wildcard.
// A name in a policy's Roles, Users or Groups may be that of any identity of the template whose name could be the same.
//
// In the answer to "who can":
//   - A bucket includes its objects, a table its indexes and a function its versions.
//   - A key's policy and a role's trust must also allow what an identity's own policies do. Only for those two is a
//     grant to the stack's own account listed, since elsewhere it adds nothing.
//   - An identity gets its shortest chain of roles, and an outsider one for each role that trusts it. A service that a
//     role trusts is not listed, since it acts for the account's own resource.
