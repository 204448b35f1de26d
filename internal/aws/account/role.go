package account

import (
	"context"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

// InAccounts returns the same Regions in each of some accounts, which are read by assuming a role there.
// The caller's own account is read as the caller, since a management account has no such role.
func InAccounts(ctx context.Context, regions []*Region, accounts []string, role string) ([]*Region, error) {
	client := sts.NewFromConfig(regions[0].settings)
	caller, err := client.GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return nil, failed("GetCallerIdentity", err)
	}
	identity, err := arn.Parse(aws.ToString(caller.Arn))
	if err != nil {
		return nil, failed("GetCallerIdentity", err)
	}
	var all []*Region
	for _, id := range accounts {
		credentials := regions[0].settings.Credentials
		if id != identity.AccountID {
			credentials = RoleCredentials(client, identity.Partition, id, role)
		}
		for _, region := range regions {
			options := region.api.Options()
			options.Credentials = credentials
			all = append(all, &Region{Name: region.Name, Account: id, api: cloudformation.New(options)})
		}
	}
	return all, nil
}

// RoleCredentials returns those of a role in an account. The role is assumed when they are first used.
func RoleCredentials(client *sts.Client, partition, account, role string) aws.CredentialsProvider {
	roleARN := fmt.Sprintf("arn:%s:iam::%s:role/%s", partition, account, role)
	named := func(o *stscreds.AssumeRoleOptions) { o.RoleSessionName = "cfngate" }
	return aws.NewCredentialsCache(stscreds.NewAssumeRoleProvider(client, roleARN, named))
}

// OfCaller returns the account that the AWS SDK's credentials belong to.
func OfCaller(ctx context.Context) (string, error) {
	settings, err := SettingsInAnyRegion()
	if err != nil {
		return "", err
	}
	caller, err := sts.NewFromConfig(settings).GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{})
	if err != nil {
		return "", failed("GetCallerIdentity", err)
	}
	if aws.ToString(caller.Account) == "" {
		return "", errors.New("GetCallerIdentity: AWS named no account")
	}
	return *caller.Account, nil
}
