package stack

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2"

	"github.com/cfngate/cfngate/internal/cfn"
	"github.com/cfngate/cfngate/internal/cfn/diag"
)

// patternTimeout stops an AllowedPattern that backtracks without end. It then rules nothing out.
const patternTimeout = 200 * time.Millisecond

// javaClasses are Java's POSIX classes, which the library would take for Unicode categories.
var javaClasses = strings.NewReplacer(
	`\p{Alpha}`, `[a-zA-Z]`, `\p{Digit}`, `[0-9]`, `\p{Alnum}`, `[a-zA-Z0-9]`,
	`\p{Lower}`, `[a-z]`, `\p{Upper}`, `[A-Z]`, `\p{XDigit}`, `[0-9a-fA-F]`,
	`\p{ASCII}`, `[\x00-\x7f]`, `\p{Print}`, `[ -~]`, `\p{Graph}`, `[!-~]`, `\p{Space}`, `\s`,
)

// constraints returns a function that names the constraint which a value, or an item of a list,
// breaks, and gives "" for one that CloudFormation accepts.
func (p parameter) constraints() func(text string) string {
	pattern := sync.OnceValue(p.pattern)
	allowed := p.Get("AllowedValues").Texts()
	return func(text string) string {
		if len(allowed) > 0 && !isAmong(allowed, text) {
			if p.secret {
				return "it is not one of its AllowedValues"
			}
			return fmt.Sprintf("its AllowedValues are %.200s", strings.Join(allowed, ", "))
		}
		if strings.Contains(p.kind(), "Number") {
			number := cfn.ParseNumber(text, p.Pos)
			if number == nil {
				return "it must be a number"
			}
			return p.brokenBound(number.Float(), "MinValue", "MaxValue")
		}
		if pattern() != nil {
			if matches, err := pattern().MatchString(text); err == nil && !matches {
				return "its AllowedPattern is " + p.Get("AllowedPattern").Text
			}
		}
		if p.isList() {
			return ""
		}
		return p.brokenBound(float64(utf8.RuneCountInString(text)), "MinLength", "MaxLength")
	}
}

// brokenBound names which of two keys, such as MinValue and MaxValue, a value breaks. It gives "" for neither.
func (p parameter) brokenBound(value float64, low, high string) string {
	if least, err := strconv.ParseFloat(p.Get(low).Scalar(), 64); err == nil && value < least {
		return fmt.Sprintf("its %s is %s", low, p.Get(low).Text)
	}
	if most, err := strconv.ParseFloat(p.Get(high).Scalar(), 64); err == nil && value > most {
		return fmt.Sprintf("its %s is %s", high, p.Get(high).Text)
	}
	return ""
}

// isAmong reports whether a text is one of the values. It lets 1.0 stand for 1.
func isAmong(values []string, text string) bool {
	if slices.Contains(values, text) {
		return true
	}
	number := cfn.ParseNumber(text, cfn.Pos{})
	return number != nil && slices.ContainsFunc(values, func(value string) bool {
		other := cfn.ParseNumber(value, cfn.Pos{})
		return other != nil && other.Float() == number.Float()
	})
}

// pattern compiles AllowedPattern, which is in Java's syntax and must match the whole value.
// One that cannot be read here is nil, and rules nothing out.
func (p parameter) pattern() *regexp2.Regexp {
	source := p.Get("AllowedPattern").Scalar()
	// The library would misread, and not refuse, Java's nested and intersected classes.
	if source == "" || nestedClass.MatchString(source) {
		return nil
	}
	pattern, err := regexp2.Compile(`\A(?:`+javaClasses.Replace(source)+`)\z`, regexp2.RE2)
	if err != nil {
		return nil
	}
	pattern.MatchTimeout = patternTimeout
	return pattern
}

// nestedClass matches the parts of Java's syntax that Go's libraries read differently.
var nestedClass = regexp.MustCompile(`(^|[^\\])\[(\\[^p]|[^\]\\])*(\[|&&|\\p\{[A-Z][A-Za-z]{2,}\})|\\Q`)

// checkSupplied refuses a value that CloudFormation would, without repeating it.
func (p parameter) checkSupplied(text string) error {
	if p.isStoreEntry() {
		return nil
	}
	broken := p.constraints()
	for _, item := range p.items(text) {
		if reason := broken(item); reason != "" {
			return diag.Errorf(p.keyPos, "the value given for parameter %s is not allowed: %s", p.name, reason)
		}
	}
	return nil
}

// numberRange returns nil unless the parameter holds numbers.
func (p parameter) numberRange() *[2]float64 {
	if !strings.Contains(p.kind(), "Number") {
		return nil
	}
	ends := [2]float64{math.Inf(-1), math.Inf(1)}
	for i, key := range []string{"MinValue", "MaxValue"} {
		end := cfn.ParseNumber(p.Get(key).Scalar(), p.Pos)
		if end != nil && p.kind() == "Number" {
			ends[i] = end.Float()
		}
	}
	return &ends
}
