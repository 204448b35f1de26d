package policies_test

import (
	"testing"
	"testing/fstest"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/internal/engine"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// A stack event leaves what it cannot see to the resource events of any built-in rule that runs there.
func TestResourceScopedRulesReadOnlyWhatAResourceEventShows(t *testing.T) {
	t.Parallel()
	bundle, err := bundles.Load(fstest.MapFS{"cfngate.yaml": {Data: []byte("policies: [builtin:all]")}})
	if err != nil {
		t.Fatal(err)
	}
	set, err := ruleset.Compile(t.Context(), bundle, ruleset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range set.Rules() {
		if rule.Reads.StackScoped {
			continue
		}
		if unseen := (engine.Visibility{}).UnseenAnywhere(rule.Check); unseen != "" {
			t.Errorf("%s reads %s", rule.ID, unseen)
		}
	}
}
