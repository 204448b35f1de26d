package access

import (
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// deputies are the services that act for whoever configures them, and that tell the resource who that is.
var deputies = []string{
	"cloudfront.amazonaws.com", "cloudtrail.amazonaws.com", "cloudwatch.amazonaws.com", "config.amazonaws.com",
	"delivery.logs.amazonaws.com", "es.amazonaws.com", "guardduty.amazonaws.com", "logging.s3.amazonaws.com",
	"s3.amazonaws.com", "serverlessrepo.amazonaws.com", "ses.amazonaws.com", "sns.amazonaws.com",
}

// replicators copy a Lambda@Edge function to other Regions, and have no source to name.
var replicators = []string{"edgelambda.amazonaws.com", "replicator.lambda.amazonaws.com"}

// ConfusedDeputies returns the statements under which an AWS service can use a resource on behalf of a stranger.
func (s *Stack) ConfusedDeputies(pc *symbolic.PathCondition, id string) []Grant {
	return s.decide(pc, id, "deputies", reading{}, func(v *view) []Grant {
		var grants []Grant
		for _, p := range v.resourcePolicies(id) {
			for _, s := range p.allows {
				for _, service := range s.principals.entries {
					if grant, isOpen := v.confusedDeputy(p, s, service); isOpen {
						grants = append(grants, grant)
					}
				}
			}
		}
		return distinct(grants)
	})
}

func (v *view) confusedDeputy(p *resourcePolicy, s *statement, service entry) (Grant, bool) {
	isDeputy := slices.Contains(deputies, service.text)
	if p.kind == "AWS::Lambda::Permission" { // any service that invokes a function does so for a customer
		isDeputy = service.kind == serviceKind && !slices.Contains(replicators, service.text)
	}
	mayBeDeputy := !isDeputy && v.isWidest && service.value.Is(cfn.Unknown) &&
		(service.kind == serviceKind || p.kind == "AWS::Lambda::Permission") &&
		slices.ContainsFunc(deputies, func(name string) bool { return cfn.CouldEqual(service.value.TextParts(), name) })
	if !isDeputy && !mayBeDeputy || s.principals.negated || service.kind != serviceKind && !mayBeDeputy {
		return Grant{}, false
	}
	allowed := p.allowed(s, allowTo(service.kind, service.text))
	found := v.prove(s, p.limits, allowed, iam.Permissions{policyOf(v.trustedSources(p)...)})
	if found == nil {
		return Grant{}, false
	}
	if mayBeDeputy {
		found.own.add(unknownsIn(service.value))
	}
	name := cfn.Display(service.value.TextParts())
	grant := v.grant(found, service.path, name+" may use the resource on behalf of any account")
	grant.Principal = name
	return grant, true
}

// trustedSources returns statements that allow what a service can ask only on behalf of someone in particular.
func (v *view) trustedSources(p *resourcePolicy) []*statement {
	// Services check a bucket or a key in these ways before they deliver to it.
	looks := []string{"kms:DescribeKey", "s3:GetBucketAcl", "s3:GetBucketLocation", "s3:ListBucket"}
	trusted := []*statement{allow(looks, everything)}
	for _, s := range p.allows {
		for _, resource := range s.resources.entries {
			// Logs are delivered under the id of the account that they are of.
			if _, folder, isLog := strings.Cut(resource.text, "/AWSLogs/"); isLog && !strings.HasPrefix(folder, "*") {
				trusted = append(trusted, allow(everything, []string{resource.text}))
			}
		}
	}
	return append(trusted, v.trustedBy(p.statements(), func(key string) ownership {
		switch {
		case key == "aws:referer", key == "aws:principalorgid": // SES puts the account in the first
			return isFixed
		case strings.HasPrefix(key, "kms:encryptioncontext:"):
			return namesOwnedARN
		default:
			return sourceKeys[key]
		}
	})...)
}
