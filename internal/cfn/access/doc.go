// Package access says who may do what in a template. It reads the policies of identities and of resources, and has
// package iam decide each question about them.
//
// Unknown values never reach package iam. A question is first put to the widest reading of the policies, in which
// each unknown grants all that it could, and then to the narrowest. Only where those two differ does the answer
// depend on an unknown.
//
// These words recur:
//   - A view is the template under one reading, and perhaps with some of its choices decided.
//   - A choice is a value that a condition or a parameter selects. The guards of a value are the choices on the way
//     to it.
//   - A stand-in is the twelve digits that are written for an unknown text, so that package iam can match it.
//   - The limits of a policy are the unknowns on which it depends what the policy denies.
//   - A subject is a resource that a resource policy is on, and a holder is whoever has a statement.
//
// The account, the partition and a generated name are each one name that is the same everywhere, and never a wildcard.
// A name in a policy's Roles, Users or Groups may be that of any identity of the template whose name could be the same.
//
// In the answer to "who can":
//   - A bucket includes its objects, a table its indexes and a function its versions.
//   - A key's policy and a role's trust must also allow what an identity's own policies do. Only for those two is a
//     grant to the stack's own account listed, since elsewhere it adds nothing.
//   - An identity gets its shortest chain of roles, and an outsider one for each role that trusts it. A service that a
//     role trusts is not listed, since it acts for the account's own resource.
package access
