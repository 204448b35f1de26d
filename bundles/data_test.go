package bundles_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/cfngate/cfngate/bundles"
)

func bundleWithData(bodies ...string) *bundles.Bundle {
	b := &bundles.Bundle{}
	for i, body := range bodies {
		file := bundles.File{Name: fmt.Sprintf("%d.yaml", i), Body: []byte(body)}
		b.Data = append(b.Data, bundles.DataFile{File: file})
	}
	return b
}

func TestMergingIntoAnAliasLeavesItsAnchorAlone(t *testing.T) {
	got, err := bundleWithData("{a: &x {k: 1}, b: *x}", "b: {l: 2}", "b: {m: 3}").RegoData()
	if want := `{"a":{"k":1},"b":{"k":1,"l":2,"m":3}}`; err != nil || string(got) != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestMergingDataTakesMemoryInStepWithTheFiles(t *testing.T) {
	allocated := func(files int) uint64 {
		bodies := make([]string, files)
		for i := range bodies {
			bodies[i] = fmt.Sprintf("accounts: {a%d: 1}", i)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if _, err := bundleWithData(bodies...).RegoData(); err != nil {
			t.Fatal(err)
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if few, many := allocated(500), allocated(2000); many > 8*few {
		t.Errorf("500 files take %d bytes, and 2,000 take %d", few, many)
	}
}
