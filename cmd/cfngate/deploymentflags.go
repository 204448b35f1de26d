package main

import (
	"fmt"
	"regexp"
	"time"

	"github.com/spf13/pflag"

	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/eval"
)

// deploymentFlags say where and when a stack is deployed.
type deploymentFlags struct {
	account, region, stackName, now, unknown string
}

func (d *deploymentFlags) register(flags *pflag.FlagSet) {
	d.registerBesideEvent(flags)
	flags.StringVar(&d.account, "account", "", "the AWS account `id` deployed to")
	flags.StringVar(&d.stackName, "stack-name", "", "the stack's `name`")
}

// registerBesideEvent leaves out the facts that every Hook event states.
func (d *deploymentFlags) registerBesideEvent(flags *pflag.FlagSet) {
	flags.StringVar(&d.region, "region", "", "the `Region` deployed to")
	flags.StringVar(&d.now, "now", "", "the `time` that rules and exemptions see: 2027-06-30 or RFC 3339")
	flags.StringVar(&d.unknown, "unknown", "fail", "`mode` of a rule that cannot be decided: warn or fail")
}

func (d *deploymentFlags) time() (time.Time, error) {
	if d.now == "" {
		return time.Now().UTC(), nil
	}
	if now, ok := source.ParseTime(d.now); ok {
		return now, nil
	}
	return time.Time{}, fmt.Errorf("--now takes %s, not %q", source.TimeForms, d.now)
}

var (
	accountID  = regexp.MustCompile(`^\d{12}$`)
	regionName = regexp.MustCompile(`^[a-z]+(-[a-z]+)+-\d+$`)
)

func (d *deploymentFlags) request() (eval.Request, error) {
	now, err := d.time()
	switch {
	case d.account != "" && !accountID.MatchString(d.account):
		err = fmt.Errorf("--account takes an id of 12 digits, not %q", d.account)
	case d.region != "" && !regionName.MatchString(d.region):
		err = fmt.Errorf("--region takes a name such as us-east-1, not %q", d.region)
	case d.unknown != "warn" && d.unknown != "fail":
		err = fmt.Errorf("--unknown takes warn or fail, not %q", d.unknown)
	}
	return eval.Request{
		Account: d.account, Region: d.region, StackName: d.stackName, Now: now, UnknownWarns: d.unknown == "warn",
	}, err
}
