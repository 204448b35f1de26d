package deploy

import (
	"fmt"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/sts"

	"github.com/cfngate/cfngate/internal/aws/account"
)

// accountClients makes clients for other accounts by assuming a role there. Without a role it has only the caller's.
type accountClients struct {
	*Session
	credentials map[string]aws.CredentialsProvider
}

func (s *Session) newAccountClients(role string, accounts []string) accountClients {
	a := accountClients{s, map[string]aws.CredentialsProvider{s.account: s.config.Credentials}}
	if role == "" {
		return a
	}
	client := sts.NewFromConfig(s.config)
	for _, id := range accounts {
		a.credentials[id] = account.RoleCredentials(client, s.partition, id, role)
	}
	return a
}

func (a accountClients) configFor(place Place) aws.Config {
	settings := a.config
	settings.Region = place.Region
	settings.Credentials = a.credentials[place.Account]
	return settings
}

func (a accountClients) hookAt(place Place, alias string) liveHook {
	arn := fmt.Sprintf("arn:%s:cloudformation:%s:%s:type/hook/%s",
		a.partition, place.Region, place.Account, strings.ReplaceAll(alias, "::", "-"))
	return liveHook{cloudformation.NewFromConfig(a.configFor(place)), alias, arn}
}
