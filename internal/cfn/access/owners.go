package access

import (
	"net/netip"
	"regexp"
	"strings"
)

// A stranger can name a bucket, a role or a session, and choose a header or an endpoint, but cannot choose an account,
// an organization or the id of a network. This file says which values of which keys are out of a stranger's reach.

// ownership reports whether all that matches a pattern belongs to someone in particular.
type ownership func(pattern string) bool

// sourceKeys say whom a service acts for.
var sourceKeys = map[string]ownership{
	"aws:sourceaccount":       namesAccount,
	"aws:sourceowner":         namesAccount,
	"aws:sourcearn":           namesOwnedARN,
	"aws:sourceorgid":         isFixed,
	"aws:sourceorgpaths":      namesOrganization,
	"lambda:eventsourcetoken": isFixed,
}

// callerKeys say who makes a request, and from where.
var callerKeys = map[string]ownership{
	"aws:principalaccount":             namesAccount,
	"aws:principalarn":                 namesOwnedARN,
	"aws:principalorgid":               isFixed,
	"aws:principalorgpaths":            namesOrganization,
	"aws:principalservicename":         isFixed,
	"aws:principalservicenameslist":    isFixed,
	"aws:userid":                       namesUser,
	"aws:sourcevpc":                    isFixed,
	"aws:sourcevpce":                   isFixed,
	"aws:sourcevpcarn":                 namesOwnedARN,
	"aws:vpceaccount":                  namesAccount,
	"aws:vpceorgid":                    isFixed,
	"aws:vpceorgpaths":                 namesOrganization,
	"aws:ec2instancesourcevpc":         isFixed,
	"ec2:sourceinstancearn":            namesOwnedARN,
	"kms:calleraccount":                namesAccount,
	"lambda:sourcefunctionarn":         namesOwnedARN,
	"sns:endpoint":                     namesEndpoint,
	"elasticfilesystem:accesspointarn": isFixed,
}

// bucketKeys keep strangers from a bucket, but not from the access point that they describe.
var bucketKeys = map[string]ownership{
	"s3:dataaccesspointaccount":   namesAccount,
	"s3:dataaccesspointarn":       namesOwnedARN,
	"s3:accesspointnetworkorigin": func(origin string) bool { return strings.EqualFold(origin, "VPC") },
}

// trustedWhenTrue are the Boolean keys that only a trusted request has.
var trustedWhenTrue = map[string]bool{
	"aws:principalisawsservice":                true,
	"elasticfilesystem:accessedviamounttarget": true,
}

// isFixed is false of a pattern with a policy variable too, since the caller may set that.
func isFixed(pattern string) bool {
	return !strings.ContainsAny(pattern, "*?") && !strings.Contains(pattern, "${")
}

func namesAccount(pattern string) bool { return isFixed(pattern) || twelveDigits.MatchString(pattern) }

var (
	arnWithAccount = regexp.MustCompile(`^arn:([^:]*:){2,3}\*?\d{12}[:*]`)
	// Names are global where an ARN has no account, as a bucket's or an API's.
	arnWithGlobalName = regexp.MustCompile(`^arn:[^:]*:[^:*?]+:[^:]*::(/[a-z]+/)?[^*?/]+/|^arn:[^:]*:s3:\*:\*:[^*?/]+$`)
	organizationPath  = regexp.MustCompile(`^(o-[a-z0-9]+|\d{12})/|/(ou-[a-z0-9]+-[a-z0-9]{8,}|\d{12})(/|\*|$)`)
	userID            = regexp.MustCompile(`^((AROA|AIDA)[A-Z0-9]{13,}|\d{12})[:*]`)
	endpointOfHost    = regexp.MustCompile(`^https?://[^*?/]+/`)
	addressOfDomain   = regexp.MustCompile(`@[^*?]+$`)
	// narrowAddresses starts a pattern that fixes the first 8 bits of an address, or in IPv6 the first 32.
	narrowAddresses = regexp.MustCompile(`^\d+\.|^([\da-fA-F]+:){2}`)
)

func namesOwnedARN(pattern string) bool {
	return isFixed(pattern) || arnWithAccount.MatchString(pattern) || arnWithGlobalName.MatchString(pattern)
}

func namesOrganization(pattern string) bool {
	return isFixed(pattern) || organizationPath.MatchString(pattern)
}

func namesUser(pattern string) bool { return isFixed(pattern) || userID.MatchString(pattern) }

func namesEndpoint(pattern string) bool {
	return namesOwnedARN(pattern) || endpointOfHost.MatchString(pattern)
}

// isNarrowNetwork draws the line where S3 does: a range is public if it is wider than /8, or in IPv6 than /32.
func isNarrowNetwork(text string) bool {
	network, err := netip.ParsePrefix(text)
	if err != nil {
		return isFixed(text) || narrowAddresses.MatchString(text) // one address, or a pattern under StringLike
	}
	if network.Addr().Is4() {
		return network.Bits() >= 8
	}
	return network.Bits() >= 32 || network.Addr().IsPrivate() && network.Bits() >= 7
}

// trustedBy returns statements that allow each request in which a key has a value that a policy names, and that
// someone owns. ownershipOf takes a key in lower case, and returns nil for one that a stranger controls.
func (v *view) trustedBy(statements []*statement, ownershipOf func(key string) ownership) []*statement {
	var trusted []*statement
	for _, c := range conditionsOf(statements) {
		isOwned := ownershipOf(c.lowerKey())
		// Null names no value, and a comparison by order takes in values that others own.
		if isOwned == nil || c.operator == "Null" || strings.Contains(c.operator, "Than") {
			continue
		}
		var owned []string
		for _, value := range c.values {
			if isOwned(v.names.withPlainRegion(value.text)) {
				owned = append(owned, value.text)
			}
		}
		if owned != nil {
			trusted = append(trusted, allowWhen(when(positive(c.operator), c.key, owned...)))
		}
	}
	return trusted
}

// positive returns the operator that holds when a key is there, and one of its values matches as under the given one.
func positive(operator string) string {
	plain := withoutModifiers.Replace(operator)
	if strings.HasPrefix(operator, "For") {
		return "ForAnyValue:" + plain
	}
	return plain
}

var withoutModifiers = strings.NewReplacer("ForAllValues:", "", "ForAnyValue:", "", "Not", "", "IfExists", "")
