package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"
)

// commands times what no peer does, and the forms of input that the comparisons leave out.
func (b *bench) commands(ctx context.Context, w workload) (table, error) {
	t := newTable("Other commands and inputs", "Command", "Input", "Time")
	asYAML, yamlErr := b.asYAML(w.large)
	tree, treeErr := b.nestedStacks(ctx)
	at := func(name string) string { return filepath.Join(b.scratch, name) }
	smallErr := b.editedApp(ctx, 5, at("edited-5"))
	largeErr := b.editedApp(ctx, 200, at("edited-200"))
	editErr := writeEdited(w.huge.path, at("huge-edited.json"))
	if err := errors.Join(yamlErr, treeErr, smallErr, largeErr, editErr); err != nil {
		return t, err
	}
	plain := func(arguments ...string) command {
		return command{
			name: fmt.Sprint(arguments), argv: append([]string{b.cfngate}, arguments...), exitCodes: []int{0, 1, 3},
			count: func(report []byte) (counts, error) { return counts{findings: len(report)}, nil },
		}
	}
	if _, err := b.execute(ctx, plain("bundle", "keygen", "--out", at("bench"))); err != nil {
		return t, err
	}
	all := []string{"--policy", w.all.policy}
	guard := []string{"--policy", w.controlTower.policy}
	build := []string{"bundle", "build", "--key", at("bench.key"), "--out", at("bench.tar.gz")}
	check := func(path string, flags ...string) []string { return append([]string{"check", path}, flags...) }
	event := filepath.Join(b.root, "testdata", "events", "resource-bad.json")
	signed := []string{"--policy", at("bench.tar.gz"), "--trust", at("bench.pub")}
	rows := []struct {
		name, input string
		arguments   []string
	}{
		{"check, builtin:all", w.large.name + " in YAML", check(asYAML, all...)},
		{"check, Control Tower", w.large.name + " in YAML", check(asYAML, guard...)},
		{"check, builtin:all", "2,500 resources in nested stacks", check(tree, all...)},
		{"check, Control Tower", "2,500 resources in nested stacks", check(tree, guard...)},
		{"check --previous", w.huge.name, []string{"check", at("huge-edited.json"), "--previous", w.huge.path}},
		{"check, builtin:all, as sarif", "corpus", append(check(w.corpus.path, all...), "--format", "sarif")},
		{"check, builtin:all, as html", "corpus", append(check(w.corpus.path, all...), "--format", "html")},
		{"plan", w.huge.name, []string{"plan", w.huge.path, at("huge-edited.json")}},
		{"plan of an app", "5 stacks", []string{"plan", at("files-5"), at("edited-5")}},
		{"plan of an app", "200 stacks", []string{"plan", at("files-200"), at("edited-200")}},
		{"access who", w.typical.name, []string{"access", "who", "s3:GetObject", w.typical.path}},
		{"access who", w.huge.name, []string{"access", "who", "s3:GetObject", w.huge.path}},
		{"fix, builtin:all", w.typical.name, append([]string{"fix", w.typical.path}, all...)},
		{"fix, builtin:all", w.large.name, append([]string{"fix", w.large.path}, all...)},
		{"fix, builtin:all", w.real.name, append([]string{"fix", w.real.path}, all...)},
		{"explain", w.typical.name, []string{"explain", "ec2-no-open-ssh", w.typical.path}},
		{"explain", w.huge.name, []string{"explain", "ec2-no-open-ssh", w.huge.path}},
		{"input", w.huge.name, []string{"input", w.huge.path}},
		{"invoke", "resource event", []string{"invoke", event}},
		{"rules, builtin:all, as json", "", append([]string{"rules", "--format", "json"}, all...)},
		{"test", "the built-in rules' cases", append([]string{"test", filepath.Join(b.root, "policies")}, all...)},
		{"bundle build", "Control Tower", append(build, guard...)},
		{"check --trust", "that bundle, " + w.large.name, check(w.large.path, signed...)},
	}
	for _, row := range rows {
		samples, err := b.measure(ctx, plain(row.arguments...))
		if err != nil {
			return t, err
		}
		t.add(row.name, row.input, duration(samples[0].elapsed))
	}
	return t, nil
}

// editedApp writes the next version of the folder of that many stacks.
func (b *bench) editedApp(ctx context.Context, stacks int, to string) error {
	folder, err := b.folderOf(ctx, stacks)
	files, readErr := os.ReadDir(folder.path)
	err = errors.Join(err, readErr, os.Mkdir(to, 0o755))
	for _, file := range files {
		err = errors.Join(err, writeEdited(filepath.Join(folder.path, file.Name()), filepath.Join(to, file.Name())))
	}
	return err
}

func (b *bench) asYAML(in input) (string, error) {
	var root yaml.Node
	text, err := os.ReadFile(in.path)
	if err == nil {
		err = yaml.Unmarshal(text, &root)
	}
	if err != nil {
		return "", err
	}
	var inBlocks func(*yaml.Node)
	inBlocks = func(node *yaml.Node) {
		node.Style &^= yaml.FlowStyle
		for _, child := range node.Content {
			inBlocks(child)
		}
	}
	inBlocks(&root)
	text, err = yaml.Marshal(&root)
	return in.path + ".yaml", errors.Join(err, os.WriteFile(in.path+".yaml", text, 0o644))
}

// nestedStacks returns a template with five different children of 499 resources.
func (b *bench) nestedStacks(ctx context.Context) (string, error) {
	folder := filepath.Join(b.scratch, "nested")
	children := object{}
	err := os.Mkdir(folder, 0o755)
	for i := 0; i < 5 && err == nil; i++ {
		var child input
		if child, err = b.scale(ctx, 499, b.seed+i); err == nil {
			err = os.Link(child.path, filepath.Join(folder, filepath.Base(child.path)))
		}
		children[fmt.Sprint("Child", i)] = object{
			"Type":       "AWS::CloudFormation::Stack",
			"Properties": object{"TemplateURL": filepath.Base(child.path)},
		}
	}
	root := filepath.Join(folder, "root.json")
	return root, errors.Join(err, writeJSON(root, object{"Resources": children}))
}
