package deploy

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/sha256"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/aws/published"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/settings"
)

// showChanges adds to a Plan what a bundle changes for those who follow a channel.
func (p *Plan) showChanges(
	ctx context.Context, home regionChannels, channel published.Channel, keys []ed25519.PublicKey,
	next *published.Checked, options []evaluator.Option,
) {
	if home.isUnused(channel) || home.current(channel) == next.Ref {
		return
	}
	deployed, err := home.verified(ctx, channel, published.Trust{Keys: keys})
	if err == nil {
		p.PolicyChanges, err = bundleChanges(ctx, deployed.Signed.Bundle, next.Signed.Bundle, options)
	}
	if err != nil {
		p.note("What the bundle changes cannot be shown: %v.", err)
	} else if len(p.PolicyChanges) == 0 {
		p.note("The bundle has the same rules, settings and exemptions as the %s one.", channel)
	}
}

// bundleChanges lists the differences between two bundles, one a line. A line starts with +, - or ~.
func bundleChanges(ctx context.Context, old, next *bundles.Bundle, options []evaluator.Option) ([]string, error) {
	oldRules, err := describeRules(ctx, old, options)
	if err != nil {
		return nil, err
	}
	nextRules, err := describeRules(ctx, next, options)
	if err != nil {
		return nil, err
	}
	return slices.Concat(
		ruleChanges(oldRules, nextRules),
		codeChanges(old.Files, next.Files, oldRules, nextRules),
		dataChanges(old, next),
		entryChanges(old.Settings.Rules, next.Settings.Rules),
		exemptionChanges(old.Settings, next.Settings),
		otherSettings(old.Settings, next.Settings),
	), nil
}

// describeRules gives each rule its strictest mode in any account.
func describeRules(ctx context.Context, b *bundles.Bundle, options []evaluator.Option) (map[string]eval.Rule, error) {
	compiled, err := evaluator.New(ctx, b, options...)
	if err != nil {
		return nil, err
	}
	rules := map[string]eval.Rule{}
	for _, rule := range compiled.Rules(eval.Request{Hook: &eval.Hook{}}) {
		rules[rule.ID] = rule
	}
	return rules, compiled.Close(ctx)
}

func keysOfEither[V any](a, b map[string]V) []string {
	return eval.SortedSet(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))
}

func ruleChanges(old, next map[string]eval.Rule) (lines []string) {
	for _, id := range keysOfEither(old, next) {
		switch was, is := old[id].Mode, next[id].Mode; {
		case was == "":
			lines = append(lines, fmt.Sprintf("+ rule %s: %s", id, is))
		case is == "":
			lines = append(lines, fmt.Sprintf("- rule %s: %s", id, was))
		case was != is:
			lines = append(lines, fmt.Sprintf("~ rule %s: from %s to %s", id, was, is))
		}
	}
	return lines
}

// codeChanges lists the policy files that differ. One that is added or removed is left out if ruleChanges speaks
// for it, but a file without rules of its own can still change what the others' rules do.
func codeChanges(old, next []bundles.File, oldRules, nextRules map[string]eval.Rule) (lines []string) {
	byName := func(files []bundles.File) map[string]bundles.File {
		all := map[string]bundles.File{}
		for _, file := range files {
			all[file.Name] = file
		}
		return all
	}
	before, after := byName(old), byName(next)
	removedWithRules, addedWithRules := filesOnlyOf(oldRules, nextRules), filesOnlyOf(nextRules, oldRules)
	for _, name := range keysOfEither(before, after) {
		was, existed := before[name]
		is, exists := after[name]
		switch {
		case existed && exists:
			if !bytes.Equal(was.Body, is.Body) {
				lines = append(lines, "~ the code in "+name)
			}
		case was.Builtin || is.Builtin: // the built-in library comes and goes with its rules
		case existed && !removedWithRules[name]:
			lines = append(lines, "- the code in "+name)
		case exists && !addedWithRules[name]:
			lines = append(lines, "+ the code in "+name)
		}
	}
	return lines
}

// filesOnlyOf marks the files that hold some of the rules, and none that the other bundle has too.
func filesOnlyOf(rules, other map[string]eval.Rule) map[string]bool {
	files := map[string]bool{}
	for id, rule := range rules {
		_, isShared := other[id]
		soFar, isSeen := files[rule.File]
		files[rule.File] = !isShared && (soFar || !isSeen)
	}
	return files
}

// dataChanges lists the schemas and data files whose content differs, or that rules find in another place.
func dataChanges(old, next *bundles.Bundle) (lines []string) {
	uses := func(b *bundles.Bundle) map[string]string {
		all := map[string]string{}
		for _, file := range b.Schemas {
			all[file.Name] += fmt.Sprintf("schema %x\n", sha256.Sum256(file.Body))
		}
		for _, file := range b.Data {
			all[file.Name] += fmt.Sprintf("data %x %t %q\n", sha256.Sum256(file.Body), file.IsInput, file.Path)
		}
		return all
	}
	before, after := uses(old), uses(next)
	for _, name := range keysOfEither(before, after) {
		if before[name] != after[name] {
			lines = append(lines, "~ the data in "+name)
		}
	}
	return lines
}

func entryChanges(old, next []bundles.Entry) (lines []string) {
	was, is := distinct(old, describeEntry), distinct(next, describeEntry)
	for _, entry := range without(was, is) {
		lines = append(lines, "- setting "+entry)
	}
	for _, entry := range without(is, was) {
		lines = append(lines, "+ setting "+entry)
	}
	// Later entries win, so only the last of two that are alike counts.
	lastFirst := func(entries []bundles.Entry) []string {
		entries = slices.Clone(entries)
		slices.Reverse(entries)
		return among(distinct(entries, describeEntry), among(was, is))
	}
	if !slices.Equal(lastFirst(old), lastFirst(next)) {
		lines = append(lines, "~ the order of the settings' rules, of which later ones win")
	}
	return lines
}

// describeEntry spells an entry as the settings would.
func describeEntry(e bundles.Entry) string {
	var parts, with []string
	add := func(key, value string) {
		if value != "" && value != "[]" && value != "{}" {
			parts = append(parts, key+": "+value)
		}
	}
	keys := []string{"ids", "units", "accounts", "regions", "stacks", "types", "operations", "targets", "at"}
	selectors := [][]string{e.IDs, e.Units, e.Accounts, e.Regions, e.Stacks, e.Types, e.Operations, e.Targets, e.At}
	for i, patterns := range selectors {
		add(keys[i], "["+strings.Join(patterns, ", ")+"]")
	}
	add("mode", string(e.Mode))
	add("unknown", string(e.Unknown))
	add("scope", string(e.Scope))
	for _, name := range slices.Sorted(maps.Keys(e.With)) {
		with = append(with, name+": "+e.With[name])
	}
	add("with", "{"+strings.Join(with, ", ")+"}")
	return "{" + strings.Join(parts, ", ") + "}"
}

// exemptionChanges goes by what an exemption covers, and of two that cover the same by the one that lasts longer.
func exemptionChanges(old, next bundles.Settings) (lines []string) {
	byCover := func(all bundles.Settings) map[string]settings.Listed {
		listed := map[string]settings.Listed{}
		for _, e := range settings.ListExemptions(all, time.Now()) {
			if cover := fmt.Sprintf("exemption for %s, %s", e.ID, e.Where()); e.Expires > listed[cover].Expires {
				listed[cover] = e
			}
		}
		return listed
	}
	why := func(e settings.Listed) string {
		return strings.Join(without([]string{e.Reason, e.Owner, e.Ticket}, []string{""}), ", ")
	}
	before, after := byCover(old), byCover(next)
	for _, cover := range keysOfEither(before, after) {
		switch was, is := before[cover], after[cover]; {
		case was.ID == "":
			lines = append(lines, fmt.Sprintf("+ %s: until %s (%s)", cover, is.Expires, why(is)))
		case is.ID == "":
			lines = append(lines, fmt.Sprintf("- %s: until %s (%s)", cover, was.Expires, why(was)))
		case was.Expires != is.Expires:
			lines = append(lines, fmt.Sprintf("~ %s: until %s, not %s (%s)", cover, is.Expires, was.Expires, why(is)))
		case why(was) != why(is):
			lines = append(lines, fmt.Sprintf("~ %s: now (%s)", cover, why(is)))
		}
	}
	return lines
}

func otherSettings(old, next bundles.Settings) (lines []string) {
	compare := func(key string, was, is any) {
		if !reflect.DeepEqual(was, is) {
			lines = append(lines, fmt.Sprintf("~ %s: from %v to %v", key, was, is))
		}
	}
	was, is := old.ExemptionPolicy, next.ExemptionPolicy
	compare("exemptionPolicy.maxDays", was.MaxDays, is.MaxDays)
	compare("exemptionPolicy.never", was.Never, is.Never)
	compare("exemptionPolicy.require", was.Require, is.Require)
	compare("exemptionPolicy.howToAsk", cmp.Or(was.HowToAsk, "none"), cmp.Or(is.HowToAsk, "none"))
	compare("inlineSuppressions", old.InlineSuppressions, next.InlineSuppressions)
	compare("namespaces", old.Namespaces, next.Namespaces)
	compare("recordTags", old.RecordTags, next.RecordTags)
	if differences := membershipChanges(old.Organization, next.Organization); differences != "" {
		lines = append(lines, "~ the organization. "+differences)
	}
	return lines
}
