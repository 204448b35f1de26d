// Package network says what the internet can reach in a template. It adds up address ranges, and follows security
// groups, prefix lists, load balancers and routes from one resource to the next.
//
// Each step is true, false, or open on some unknown values. Only an answer that is still open at the end becomes a
// branch of the path condition, so the unknowns that make no difference cost nothing.
//
// Private, shared, loopback, link-local, multicast, reserved and documentation ranges are not the internet, and no
// address counts twice. A sum is reported on the group or, if that is in another stack, on its first rule. Up to seven
// unknown ranges of a group can be left to resource events, since ranges that each pass cannot then add up.
//
// A path through a load balancer ends only at something that the template shows:
//   - The load balancer is internal, its groups keep the internet out, or all its subnets route to a NAT gateway.
//   - The listener demands a sign-in or a client certificate, or its rule is for a few source addresses.
//   - The target's groups admit neither the load balancer nor, where the client's address is preserved, the internet.
//
// An unknown target port behind an HTTP listener (web_guess in Rego) does not block, since most web services take
// their port from a parameter.
package network
