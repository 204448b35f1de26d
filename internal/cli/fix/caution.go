package fix

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/eval/input"
)

// caution returns a reason against an edit whose harm neither a plan nor the rules would show.
func caution(v *version, s *stack.Stack, c *candidate, e edit.Edit) error {
	f := c.finding
	switch {
	case changesFirewall(f.Type, e.Path):
		return errors.New("it changes what a security group or a network ACL lets through")
	case encryption.MatchString(e.Path.String()) && v.isShared(c.identity.request, s, f.Resource):
		return errors.New("a policy shares the resource outside the account, where its key may be out of reach")
	default:
		return nil
	}
}

// changesFirewall stands in for a proof, since a plan does not say who loses a way in or out.
func changesFirewall(resourceType string, path cfn.Path) bool {
	isFirewall := strings.HasPrefix(resourceType, "AWS::EC2::SecurityGroup") ||
		resourceType == "AWS::EC2::NetworkAclEntry"
	isLabel := func(step cfn.Step) bool { return step.Key == "Description" || step.Key == "Tags" }
	return isFirewall && slices.Contains(path, cfn.Key("Properties")) && !slices.ContainsFunc(path, isLabel)
}

// encryption matches the names that AWS gives to properties about encryption at rest.
var encryption = regexp.MustCompile(`Encrypt|SSE|Sse[A-Z]|K[Mm][Ss]`)

func (v *version) isShared(request int, s *stack.Stack, resource string) bool {
	if v.accounts[request] == nil {
		v.accounts[request] = input.Accounts(v.roots[request], nil)
	}
	for _, account := range v.accounts[request] {
		for name, each := range account.Now {
			if each == s {
				return account.IsShared(path.Join(name, resource))
			}
		}
	}
	return false
}
