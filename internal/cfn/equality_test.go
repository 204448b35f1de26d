package cfn_test

import (
	"testing"

	"github.com/cfngate/cfngate/internal/cfn"
)

func unknownText(symbol cfn.Symbol) *cfn.Node {
	return cfn.NewSymbolText(&symbol, nil, cfn.Pos{})
}

func TestEachRelationIgnoresWhatItsTableSays(t *testing.T) {
	t.Parallel()
	type relations struct{ same, hash, canonical, cacheKey bool }
	x, y := unknownText(cfn.Symbol{Key: "x"}), unknownText(cfn.Symbol{Key: "y"})
	list := func(items ...*cfn.Node) *cfn.Node { return cfn.NewList(cfn.Pos{}, items...) }
	for name, c := range map[string]struct {
		a, b *cfn.Node
		want relations
	}{
		"positions":       {mustParse(t, `{a: [1]}`), mustParse(t, "\na:\n- 1"), relations{true, true, true, true}},
		"another value":   {mustParse(t, `{a: 1}`), mustParse(t, `{a: 2}`), relations{}},
		"another key":     {mustParse(t, `{a: 1}`), mustParse(t, `{b: 1}`), relations{}},
		"nesting":         {mustParse(t, `[[a], b]`), mustParse(t, `[[a, b]]`), relations{}},
		"number and text": {mustParse(t, `[1]`), mustParse(t, `["1"]`), relations{hash: true, canonical: true}},
		"a null field":    {mustParse(t, `{a: 1, b: null}`), mustParse(t, `{a: 1}`), relations{hash: true}},
		"order of keys": {mustParse(t, `{a: 1, b: 2}`), mustParse(t, `{b: 2, a: 1}`),
			relations{true, true, true, false}},
		"order of items": {mustParse(t, `[a, b]`), mustParse(t, `[b, a]`), relations{canonical: true}},
		"one unknown":    {x, unknownText(cfn.Symbol{Key: "x"}), relations{true, true, true, true}},
		"renamed":        {list(x, x), list(y, y), relations{cacheKey: true}},
		"shared or not":  {list(x, x), list(x, y), relations{}},
	} {
		keyA, _ := cfn.CacheKey(c.a, true)
		keyB, _ := cfn.CacheKey(c.b, true)
		got := relations{
			same:      cfn.Same(c.a, c.b),
			hash:      cfn.Hash(c.a) == cfn.Hash(c.b),
			canonical: cfn.Canonical(c.a) == cfn.Canonical(c.b),
			cacheKey:  keyA == keyB,
		}
		if got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestTheCanonicalTextThatBaselinesDigestStaysAsItIs(t *testing.T) {
	t.Parallel()
	const want = `""("a"""("1"(),"x"()),"b""true"())`
	if got := cfn.Canonical(mustParse(t, `{b: true, a: [x, 1]}`)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestNoCacheKeyHidesWhatARuleCouldTell(t *testing.T) {
	t.Parallel()
	if _, ok := cfn.CacheKey(unknownText(cfn.Symbol{Key: "x"}), false); ok {
		t.Error("an unknown has a key though none is allowed")
	}
	if _, ok := cfn.CacheKey(unknownText(cfn.Symbol{Key: "x", Range: &[2]float64{1, 2}}), true); ok {
		t.Error("an unknown with a range has a key")
	}
}
