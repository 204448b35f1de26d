// Package iam decides questions about IAM policies exactly, offline and without a solver.
//
// A request is a principal, an action, a resource and some context keys. The patterns that the policies use on one
// of these split its values into a few classes, so a search over one example of each class covers every request.
//
// How policies are read:
//   - Actions and condition keys ignore case. A wildcard in an ARN's partition, service, Region or account stays within
//     that segment.
//   - An action's resource types are those in AWS's reference, those that AWS's managed policies use it on, and a few
//     more. An action that the reference lacks applies to any resource, and a resource that has none of the reference's
//     forms counts for every action that takes resources of its service.
//   - An account as a principal stands for every identity in it, and a role for its sessions. A Deny with NotPrincipal
//     spares a caller only if it lists the account too, and for a session the role as well.
//   - Policy variables count in version 2012-10-17. A text whose variable has no value matches nothing.
//
// The tests generate 300 pairs of policies, unless go test is given -pairs and -seed.
package iam
