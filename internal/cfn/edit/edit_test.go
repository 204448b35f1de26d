package edit_test

import (
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/edit"
	"github.com/cfngate/cfngate/internal/cfn/parse"
)

func open(t testing.TB, text string) *edit.File {
	t.Helper()
	root, _, err := parse.Template([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return edit.Open([]byte(text), root)
}

func edits(t testing.TB, written string) []edit.Edit {
	t.Helper()
	node, err := parse.Document([]byte(written))
	if err != nil {
		t.Fatal(err)
	}
	proposal := edit.Read(node, nil)
	if proposal.Err != nil {
		t.Fatal(proposal.Err)
	}
	return proposal.Edits
}

func TestApplyKeepsEveryOtherByte(t *testing.T) {
	for name, c := range map[string]struct{ before, edits, after string }{
		"a scalar keeps its comment": {"A:  no   # why\nB: 1\n", `{path: A, set: true}`, "A:  true   # why\nB: 1\n"},
		"a string keeps its quotes": {
			"A: 'x'\nB: \"y\"\n", `[{path: A, set: p}, {path: B, set: q}]`,
			"A: 'p'\nB: \"q\"\n",
		},
		"YAML 1.1 words get quotes": {"A: x\n", `{path: A, set: "OFF"}`, "A: \"OFF\"\n"},
		"an empty value":            {"A:\nB: 1\n", `{path: A, set: 2}`, "A: 2\nB: 1\n"},
		"an empty mapping":          {"A: {} # none\nB: 1\n", `{path: A.C, set: 2}`, "A: # none\n  C: 2\nB: 1\n"},
		"a folded scalar":           {"A: >-\n  x\n  y\nB: 1\n", `{path: A, set: z}`, "A: z\nB: 1\n"},
		"a key follows the last value, and not the next comment": {
			"A:\n    B: |\n        x\n        # y\n\n# about C\nC: 1\n", `{path: A.D.E, set: 1}`,
			"A:\n    B: |\n        x\n        # y\n    D:\n        E: 1\n\n# about C\nC: 1\n",
		},
		"line ends and no last one": {"A:\r\n  B: 1", `{path: A.C, set: 2}`, "A:\r\n  B: 1\r\n  C: 2"},
		"a byte order mark":         {"\ufeffA: é\nB: [é, 1]\n", `{path: "B[1]", set: 2}`, "\ufeffA: é\nB: [é, 2]\n"},
		"bytes that are no UTF-8":   {"# caf\xe9\nA: 1\n", `{path: A, set: 2}`, "# caf\xe9\nA: 2\n"},
		"UTF-16": {
			"\xff\xfeA\x00:\x00 \x001\x00", `{path: A, set: 2}`,
			"\xff\xfeA\x00:\x00 \x002\x00",
		},
		"a list in its key's column": {
			"A:\n- K: 1\nB: 1\n", `{path: A, append: {K: 2, L: 3}}`, "A:\n- K: 1\n- K: 2\n  L: 3\nB: 1\n",
		},
		"an item's first key": {"A:\n  - K: 1\n    L: 2\n", `{path: "A[0].K", remove: true}`, "A:\n  - L: 2\n"},
		"a whole entry":       {"A: 1\nB:\n  C: 1\n# D\nD: 1\n", `{path: B, remove: true}`, "A: 1\n# D\nD: 1\n"},
		"the only entry":      {"A:\n  B: 1\nC: 1\n", `{path: A.B, remove: true}`, "A: {}\nC: 1\n"},
		"between brackets":    {"A: {B: !Ref X}\n", `{path: A.C, set: "a,b"}`, "A: {B: !Ref X, C: 'a,b'}\n"},
		"beside a merge key": {
			"X: &x {K: 1}\nA:\n  <<: *x\n", `{path: A.L, set: 2}`,
			"X: &x {K: 1}\nA:\n  <<: *x\n  L: 2\n",
		},
		"an attribute": {
			"Type: T\nProperties:\n  A: 1\n", `{path: P, set: R}`,
			"Type: T\nP: R\nProperties:\n  A: 1\n",
		},
		"in a branch of an If": {
			"A: !If\n  - C\n  - K: 1\n  - 2\n", `{path: [A, "Fn::If", 1, L], set: 2}`,
			"A: !If\n  - C\n  - K: 1\n    L: 2\n  - 2\n",
		},
		"JSON with tabs": {
			"{\n\t\"A\": {\n\t\t\"B\": 1\n\t}\n}\n", `{path: A.C.D, set: [x]}`,
			"{\n\t\"A\": {\n\t\t\"B\": 1,\n\t\t\"C\": {\n\t\t\t\"D\": [\n\t\t\t\t\"x\"\n\t\t\t]\n\t\t}\n\t}\n}\n",
		},
		"JSON on one line": {
			`{"A":"\"}","B":1}`, `[{path: B, remove: true}, {path: C, set: {D: 1}}]`,
			`{"A":"\"}", "C": {"D": 1}}`,
		},
		"JSON with comments": {
			"{\"A\": 1, // }\n \"B\": [1 /* ] */],}", `{path: B, append: 2}`,
			"{\"A\": 1, // }\n \"B\": [1, 2 /* ] */],}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			file, all := open(t, c.before), edits(t, c.edits)
			for _, each := range all {
				if err := file.Check(each); err != nil {
					t.Fatal(err)
				}
			}
			if got, err := file.Apply(all); err != nil || string(got) != c.after {
				t.Errorf("got %q, %v\nwant %q", got, err, c.after)
			}
		})
	}
}

func TestCheckRefusesWhatIsNotWrittenInPlace(t *testing.T) {
	file := open(t, "X: &x {K: 1}\nAlias: *x\nMerged:\n  <<: *x\nCall: !Ref P\nText: t\nList: [1]\n")
	for written, reason := range map[string]string{
		`{path: X.K, set: 2}`:            "anchor",
		`{path: Alias.K, set: 2}`:        "alias",
		`{path: Merged.K, set: 2}`:       "alias",
		`{path: Call, set: 2}`:           "comes from Ref",
		`{path: Call.K, set: 2}`:         "comes from Ref",
		`{path: Text.K, set: 2}`:         "has no K",
		`{path: Text, append: 2}`:        "not a list",
		`{path: "List[1]", set: 2}`:      "has no 1",
		`{path: "Missing[0].K", set: 2}`: "no items",
		`{path: Missing, remove: true}`:  "not written",
	} {
		if err := file.Check(edits(t, written)[0]); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", written, err, reason)
		}
	}
}

func paths(node *cfn.Node, path cfn.Path) (all []cfn.Path) {
	for _, field := range node.Fields {
		all = append(all, paths(field.Value, path.Append(cfn.Key(field.Key)))...)
	}
	for i, item := range node.Items {
		all = append(all, paths(item, path.Append(cfn.Index(i)))...)
	}
	return append(all, path)
}

// everyEdit tries each kind of edit at each place, and returns those that the layout defeats.
func everyEdit(file *edit.File) (tried int, defeated []edit.Edit) {
	scalar := cfn.NewString("on: #", cfn.Pos{})
	mapping := cfn.NewMap(cfn.Pos{}, cfn.Field{Key: "K", Value: cfn.NewList(cfn.Pos{}, scalar)})
	for _, path := range paths(file.Root, nil) {
		for _, e := range []edit.Edit{
			{Action: edit.Set, Path: path, Value: scalar},
			{Action: edit.Set, Path: path, Value: mapping},
			{Action: edit.Set, Path: path.Append(cfn.Key("New")), Value: mapping},
			{Action: edit.Append, Path: path, Value: mapping},
			{Action: edit.Remove, Path: path},
		} {
			if len(path) == 0 || len(path) == 1 && e.Action == edit.Remove || file.Check(e) != nil {
				continue
			}
			tried++
			if _, err := file.Apply([]edit.Edit{e}); err != nil {
				defeated = append(defeated, e)
			}
		}
	}
	return tried, defeated
}

var layouts = []string{
	`---
# head
Resources:   # all
  A:
      Type: "T"
      Properties:
        List:
        - a
        -
          K: 1
          L:
        -   - x   # nested
            - 'it''s'
        Script: !Sub |
          echo ${X}
          # not a comment

        Plain: two
          lines
        Flow: {a: [1, {b: c}], "d": !GetAtt [X, Y], e: {}}
        Spread: [
          1, # one
          2
        ]
        Url: http://x/#y
        Nothing: ~
        Empty: []

  # between
  B: {Type: T}
...
`,
	"{\r\n  \"A\" : {\r\n    \"B\" : [ 1, [], { \"C\" : null } ],\r\n    \"D\" : {}\r\n  }, \"E\":\"\\\\\"\r\n}",
}

func TestEveryPlaceOfOrdinaryLayoutsCanBeEdited(t *testing.T) {
	for _, text := range layouts {
		tried, defeated := everyEdit(open(t, text))
		for _, e := range defeated {
			t.Errorf("%s %s: %+v", e.Action, e.Path, open(t, text).Replacements([]edit.Edit{e}))
		}
		if tried < 20 {
			t.Errorf("only %d edits were tried", tried)
		}
	}
}

// Apply checks its own result, so any layout may refuse an edit, but none may crash or hang it.
func FuzzApply(f *testing.F) {
	for _, text := range layouts {
		f.Add([]byte(text))
	}
	f.Fuzz(func(_ *testing.T, content []byte) {
		if root, _, err := parse.Template(content); err == nil && len(content) < 1000 {
			everyEdit(edit.Open(content, root))
		}
	})
}
