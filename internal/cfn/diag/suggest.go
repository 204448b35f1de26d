package diag

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/agnivade/levenshtein"
)

// Suggest returns `; did you mean "x"?` for the nearest of names, or "" when none is near.
func Suggest(name string, names []string) string {
	if nearest := Nearest(name, names); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

// Nearest returns the name that was probably meant, or "". That is one within a few typos or left-out letters
// or, failing that, one that has half of the name in it, in whole words.
func Nearest(name string, names []string) string {
	nearest, least := "", 0
	letters := strings.ToLower(strings.TrimLeft(name, "-"))
	for _, candidate := range names {
		distance := levenshtein.ComputeDistance(letters, strings.ToLower(strings.TrimLeft(candidate, "-")))
		isAbbreviation := distance == len(candidate)-len(name) && distance < len(letters)
		if distance > max(min(len(letters)/2, 2), len(letters)/4, 1) && !isAbbreviation {
			shared := sharedLetters(name, candidate)
			if shared < 3 || 2*shared < len(letters) && !strings.HasPrefix(letters, strings.ToLower(candidate)) {
				continue
			}
			distance += 1000 * (len(letters) - shared + 1)
		}
		if nearest == "" || distance < least || distance == least && candidate < nearest {
			nearest, least = candidate, distance
		}
	}
	return nearest
}

var word = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Z]*[a-z0-9]+|[A-Z]+`) })

// sharedLetters counts the letters of those words of a name that start a word of another.
func sharedLetters(name, other string) (count int) {
	others := word().FindAllString(other, -1)
	for _, own := range word().FindAllString(name, -1) {
		starts := func(each string) bool { return len(each) >= len(own) && strings.EqualFold(each[:len(own)], own) }
		if slices.ContainsFunc(others, starts) {
			count += len(own)
		}
	}
	return count
}

// IsNearMiss reports whether name differs from one of names only in case, or by a typo or two.
func IsNearMiss(name string, names []string) bool {
	typos := min(len(name)/4, 2)
	return slices.ContainsFunc(names, func(candidate string) bool {
		return max(len(name)-len(candidate), len(candidate)-len(name)) <= typos &&
			levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate)) <= typos
	})
}
