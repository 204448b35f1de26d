package main

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/aws/kmskey"
	"github.com/cfngate/cfngate/internal/aws/published"
	"github.com/cfngate/cfngate/internal/cli/policytest"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

type buildFlags struct {
	policy           policyFlags
	key, kmsKey, out string
	serial           uint64
	tests            []string
}

func (a *app) bundleBuildCommand() *cobra.Command {
	var flags buildFlags
	cmd := &cobra.Command{
		Use:   "build --key NAME.key --out FILE",
		Short: "Test the project's policies, then pack and sign them with their data and settings",
		Example: `  cfngate bundle build --key ~/keys/security.key --out policies.tar.gz
  cfngate bundle build --key ~/keys/security.key --out policies.tar.gz --serial "$(git rev-list --count HEAD)"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.buildBundle(cmd, &flags) },
	}
	flags.policy.register(cmd.Flags())
	_ = cmd.Flags().MarkHidden("trust") // it fails only for a flag that is not there
	cmd.Flags().StringVar(&flags.key, "key", "", "the `file` of the private key to sign with")
	cmd.Flags().StringVar(&flags.kmsKey, "kms-key", "", "the id, alias or ARN of a KMS `key` to sign with instead")
	cmd.MarkFlagsMutuallyExclusive("key", "kms-key")
	cmd.Flags().StringVar(&flags.out, "out", "", "the `file` to write")
	cmd.Flags().Uint64Var(&flags.serial, "serial", 0,
		"a `number` to sign; the Hook refuses a lower one than it was deployed with (default: the time)")
	cmd.Flags().StringArrayVar(&flags.tests, "tests", nil,
		"a `path` to run tests from, in place of the project's folders; repeatable")
	return cmd
}

func (a *app) buildBundle(cmd *cobra.Command, flags *buildFlags) error {
	if flags.key+flags.kmsKey == "" || flags.out == "" {
		return errors.New(
			"build takes the private key as --key NAME.key or --kms-key KEY, and the file to write as --out FILE")
	}
	if len(flags.policy.trust) > 0 {
		return errors.New(
			"build takes a project, not a signed bundle; to sign with another key, build the project again")
	}
	if holdsSomethingElse(flags.out) {
		return fmt.Errorf("%s exists and is not a bundle, so it is not overwritten", flags.out)
	}
	public, pack, err := flags.signer(cmd.Context())
	if err != nil {
		return err
	}
	// Compiling the project first lets an error name the file as the user knows it.
	compiled, bundle, err := flags.policy.compile(cmd.Context())
	if err != nil {
		return err
	}
	_ = compiled.Close(cmd.Context())
	rules := (*ruleset.Set)(compiled)
	if dead := policytest.DeadRules(rules, true); dead != nil {
		return a.refuseBuild(cmd, policytest.Report{Results: dead})
	}
	if err := terminal.Notes(cmd.ErrOrStderr(), rules.Notes()); err != nil {
		return err
	}
	if bundle.Settings.File == "" && len(flags.policy.policies) == 0 {
		return errors.New("there is no cfngate.yaml here or above; start a project with cfngate init, " +
			"or name the policies with --policy")
	}
	if err := settings.CheckLifetimes(bundle, time.Now()); err != nil {
		return err
	}
	tested, err := a.testBeforeBuild(cmd, flags, bundle)
	if err != nil || a.outcome != eval.OutcomePass {
		return err
	}

	// With a serial that rises by itself, deploying a bundle withdraws every one that was built before it.
	if !cmd.Flags().Changed("serial") {
		flags.serial = uint64(time.Now().UnixMilli())
	}
	var file bytes.Buffer
	if err := pack(bundle, &file); err != nil {
		return err
	}
	trust := published.Trust{Keys: []ed25519.PublicKey{public}}
	checked, err := trust.Check(cmd.Context(), file.Bytes(), flags.policy.options()...)
	if err != nil {
		return fmt.Errorf("the Hook would refuse this bundle: %w", err)
	}
	if err := source.ReplaceFile(flags.out, checked.File); err != nil {
		return fmt.Errorf("cannot write %s: %w", flags.out, err)
	}
	described := bundleSummary{Verb: "Wrote", File: flags.out, Ref: checked.Ref, Signed: checked.Signed, Tests: &tested}
	return described.Write(cmd.OutOrStdout(), a.format == formatJSON)
}

// packer writes a signed bundle.
type packer func(*bundles.Bundle, io.Writer) error

func (f *buildFlags) signer(ctx context.Context) (ed25519.PublicKey, packer, error) {
	if f.kmsKey != "" {
		key, err := kmskey.Open(ctx, f.kmsKey)
		return key.Public, func(b *bundles.Bundle, w io.Writer) error { return b.PackRemotely(w, key, f.serial) }, err
	}
	key, err := readKey(f.key, bundles.ParsePrivateKey)
	if err != nil {
		return nil, nil, err
	}
	pack := func(b *bundles.Bundle, w io.Writer) error { return b.PackSerial(w, key, f.serial) }
	return key.Public().(ed25519.PublicKey), pack, nil
}

// holdsSomethingElse reports whether a path exists, and is neither an empty file nor a bundle.
func holdsSomethingElse(name string) bool {
	info, err := os.Stat(name)
	if err != nil {
		return false
	}
	return !info.Mode().IsRegular() || info.Size() > 0 && !isSignedBundle(name)
}

// testBeforeBuild prints the results and sets the run's outcome only if a test does not pass.
func (a *app) testBeforeBuild(
	cmd *cobra.Command, flags *buildFlags, bundle *bundles.Bundle,
) (policytest.Report, error) {
	paths := flags.tests
	if paths == nil {
		paths = testFolders(bundle, flags.policy.policies)
		if len(paths) == 0 {
			return policytest.Report{}, nil
		}
	}
	options := policytest.Options{Paths: paths, Bundle: bundle, CacheDir: cacheDir(), Timeout: flags.policy.timeout}
	result, err := policytest.Run(cmd.Context(), options)
	switch {
	case errors.Is(err, policytest.ErrNoTests) && flags.tests == nil:
		return result, nil
	case err != nil || result.Status() == policytest.StatusPass:
		return result, err
	}
	return result, a.refuseBuild(cmd, result)
}

func (a *app) refuseBuild(cmd *cobra.Command, result policytest.Report) error {
	a.outcome = eval.Outcome(result.Status())
	defer cmd.PrintErrln("No bundle was written, since the tests must pass first.")
	if a.format == formatJSON {
		return result.WriteJSON(cmd.OutOrStdout())
	}
	return result.WriteText(cmd.OutOrStdout(), false, terminal.StyleFor(cmd.OutOrStdout()))
}

// testFolders lists the project, or the folders named in its place, and wherever else a policy lies.
func testFolders(bundle *bundles.Bundle, named []string) []string {
	folders := slices.Clone(named)
	if len(named) == 0 {
		folders = []string{filepath.Dir(bundle.Settings.File)}
	}
	for _, file := range bundle.Files {
		if !file.Builtin {
			folders = append(folders, filepath.Dir(file.Name))
		}
	}
	// Built-in packs and the folders inside an archive are not on the disk.
	return slices.DeleteFunc(slices.Compact(folders), func(name string) bool {
		info, err := os.Stat(name)
		return err != nil || !info.IsDir()
	})
}
