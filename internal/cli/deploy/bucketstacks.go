package deploy

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/internal/cli/terminal"
)

func artifactsBucket(prefix, region string) string { return prefix + "-" + region }

func recordsBucket(prefix string) string { return prefix + "-records" }

// records reports whether the Hook is to record its inputs in the deployment's own bucket.
func (d *deployer) records() bool {
	return d.valuesOver(d.hook())["RecordBucket"] == recordsBucket(d.prefix)
}

// planBuckets returns the artifacts stacks, the home Region's first.
func (d *deployer) planBuckets(ctx context.Context) ([]*ownStack, error) {
	shared := parameters{
		"BucketPrefix":   d.prefix,
		"OrganizationId": d.organizationID,
		"Accounts":       strings.Join(d.scope.Accounts, ","),
	}
	values := artifactsTemplate.complete(shared.with(parameters{
		"HomeRegion": d.home, "Regions": strings.Join(d.scope.Regions, ","), "Units": strings.Join(d.scope.Units, ","),
		"ExcludedAccounts": strings.Join(d.excluded, ","),
	}))
	if err := artifactsTemplate.check(values); err != nil {
		return nil, err
	}
	stacks, err := d.readAll(ctx, d.artifactsName(), union([]string{d.home}, d.scope.Regions))
	if err != nil {
		return nil, err
	}
	isCurrent := make([]bool, len(stacks))
	err = each(stacks, func(i int, one *ownStack) error {
		home := one.parameters()["HomeRegion"]
		if home != "" && home != d.home {
			return fmt.Errorf("the %s belongs to another deployment, whose home is %s; "+
				"give --region %[2]s, or another --name", one, home)
		}
		var err error
		isCurrent[i], err = one.matches(ctx, artifactsTemplate, values, d.request.Tags)
		return err
	})
	if err != nil {
		return nil, err
	}
	behind := where(stacks, func(one *ownStack) bool { return !isCurrent[slices.Index(stacks, one)] })
	if len(behind) > 0 {
		title := fmt.Sprintf("Set up the private bucket %s-REGION in %s", d.prefix, listed(regionsOfStacks(behind)))
		d.plan.step(title, func(ctx context.Context) error {
			apply := func(_ int, one *ownStack) error {
				return one.apply(ctx, artifactsTemplate, values, d.stackSettings())
			}
			// The home Region's comes first, so that destroy can find the others whenever this stops.
			if err := apply(0, behind[0]); err != nil {
				return err
			}
			return each(behind[1:], apply)
		})
	}
	if d.records() {
		err = d.planRecords(ctx, shared)
	}
	return stacks, err
}

func (d *deployer) planRecords(ctx context.Context, shared parameters) error {
	records, err := d.readOwn(ctx, d.recordsName(), d.home)
	if err != nil {
		return err
	}
	oldPrefix := records.parameters()["BucketPrefix"]
	if records.wasCreated() && oldPrefix != d.prefix {
		return fmt.Errorf("the records of an earlier deployment are in %s; give --bucket-prefix %s to go on using it",
			recordsBucket(oldPrefix), oldPrefix)
	}
	values := recordsTemplate.complete(records.parameters().with(shared))
	days := d.request.RecordDays
	if days != 0 {
		old, _ := strconv.Atoi(values["RetentionDays"])
		if records.wasCreated() && days < old {
			d.plan.note("S3 will delete the records that are over %s old.", terminal.Counted(days, "day"))
		}
		values["RetentionDays"] = strconv.Itoa(days)
	}
	if err := recordsTemplate.check(values); err != nil {
		return err
	}
	url := "s3://" + recordsBucket(d.prefix) + "/" + recordsFolder
	d.plan.fact("Records", fmt.Sprintf("%s, kept for %s days", url, values["RetentionDays"]))
	isCurrent, err := records.matches(ctx, recordsTemplate, values, d.request.Tags)
	if !isCurrent {
		title := fmt.Sprintf("Set up the records bucket %s in %s", recordsBucket(d.prefix), d.home)
		d.plan.step(title, func(ctx context.Context) error {
			return records.apply(ctx, recordsTemplate, values, d.stackSettings())
		})
	}
	return err
}
