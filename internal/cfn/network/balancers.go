package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/base/hint"
	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

const (
	classicType      = "AWS::ElasticLoadBalancing::LoadBalancer"
	balancerType     = "AWS::ElasticLoadBalancingV2::LoadBalancer"
	listenerType     = "AWS::ElasticLoadBalancingV2::Listener"
	listenerRuleType = "AWS::ElasticLoadBalancingV2::ListenerRule"
	targetGroupType  = "AWS::ElasticLoadBalancingV2::TargetGroup"
)

// forward is a way from a listener to a port behind it.
type forward struct {
	// at is the value that sends the traffic on, and stands where that happens.
	at value
	// steps name what lies between the listener and the target.
	steps []string
	target
	isWeb bool
}

// Forwards finds where a listener, a listener's rule or a classic load balancer takes the internet to some TCP ports.
func (s *Stack) Forwards(pc *symbolic.PathCondition, id string, ports []Span) []Finding {
	return s.decide(pc, fmt.Sprint(id, "forwards", ports), func(r reading) []Finding {
		var findings []Finding
		for _, own := range r.properties(id) {
			switch r.types[id] {
			case classicType:
				for _, listener := range r.in(own, "Listeners") {
					forwards := r.classicForwards(own, listener)
					findings = append(findings, r.exposed(own, r.in(listener, "LoadBalancerPort"), forwards, ports)...)
				}
			case listenerType:
				findings = append(findings, r.exposedBy(own, r.forwardsOf(own, own, true), ports)...)
			case listenerRuleType:
				for _, listener := range r.named(listenerType, r.in(own, "ListenerArn")) {
					findings = append(findings, r.exposedBy(listener, r.forwardsOf(listener, own, true), ports)...)
				}
			}
		}
		return byPlace(findings)
	})
}

func (r reading) exposedBy(listener value, forwards []forward, ports []Span) []Finding {
	var findings []Finding
	for _, balancer := range r.named(balancerType, r.get([]value{listener}, "LoadBalancerArn")) {
		findings = append(findings, r.exposed(balancer, r.in(listener, "Port"), forwards, ports)...)
	}
	return findings
}

// exposed keeps the forwards that end at one of the ports, and that the internet can take.
func (r reading) exposed(balancer value, listening []value, forwards []forward, ports []Span) []Finding {
	var findings []Finding
	for _, way := range forwards {
		var reached []int
		isTelling := no
		own, _ := spanOf(way.port.Node)
		for _, span := range ports {
			isWithin := atMost(portNode(span.From), way.port.Node).and(atMost(way.port.Node, portNode(span.To)))
			if isWithin.isPossible {
				reached = append(reached, max(own.From, span.From))
				isTelling = isTelling.or(isWithin)
			}
		}
		if reached == nil {
			continue
		}
		when := way.at.when.and(way.port.when).and(isTelling).and(balancer.when).and(r.isPublic(balancer))
		when = when.and(r.accepts(way.target, balancer))
		for _, port := range listening {
			steps := slices.Concat([]string{"internet", balancer.resource + ":" + display(port.Node)}, way.steps)
			if way.name != "" {
				steps = append(steps, way.name)
			}
			findings = append(findings, Finding{
				Resource:   way.at.resource,
				Path:       way.at.path,
				Text:       strings.Join(steps, " -> ") + ":" + display(way.port.Node),
				Ports:      reached,
				IsWebGuess: way.isWeb && way.port.Is(cfn.Unknown),
				when:       when.and(port.when).and(r.admitsInternet(balancer, port.Node)),
			})
		}
	}
	return findings
}

func (r reading) isPublic(balancer value) truth {
	subnets := append(r.in(balancer, "Subnets"), r.in(balancer, "SubnetMappings", "SubnetId")...)
	mayBeReached := present(subnets).not().or(some(subnets, func(v value) truth { return r.isBehindNAT(v).not() }))
	return spelled(r.in(balancer, "Scheme"), "internal").not().and(mayBeReached)
}

func (r reading) hasIPv6(balancer value) truth {
	return spelled(r.in(balancer, "IpAddressType"), "dualstack", "dualstack-without-public-ipv4")
}

// admitsInternet says whether a load balancer's groups let the internet in. With none, nothing seen keeps it out.
func (r reading) admitsInternet(balancer value, port *cfn.Node) truth {
	groups := r.in(balancer, "SecurityGroups")
	hasIPv6 := r.hasIPv6(balancer)
	result := present(groups).not()
	var ranges []value
	for _, group := range groups {
		for _, cidr := range given(group.when, admitted(r.rulesOf(r.referenceIn(group), tcp), port)...) {
			if _, f := parseRange(cidr.Node); f == ipv6 || !ipv4.fits(cidr) {
				ranges = append(ranges, given(hasIPv6, cidr)...)
			} else {
				ranges = append(ranges, cidr)
			}
		}
		if r.idIn(group, groupType) == "" && !r.IsPartial {
			result = result.or(group.when.and(unseenRules(group)))
		}
	}
	return result.or(areInternet(ranges))
}

func unseenRules(group value) truth {
	name := "the rules of the security group " + display(group.Node)
	supply := hint.Text("declare the group in this template, or exempt the listener if that group is closed")
	return truth{isPossible: true, symbols: []*cfn.Symbol{{Key: name, Name: name, Hidden: true, Supply: supply}}}
}

func (r reading) classicForwards(balancer, listener value) []forward {
	hosts := r.named(instanceType, r.in(balancer, "Instances"))
	others := some(r.in(balancer, "Instances"), func(v value) truth { return known(r.idIn(v, instanceType) == "") })
	hosts = append(hosts, r.attached(scalingGroupType, reference{id: balancer.resource})...)
	isWeb := spelled(r.in(listener, "Protocol"), "http", "https").isTrue()
	var forwards []forward
	for _, port := range r.get([]value{listener}, "InstancePort") {
		for _, host := range hosts {
			forwards = append(forwards, forward{port, nil, r.targetOn(host, port), isWeb})
		}
		for _, unseen := range given(present(hosts).not().or(others), port) {
			forwards = append(forwards, forward{port, nil, target{name: "instances", port: unseen}, isWeb})
		}
	}
	return forwards
}

// forwardsOf follows the actions of a listener, or of one of its rules. With goesOn, it follows them through a second
// load balancer too.
func (r reading) forwardsOf(listener, owner value, goesOn bool) []forward {
	actions := append(r.in(owner, "DefaultActions"), r.in(owner, "Actions")...)
	protocols := r.in(listener, "Protocol")
	isBarred := spelled(protocols, "udp", "geneve", "quic").
		or(spelled(r.in(listener, "MutualAuthentication", "Mode"), "verify")).
		or(some(actions, r.demandsSignIn)).
		or(r.limitsSources(owner))
	names := r.get(slices.Concat(actions, r.get(actions, "ForwardConfig", "TargetGroups")), "TargetGroupArn")
	isWeb := spelled(protocols, "http", "https").isTrue()
	var steps []string
	if owner.resource != listener.resource {
		steps = []string{owner.resource}
	}
	var forwards []forward
	seen := map[reference]bool{} // an action may name its group in both ways
	for _, name := range given(owner.when.and(isBarred.not()), names...) {
		if seen[r.referenceIn(name)] {
			continue
		}
		seen[r.referenceIn(name)] = name.when.isTrue()
		groups := r.properties(r.idIn(name, targetGroupType))
		if groups == nil { // the listener's own port is all that is seen
			for _, port := range r.in(listener, "Port") {
				forwards = append(forwards, forward{name, steps, target{name: "targets", port: port}, isWeb})
			}
		}
		for _, group := range groups {
			through := append(slices.Clip(steps), group.resource)
			for _, each := range r.targetsOf(group) {
				if goesOn && r.types[each.name] == balancerType {
					forwards = append(forwards, r.onward(forward{name, through, each, isWeb})...)
				} else {
					forwards = append(forwards, forward{name, through, each, isWeb})
				}
			}
		}
	}
	return forwards
}

// demandsSignIn says whether an action turns away those who have not signed in.
func (r reading) demandsSignIn(action value) truth {
	configs := append(r.in(action, "AuthenticateOidcConfig"), r.in(action, "AuthenticateCognitoConfig")...)
	isOptional := spelled(r.get(configs, "OnUnauthenticatedRequest"), "allow")
	asks := spelled(r.in(action, "Type"), "authenticate-oidc", "authenticate-cognito", "jwt-validation")
	return asks.and(isOptional.not())
}

// limitsSources says whether a listener's rule is only for some addresses that are not the internet.
func (r reading) limitsSources(rule value) truth {
	return some(r.in(rule, "Conditions"), func(condition value) truth {
		ranges := r.in(condition, "SourceIpConfig", "Values")
		return present(ranges).and(areInternet(ranges).not())
	})
}

// onward continues a forward whose target is an application load balancer.
func (r reading) onward(first forward) []forward {
	var forwards []forward
	step := first.name + ":" + display(first.port.Node)
	for _, listener := range r.attached(listenerType, reference{id: first.name}) {
		listens := some(r.in(listener, "Port"), func(port value) truth { return samePort(port.Node, first.port.Node) })
		for _, balancer := range r.properties(first.name) {
			// It sees the client's own address, and may admit the load balancer in front by its group.
			isAdmitted := r.admitsInternet(balancer, first.port.Node).or(r.admitsGroups(balancer, first.port.Node))
			when := listener.when.and(listens).and(first.port.when).and(isAdmitted)
			rules := r.attached(listenerRuleType, reference{id: listener.resource})
			for _, owner := range given(when, append(rules, listener)...) {
				for _, next := range r.forwardsOf(listener, owner, false) {
					next.port.when = next.port.when.and(next.at.when).and(r.accepts(next.target, balancer))
					next.at, next.groups = first.at, nil
					next.steps = slices.Concat(first.steps, []string{step}, next.steps)
					forwards = append(forwards, next)
				}
			}
		}
	}
	return forwards
}

func (r reading) admitsGroups(balancer value, port *cfn.Node) truth {
	return some(r.in(balancer, "SecurityGroups"), func(group value) truth {
		result := no
		for _, each := range r.rulesOf(r.referenceIn(group), tcp) {
			result = result.or(each.admits(port).and(present(r.in(each.value, "SourceSecurityGroupId"))))
		}
		return result
	})
}
