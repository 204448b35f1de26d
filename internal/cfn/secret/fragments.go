package secret

import (
	"iter"
	"strings"
	"sync"
)

// longestCredential is past the length of any key. A longer text is masked only whole.
const longestCredential = 16 << 10

// fragments recognises a part of a credential, as when a rule cuts one short, splits it or changes its case.
// It goes by windows of LongText bytes, which is safe in any text.
type fragments struct {
	windows map[uint64]bool
	// open holds the windows that the documents also show outside any secret, such as the name of an application
	// in its password. It is worked out at the first match.
	open func() map[uint64]bool
}

func newFragments(set *Set) *fragments {
	f := &fragments{windows: map[uint64]bool{}}
	for _, text := range set.credentials {
		if len(text) <= longestCredential && !isUnmistakable(text) {
			for _, window := range windowsOf(text) {
				f.windows[window] = true
			}
		}
	}
	f.open = sync.OnceValue(func() map[uint64]bool { return f.findOpen(set) })
	return f
}

// windowsOf yields each run of LongText bytes that has no white space, in lower case, with the offset of its end.
func windowsOf(text string) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		var window uint64
		length := 0
		for at := range len(text) {
			window = window<<8 | uint64(lower(text[at]))
			length++
			if text[at] <= ' ' {
				length = 0
			}
			if length >= LongText && !yield(at+1, window) {
				return
			}
		}
	}
}

func (f *fragments) findOpen(set *Set) map[uint64]bool {
	open := map[uint64]bool{}
	set.eachOpenText(func(text string) {
		covered := sync.OnceValue(func() []bool { return set.coveredWhole(text) })
		for end, window := range windowsOf(text) {
			if f.windows[window] && (covered() == nil || !covered()[end-1] && !covered()[end-LongText]) {
				open[window] = true
			}
		}
	})
	return open
}

// cover marks the fragments of a text in covered, which may be nil and marks the whole secrets.
func (f *fragments) cover(covered []bool, text string) []bool {
	if len(f.windows) == 0 {
		return covered
	}
	var found []bool
	for end, window := range windowsOf(text) {
		isKnown := covered != nil && (covered[end-1] || covered[end-LongText])
		if !isKnown && f.windows[window] && !f.open()[window] {
			found = cover(found, text, span{from: end - LongText, to: end})
		}
	}
	for run := range runs(found) {
		// A credential may well have a word such as "password" in it.
		if !isPlainWord(strings.TrimFunc(text[run.from:run.to], func(r rune) bool { return !isWordRune(r) })) {
			covered = cover(covered, text, run)
		}
	}
	return covered
}
