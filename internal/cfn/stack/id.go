package stack

import (
	"regexp"
	"strings"
)

var stackARN = regexp.MustCompile(`^arn:[^:]+:cloudformation:([^:]+):([^:]+):stack/([^/]+)`)

// ParseID returns what a stack's ARN says.
func ParseID(id string) (name, account, region string, isARN bool) {
	parts := stackARN.FindStringSubmatch(id)
	if parts == nil {
		return "", "", "", false
	}
	return parts[3], parts[2], parts[1], true
}

// nestedName is how CloudFormation names a nested stack: its parent's name, its logical ID and a random ending.
var nestedName = regexp.MustCompile(`^(.+)-([A-Za-z0-9]+)-[A-Z0-9]{12,}$`)

// LooksNested reports whether a stack has a name that CloudFormation could have given a nested one.
func LooksNested(name string) bool { return nestedName.MatchString(name) }

// PathInName returns the logical IDs that lead from a root stack to one nested in it, or nil if the nested one is not
// named as CloudFormation names them.
func PathInName(root, name string) (ids []string) {
	for name != root {
		match := nestedName.FindStringSubmatch(name)
		if match == nil {
			return nil
		}
		name, ids = match[1], append([]string{match[2]}, ids...)
	}
	return ids
}

// ApparentRoot takes off the logical ID and the random ending that CloudFormation adds for each level of nesting.
func ApparentRoot(name string) string {
	if match := nestedName.FindStringSubmatch(name); match != nil {
		return ApparentRoot(match[1])
	}
	return name
}

// NestedNames returns the shortest and the longest name of the stack that some logical IDs lead to from a root stack,
// with # for each random character. It returns none if CloudFormation might cut the name.
func NestedNames(root string, ids []string) []string {
	const longestName = 128
	shortest, longest := root, root
	for _, id := range ids {
		shortest += "-" + id + "-" + strings.Repeat("#", 12)
		longest += "-" + id + "-" + strings.Repeat("#", 13)
	}
	if len(longest) > longestName {
		return nil
	}
	return []string{shortest, longest}
}
