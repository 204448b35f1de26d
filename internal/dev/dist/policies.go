package main

import (
	"archive/zip"
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/aws/lambdazip"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

//go:embed default
var defaults embed.FS

// policyEntries returns the zip's part for the policies that the options name.
func (o options) policyEntries(ctx context.Context) ([]lambdazip.Entry, error) {
	if o.bundle == "" && o.trust == "" {
		folder, err := policyFolder(o.policies)
		if err != nil {
			return nil, err
		}
		return checkedPolicies(ctx, folder)
	}
	if o.bundle == "" || o.trust == "" || o.policies != "" {
		return nil, errors.New("-bundle and -trust go together, in place of -policies")
	}
	text, err := source.ReadFile(o.trust)
	if err != nil {
		return nil, err
	}
	keys, err := bundles.ParsePublicKeys(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", o.trust, err)
	}
	file, err := source.ReadFile(o.bundle)
	if err != nil {
		return nil, err
	}
	entries, err := lambdazip.SignedPolicies(ctx, file, keys)
	if err != nil {
		return nil, fmt.Errorf("%s is refused: %w", o.bundle, err)
	}
	return entries, nil
}

func policyFolder(dir string) (fs.FS, error) {
	if dir == "" {
		return fs.Sub(defaults, "default")
	}
	info, err := os.Stat(dir)
	if err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	return os.DirFS(dir), nil
}

// checkedPolicies returns the files of a folder that loads and compiles. Only what the bundle
// reads is taken, so tests and anything else that lies beside the rules stay out of the zip.
func checkedPolicies(ctx context.Context, folder fs.FS) ([]lambdazip.Entry, error) {
	bundle, err := bundles.Load(folder)
	if err != nil {
		return nil, diag.Worded(err, nil)
	}
	if err := settings.CheckLifetimes(bundle, time.Now()); err != nil {
		return nil, err
	}
	entries, err := lambdazip.RuleIndex(ctx, bundle)
	if err != nil {
		return nil, err
	}
	for _, name := range sourcesOf(bundle, folder) {
		body, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		entries = append(entries, lambdazip.Entry{
			Name: path.Join(lambdazip.PolicyFolder, name),
			Mode: 0o644,
			Body: body,
		})
	}
	placeholders, err := exemptionFolders(bundle, folder)
	if err != nil {
		return nil, err
	}
	entries = append(entries, placeholders...)
	return entries, checkPacked(entries, bundle.Digest)
}

// exemptionFolders returns a hidden file for each listed folder of exemptions that holds none, since a zip would
// otherwise lack the folder.
func exemptionFolders(bundle *bundles.Bundle, folder fs.FS) ([]lambdazip.Entry, error) {
	if bundle.Settings.File == "" {
		return nil, nil
	}
	// Loading has replaced the listed paths with the files that it found.
	text, err := fs.ReadFile(folder, bundle.Settings.File)
	if err != nil {
		return nil, err
	}
	written, err := bundles.ParseSettings(bundle.Settings.File, text)
	var entries []lambdazip.Entry
	for _, listed := range written.ExemptionFiles {
		listed = path.Clean(listed)
		isListed := func(name string) bool { return strings.HasPrefix(name+"/", listed+"/") }
		if !slices.ContainsFunc(bundle.Settings.ExemptionFiles, isListed) {
			name := path.Join(lambdazip.PolicyFolder, listed, ".keep")
			entries = append(entries, lambdazip.Entry{Name: name, Mode: 0o644})
		}
	}
	return entries, err
}

// sourcesOf lists the files that a bundle was read from. For a member of an archive that is the archive.
func sourcesOf(bundle *bundles.Bundle, folder fs.FS) []string {
	var names []string
	if bundle.Settings.File != "" {
		names = append(names, bundle.Settings.File)
	}
	if name := bundle.Settings.OrganizationFile; name != "" {
		names = append(names, path.Clean(name))
	}
	names = append(names, bundle.Settings.ExemptionFiles...)
	files := slices.Concat(bundle.Files, bundle.Schemas)
	for _, data := range bundle.Data {
		files = append(files, data.File)
	}
	for _, file := range slices.DeleteFunc(files, func(file bundles.File) bool { return file.Builtin }) {
		name := file.Name
		for _, err := fs.Stat(folder, name); err != nil && name != "."; _, err = fs.Stat(folder, name) {
			name = path.Dir(name)
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// checkPacked loads the entries as the function will. A zip has no links, so a folder whose
// settings reach one file by two paths would load here and then fail in AWS.
func checkPacked(entries []lambdazip.Entry, digest string) error {
	archive, err := lambdazip.PackStored(entries)
	if err != nil {
		return err
	}
	reader, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return err
	}
	folder, err := fs.Sub(reader, lambdazip.PolicyFolder)
	if err != nil {
		return err
	}
	bundle, err := bundles.Load(folder)
	if err != nil {
		return fmt.Errorf("once packed: %w", err)
	}
	if bundle.Digest != digest {
		return errors.New("once packed, they differ from the folder's")
	}
	return nil
}
