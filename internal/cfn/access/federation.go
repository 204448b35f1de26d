package access

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn/iam"
	"github.com/cfngate/cfngate/internal/cfn/symbolic"
)

// OpenFederation returns the statements under which any customer of an OIDC provider, such as GitHub, can come in.
func (s *Stack) OpenFederation(pc *symbolic.PathCondition, id string) []Grant {
	return s.decide(pc, id, "federation", reading{}, func(v *view) []Grant {
		var grants []Grant
		for _, p := range v.resourcePolicies(id) {
			grants = append(grants, v.openFederation(p)...)
		}
		return distinct(grants)
	})
}

func (v *view) openFederation(p *resourcePolicy) []Grant {
	var grants []Grant
	for _, s := range p.allows {
		for _, provider := range s.principals.entries {
			isOIDC := provider.kind == federatedKind && !strings.Contains(provider.text, ":saml-provider/")
			if !isOIDC || s.principals.negated {
				continue
			}
			issuer := v.issuerOf(provider.text)
			trusted := iam.Permissions{policyOf(v.trustedBy(p.statements(), issuer.ownershipOf)...)}
			if found := v.prove(s, p.limits, p.allowed(s, issuer.tokens(p, provider.text)), trusted); found != nil {
				const message = "no condition says which of the provider's users may assume the role"
				grants = append(grants, v.grant(found, s.path, message))
			}
		}
	}
	return grants
}

// issuer is the name with which the keys of a provider's claims start. It is empty if that is not known.
type issuer string

func (v *view) issuerOf(provider string) issuer {
	_, name, isARN := strings.Cut(provider, ":oidc-provider/")
	if !isARN {
		name = provider
	}
	if len(v.names.standInsOf(name)) > 0 || !strings.Contains(name, ".") {
		return ""
	}
	return issuer(strings.ToLower(name))
}

// claim returns the name of the claim that a key in lower case stands for, if it is this issuer's.
func (i issuer) claim(key string) (name string, isOwn bool) {
	at := strings.LastIndex(key, ":")
	if at < 0 || strings.HasPrefix(key, "aws:") || strings.HasPrefix(key, "sts:") {
		return "", false
	}
	// A key that holds an unknown value shows it as <its name>.
	return key[at+1:], i == "" || key[:at] == string(i) || strings.Contains(key, "<")
}

// tokens allows the requests that come with a token of the issuer's, which has a subject, an audience and no claim
// of any other issuer's.
func (i issuer) tokens(p *resourcePolicy, provider string) *statement {
	tokens := allowTo(federatedKind, provider)
	if p.kind == roleType {
		tokens.actions.entries = entriesOf("sts:AssumeRoleWithWebIdentity")
	}
	for _, c := range conditionsOf(p.statements()) {
		switch name, isOwn := i.claim(c.lowerKey()); {
		case strings.HasPrefix(c.lowerKey(), "saml:"), name != "" && !isOwn:
			tokens.conditions = append(tokens.conditions, when("Null", c.key, "true"))
		case name == "sub", name == "aud":
			tokens.conditions = append(tokens.conditions, when("Null", c.key, "false"))
		}
	}
	return tokens
}

var (
	// idClaims name one user or one organization, and pathClaims start with the name of one.
	idClaims = []string{
		"id", "user_id", "email", "actor", "actor_id", "enterprise_id", "organization_id", "organization_slug",
		"repository_id", "repository_owner", "repository_owner_id", "project_id", "namespace_id",
	}
	pathClaims     = []string{"repository", "job_workflow_ref", "project_path", "namespace_path"}
	audienceClaims = []string{"aud", "oaud", "app_id"}
	// At these issuers the caller chooses the audience. Any other assigns one to each customer.
	chosenAudience = regexp.MustCompile(
		`^(token\.actions\.githubusercontent\.com|gitlab\.com|app\.terraform\.io|agent\.buildkite\.com):|^oidc\.eks\.`)
)

const github = "token.actions.githubusercontent.com"

func (i issuer) ownershipOf(key string) ownership {
	name, isOwn := i.claim(key)
	switch {
	case key == "aws:sourcevpc", key == "aws:sourcevpce":
		return isFixed
	case !isOwn:
		return nil
	case name == "sub" && strings.HasPrefix(key, github+":"):
		return namesGitHubOwner
	case name == "sub":
		return namesSubject
	case slices.Contains(idClaims, name):
		return func(pattern string) bool { return isFixed(pattern) || addressOfDomain.MatchString(pattern) }
	case slices.Contains(pathClaims, name):
		return func(pattern string) bool { return isFixed(pattern) || pathOfOwner.MatchString(pattern) }
	case slices.Contains(audienceClaims, name) && !chosenAudience.MatchString(key):
		return namesAudience
	default:
		return nil
	}
}

var (
	// A wildcard must come after the owner's whole name, since my-org* also matches my-org-impostor.
	pathOfOwner = regexp.MustCompile(`^[^*?/]+/`)
	// Each owner chooses which claims make up the subject, so only one that holds the owner's name counts.
	githubOwner = regexp.MustCompile(`^\d{12}|(^|:)(repo|repository|job_workflow_ref|workflow_ref):[^*?/:]+[/:@]|` +
		`(^|:)repo:\d{12}$|(^|:)(repository_owner|repository_owner_id|repository_id|enterprise|enterprise_id|actor|` +
		`actor_id):[^*?:]+(:|$)`)
	openSubject = regexp.MustCompile(`^([a-z_]+:?)?\*($|[^@.])|^(repo|project_path):[^/:@]*[*?]|` +
		`^organization:[^:]*[*?]|^system:(serviceaccount:)?\*(:\*)?$`)
	openAudience = regexp.MustCompile(`^[^:]*:?\*$`)
)

func namesGitHubOwner(subject string) bool { return githubOwner.MatchString(subject) }

func namesSubject(subject string) bool { return !openSubject.MatchString(subject) }

// namesAudience is false of the one that every issuer gives to all who ask for AWS.
func namesAudience(audience string) bool {
	return audience != "sts.amazonaws.com" && !openAudience.MatchString(audience)
}
