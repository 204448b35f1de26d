package evaluator_test

import (
	"strings"
	"testing"
)

func TestExemptionsInNestedStacks(t *testing.T) {
	t.Parallel()
	root := strings.Repeat("w", 110)
	for _, x := range []struct {
		selectors, root, want string
	}{
		{selectors: "stack: web-Child-*, resource: R", root: "web", want: "exempt"},
		{selectors: "stack: web-Other-*, resource: R", root: "web", want: "fail"},
		{selectors: "stack: web-Child-*, resource: R", root: "shop", want: "fail"},
		{selectors: "stack: web-Child-*, resource: Other", root: "web", want: "fail"},
		{selectors: "stack: web-Child-*-Inner-*", root: "web", want: "fail"},
		{selectors: "resource: Child*", root: "web", want: "fail"},
		{selectors: "resource: Child/R", root: "web", want: "exempt"},
		{selectors: "resource: Child/*, stack: web", root: "web", want: "exempt"},
		{selectors: "resource: Child/R, stack: web", root: "shop", want: "fail"},
		{selectors: "resource: Child/R", root: "web-prod-111122223333", want: "exempt"},
		{selectors: "resource: Other/R", root: "web", want: "fail"},
		{selectors: "resource: Child/Inner/R", root: "web", want: "fail"},
		// CloudFormation shortens a name that would be too long.
		{selectors: "stack: '*-Child-*', resource: R", root: root, want: "fail"},
	} {
		t.Run(x.selectors, func(t *testing.T) {
			settings := "exemptions: [{id: '*', reason: Scratch data, expires: 2027-06-30, " + x.selectors + "}]"
			e := compile(t, encrypted.withSettings(settings).policies()["rego"])
			child := files{"child.yaml": plainVolume}
			d := decide(t, e, request(nested("child.yaml", "{}"), child, stackName(x.root)))
			expect(t, d, x.want+" Child/R")
			if x.root == root {
				return
			}
			event := resourceEvent(volume, `{"Encrypted": false}`, stackName(x.root+"-Child-1A2B3C4D5E6F7"))
			event.RootStackName = x.root
			expect(t, decide(t, e, event), x.want+" R")
		})
	}
}

func TestAPathIsReadFromAStacksNameOnlyOnceItsRootIsKnown(t *testing.T) {
	t.Parallel()
	const settings = "exemptions: [{id: '*', resource: '*/R', reason: Scratch data, expires: 2027-06-30}]"
	e := compile(t, encrypted.withSettings(settings).policies()["rego"])
	name := stackName("web-prod-111122223333")
	expect(t, decide(t, e, request(plainVolume, nil, name)), "fail R")
	d := decide(t, e, resourceEvent(volume, `{"Encrypted": false}`, name))
	expect(t, d, "fail R")
	if !d.AwaitsNames {
		t.Error("the Hook is not told to ask for the root")
	}
}
