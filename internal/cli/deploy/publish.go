package deploy

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/aws/published"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli"
	"github.com/cfngate/cfngate/internal/cli/terminal"
)

// Publication is what `cfngate bundle publish` asks for. With none of its switches, Bundle goes to the canary accounts.
type Publication struct {
	// Bundle, with Promote, is the one that the canary accounts must have.
	Bundle                 []byte
	All, Promote, RollBack bool
	Compile                []evaluator.Option
	// Bucket, if set, takes the place of the deployment's, and Trusted that of its keys.
	Bucket  string
	Trusted []ed25519.PublicKey
}

// publisher works out the Plan for a Publication.
type publisher struct {
	Publication
	// deployed is nil if a Bucket is named.
	deployed    *deployment
	hasCanaries bool
	plan        *Plan
	regional    []regionChannels
	// trust has the keys that every function has, and the highest serial that one demands.
	trust published.Trust
}

// PlanPublish checks a bundle with the deployed keys, and plans its delivery.
func (s *Session) PlanPublish(ctx context.Context, r Publication) (*Plan, error) {
	p := &publisher{Publication: r, plan: s.newPlan("Publish to %s", cmp.Or(r.Bucket, s.name))}
	if r.Bucket != "" {
		p.readBucket(ctx, s)
	} else if err := p.readDeployment(ctx, s); err != nil {
		return nil, err
	}
	p.plan.fact("Canary now", describeRef(p.regional[0].current(published.Canary)))
	p.plan.fact("Stable now", describeRef(p.regional[0].current(published.Stable)))
	var err error
	switch {
	case r.RollBack:
		err = p.rollBack(ctx)
	case r.Promote:
		err = p.promote(ctx)
	case r.All || !p.hasCanaries && p.deployed.kind() == OneAccount:
		err = p.publish(ctx, published.Canary, published.Stable)
	case !p.hasCanaries:
		err = errors.New("no account is a canary: name some with cfngate deploy --canary, " +
			"or publish to every account at once with --all")
	default:
		err = p.publish(ctx, published.Canary)
		p.plan.Next += " When the canary accounts look right, run cfngate bundle publish --promote; if not, --rollback."
	}
	return p.plan, err
}

// readBucket cannot tell who follows the bucket, and so takes it that some accounts are canaries.
func (p *publisher) readBucket(ctx context.Context, s *Session) {
	p.regional = []regionChannels{{bucket: s.bucket(p.Bucket, s.config.Region)}}
	p.regional[0].read(ctx)
	p.trust.Keys = p.Trusted
	p.hasCanaries = true
	p.plan.Next = "Each Hook that follows the bucket takes it at its next check."
	p.plan.note("The Hooks were not read. One refuses a bundle whose key, serial or built-ins it does not accept.")
}

func (p *publisher) readDeployment(ctx context.Context, s *Session) error {
	d, err := s.findHook(ctx, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(d.checkOwner(), p.readTrust(d)); err != nil {
		return err
	}
	p.deployed, p.regional = d, d.readChannels(ctx)
	if len(p.regional) == 0 {
		return errors.New("the Hook is not in any Region yet")
	}
	canaries := d.hook().list("CanaryAccounts")
	if d.set.exists() {
		canaries = among(canaries, accountsOf(placesOf(d.set.instances))) // one that has left would try nothing
		if behind := where(d.set.instances, instance.isBehind); len(behind) > 0 {
			p.plan.note("The StackSet has %s behind it, which may have other keys. See cfngate status.",
				terminal.Counted(len(behind), "instance"))
		}
	}
	p.hasCanaries = len(canaries) > 0
	d.describe(p.plan)
	p.plan.fact("Canaries", listed(canaries))
	p.plan.Next = fmt.Sprintf("Events that come over %s seconds from now are judged with it.", d.hook()["PollSeconds"])
	return nil
}

func (p *publisher) readTrust(d *deployment) error {
	keys := d.hook().list("TrustedKeys")
	for _, values := range d.hooks() {
		keys = among(keys, values.list("TrustedKeys"))
		p.trust.MinSerial = max(p.trust.MinSerial, values.serial())
	}
	if len(keys) == 0 {
		return errors.New("no key is trusted wherever the Hook is; run cfngate deploy with --bundle and --trust")
	}
	var err error
	p.trust.Keys, err = trustedKeys(keys)
	return err
}

func (p *publisher) publish(ctx context.Context, channels ...published.Channel) error {
	bundle, err := p.verifyFile()
	if err != nil {
		return err
	}
	return p.deliver(ctx, bundle, channels...)
}

func (p *publisher) verifyFile() (*published.Checked, error) {
	bundle, err := p.trust.Verify(p.Bundle)
	if err != nil {
		return nil, fmt.Errorf("the function would refuse the bundle: %w", diag.Worded(err, cli.Flags))
	}
	return bundle, nil
}

func (p *publisher) promote(ctx context.Context) error {
	bundle, err := p.regional[0].verified(ctx, published.Canary, p.trust)
	if err != nil {
		return err
	}
	if p.Bundle != nil {
		expected, err := p.verifyFile()
		if err != nil {
			return err
		}
		if expected.Ref != bundle.Ref {
			return fmt.Errorf("the canary accounts have %s, not this bundle, which is %s",
				describeRef(bundle.Ref), describeRef(expected.Ref))
		}
	}
	if len(lacking(p.regional, published.Stable, bundle.Ref)) == 0 {
		return nil
	}
	return p.deliver(ctx, bundle, published.Canary, published.Stable)
}

// rollBack undoes the last thing done: a publication that has not reached everywhere, a trial, or else a promotion.
func (p *publisher) rollBack(ctx context.Context) error {
	home := p.regional[0]
	if err := home.errs[published.Stable]; err != nil {
		return fmt.Errorf("%w\npublish a good bundle with --all", err)
	}
	target := home.current(published.Stable)
	if len(lacking(p.regional, published.Canary, target))+len(lacking(p.regional, published.Stable, target)) == 0 {
		target = home.pointers[published.Stable].Previous
		if target == (published.Ref{}) {
			return errors.New("no earlier bundle is on record; publish the one that you want with --all")
		}
	}
	bundle, err := home.verifiedRef(ctx, target, p.trust)
	if err != nil {
		return err
	}
	return p.deliver(ctx, bundle, published.Stable, published.Canary)
}

func (p *publisher) deliver(ctx context.Context, bundle *published.Checked, channels ...published.Channel) error {
	if err := bundle.Try(ctx, p.Compile...); err != nil {
		return fmt.Errorf("the function would refuse the bundle: %w", err)
	}
	if err := p.checkFunctions(ctx, bundle, channels); err != nil {
		return err
	}
	// What most accounts have is what the bundle is compared with, unless only the canaries' is to change.
	compared := published.Canary
	if slices.Contains(channels, published.Stable) && p.regional[0].current(published.Stable) != bundle.Ref {
		compared = published.Stable
	}
	p.plan.showChanges(ctx, p.regional[0], compared, p.trust.Keys, bundle, p.Compile)
	if !p.RollBack && slices.Contains(channels, published.Stable) {
		p.plan.note("Whoever can write the buckets can still put back a signed bundle of serial %d or above. "+
			"To withdraw those, give cfngate deploy a newer bundle.", p.trust.MinSerial)
	}
	p.plan.fact("Bundle", describeRef(bundle.Ref))
	for _, channel := range channels {
		// Every Region gets a publication, since that also restores a file that was damaged there.
		v := delivery{channel: channel, bundle: bundle, to: p.regional, withdraws: p.RollBack}
		if p.RollBack {
			v.to = lacking(p.regional, channel, bundle.Ref)
		}
		v.plan(p.plan)
	}
	return nil
}

func (p *publisher) checkFunctions(ctx context.Context, bundle *published.Checked, channels []published.Channel) error {
	if p.deployed == nil {
		return nil
	}
	for _, channel := range channels {
		if err := p.deployed.checkFunctions(bundle, channel, stableBundle(ctx, p.regional[0], p.trust)); err != nil {
			return err
		}
	}
	return nil
}
