package deploy

import (
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/aws/published"
)

// contents is what the buckets are to hold, and which of them lack it.
type contents struct {
	// regional is what the buckets hold already, the home Region's first.
	regional []regionChannels
	zip      []byte
	needZip  []bucket
	// seed is the stable bundle for the buckets that have none, which cannot wait for the canaries.
	canary, seed, stable delivery
}

// chooseContents picks the bundles and the zip, and sets the parameters that name the zip.
// stacks are those of the buckets, the home Region's first.
func (d *deployer) chooseContents(ctx context.Context, stacks []*ownStack) (*contents, error) {
	r := d.request
	deployed := d.hook()
	formatted := d.valuesOver(deployed).list("TrustedKeys")
	isNew := deployed == nil || deployed["CodeBucket"] != "" || !d.homeStack.wasCreated()
	if isNew && r.Bundle == nil || len(formatted) == 0 {
		return nil, errors.New("the first deploy needs --bundle FILE and --trust NAME.pub, " +
			"from cfngate bundle build and cfngate bundle keygen")
	}
	trusted, err := trustedKeys(formatted)
	if err != nil {
		return nil, err
	}
	c := &contents{
		canary: delivery{channel: published.Canary},
		seed:   delivery{channel: published.Stable},
		stable: delivery{channel: published.Stable},
	}
	c.regional = make([]regionChannels, len(stacks))
	_ = each(stacks, func(i int, one *ownStack) error {
		c.regional[i] = regionChannels{bucket: d.bucket(artifactsBucket(d.prefix, one.region), one.region)}
		if one.wasCreated() {
			c.regional[i].read(ctx)
		}
		return nil
	})
	if r.Bundle != nil {
		err = d.deliverNewBundle(ctx, c, trusted)
	} else {
		err = d.keepBundles(ctx, c, trusted)
	}
	if err != nil {
		return nil, err
	}
	d.plan.fact("Keys", strings.Join(distinct(trusted, bundles.KeyID), ", "))
	return c, d.chooseZip(ctx, c, trusted)
}

func (d *deployer) deliverNewBundle(ctx context.Context, c *contents, trusted []ed25519.PublicKey) error {
	bundle, err := published.Trust{Keys: trusted}.Check(ctx, d.request.Bundle, d.request.Compile...)
	if err != nil {
		return fmt.Errorf("the bundle is refused: %w", err)
	}
	old := d.hook().serial()
	if bundle.Ref.Serial < old {
		d.plan.note("The bundle's serial is below the deployed one, %d, "+
			"so bundles that were withdrawn can be published again.", old)
	}
	if bundle.Ref.Serial == old && c.regional[0].current(published.Stable) != bundle.Ref {
		d.plan.note("The bundle's serial, %d, withdraws no older bundle. Build it without --serial, "+
			"or with a higher one.", old)
	}
	c.canary.bundle = bundle
	c.seed.bundle = bundle
	c.stable.bundle = bundle
	// Deploying the stable bundle again does not end the trial of another.
	home := c.regional[0]
	if home.current(published.Stable) == bundle.Ref && home.current(published.Canary) != bundle.Ref {
		trust := published.Trust{Keys: trusted, MinSerial: bundle.Ref.Serial}
		if trial, err := home.verified(ctx, published.Canary, trust); err == nil {
			c.canary.bundle = trial
		}
	}
	known, _ := trustedKeys(d.hook().list("TrustedKeys")) // a new Hook has none
	d.plan.showChanges(ctx, home, published.Stable, append(known, trusted...), bundle, d.request.Compile)
	c.canary.to = lacking(c.regional, published.Canary, c.canary.bundle.Ref)
	c.seed.to = where(c.regional, func(s regionChannels) bool { return s.isUnused(published.Stable) })
	outdated := lacking(c.regional, published.Stable, bundle.Ref)
	c.stable.to = where(outdated, func(s regionChannels) bool { return !s.isUnused(published.Stable) })
	return nil
}

// keepBundles reads a published bundle only if it must, so that a damaged one cannot stop a return to WARN mode.
func (d *deployer) keepBundles(ctx context.Context, c *contents, trusted []ed25519.PublicKey) error {
	// Without the deployed minimum serial, whoever can write the bucket could get a withdrawn bundle into the zip.
	trust := published.Trust{Keys: trusted, MinSerial: d.hook().serial()}
	dropsKeys := len(without(d.hook().list("TrustedKeys"), d.valuesOver(d.hook()).list("TrustedKeys"))) > 0
	for _, one := range []*delivery{&c.canary, &c.seed} {
		one.to = where(c.regional, func(s regionChannels) bool { return s.isUnused(one.channel) })
		hasNewBucket := slices.ContainsFunc(one.to, func(s regionChannels) bool { return !s.exists })
		isNeeded := dropsKeys || d.request.NewFunction || hasNewBucket
		if !isNeeded && len(one.to) == 0 {
			continue
		}
		var err error
		one.bundle, err = c.regional[0].verified(ctx, one.channel, trust)
		if err == nil {
			err = one.bundle.Try(ctx, d.request.Compile...)
		}
		if err != nil && isNeeded {
			return fmt.Errorf("%w\ngive a bundle that one of the keys has signed, with --bundle", err)
		} else if err != nil {
			one.to = nil
			d.plan.note("The %s channel is empty in some Region, and needs --bundle: %v.", one.channel, err)
		}
	}
	d.noteKeptBundles(c.regional[0])
	return nil
}

// noteKeptBundles says what the accounts that are not canaries will be evaluated with.
func (d *deployer) noteKeptBundles(home regionChannels) {
	trial := home.current(published.Canary)
	stable := home.current(published.Stable)
	switch {
	case home.errs[published.Stable] != nil:
	case stable.Serial < d.hook().serial():
		d.plan.note("The stable bundle, %s, is older than the zip's, "+
			"so each account that gets the zip uses the zip's and raises its alarm. "+
			"Give --bundle to choose one for all.", describeRef(stable))
	case trial != stable:
		d.plan.note("Only the canary accounts have bundle %s. "+
			"The others keep %s until you run cfngate bundle publish --promote.",
			describeRef(trial), describeRef(stable))
	}
}

func (d *deployer) chooseZip(ctx context.Context, c *contents, trusted []ed25519.PublicKey) error {
	if d.request.Bundle != nil || d.request.NewFunction {
		if err := d.checkNewFunction(ctx, c, published.Trust{Keys: trusted}); err != nil {
			return err
		}
		zip, architecture, err := d.request.Pack(ctx, c.seed.bundle.File, trusted)
		if err != nil {
			return err
		}
		c.zip = zip
		d.changes["Architecture"] = architecture
		d.changes["Builtins"] = strings.Join(d.request.Builtins, ",")
		d.changes[releaseParameter] = d.request.Release
		d.plan.fact("Bundle", describeRef(c.seed.bundle.Ref))
		sum := sha256.Sum256(c.zip)
		d.changes["CodeKey"] = codeKey(c.zip)
		d.changes["CodeSha256"] = base64.StdEncoding.EncodeToString(sum[:])
		d.changes["BundleSerial"] = strconv.FormatUint(c.seed.bundle.Ref.Serial, 10)
	}
	key := d.valuesOver(d.hook())["CodeKey"]
	has := make([]bool, len(c.regional))
	err := each(c.regional, func(i int, s regionChannels) error {
		var err error
		if s.exists {
			has[i], err = s.has(ctx, key)
		}
		return err
	})
	for i, s := range c.regional {
		if !has[i] {
			c.needZip = append(c.needZip, s.bucket)
		}
	}
	if err == nil && c.zip == nil && len(c.needZip) > 0 {
		c.zip, err = c.regional[max(slices.Index(has, true), 0)].getCode(ctx, key)
	}
	return err
}

func (c *contents) planUpload(p *Plan) {
	if len(c.needZip) > 0 {
		regions := distinct(c.needZip, func(b bucket) string { return b.region })
		title := fmt.Sprintf("Upload the function (%.1f MB) to %s", float64(len(c.zip))/(1<<20), listed(regions))
		p.step(title, func(ctx context.Context) error {
			return each(c.needZip, func(_ int, b bucket) error { return b.putCode(ctx, c.zip) })
		})
	}
	c.seed.plan(p)
}
