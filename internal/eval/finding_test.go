package eval_test

import (
	"testing"

	"github.com/cfngate/cfngate/internal/eval"
)

func TestSortKeepsTheWorstOfRepeatsWithinEachStack(t *testing.T) {
	t.Parallel()
	finding := func(stack string, status eval.Status) eval.Finding {
		return eval.Finding{Rule: "kept", Stack: stack, Resource: "Table", Message: "it is removed", Status: status}
	}
	got := eval.Sort([]eval.Finding{
		finding("West", eval.StatusFail), finding("East", eval.StatusWarn), finding("East", eval.StatusFail),
	})
	if len(got) != 2 || got[0] != finding("East", eval.StatusFail) || got[1] != finding("West", eval.StatusFail) {
		t.Errorf("got %+v", got)
	}
}
