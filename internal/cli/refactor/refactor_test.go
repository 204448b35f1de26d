package refactor_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cfn/stack"
	"github.com/cfngate/cfngate/internal/cli/refactor"
	"github.com/cfngate/cfngate/internal/cli/terminal"
)

const (
	queue  = "  Jobs: {Type: AWS::SQS::Queue, Properties: {DelaySeconds: 1}}\n"
	topic  = "  News: {Type: AWS::SNS::Topic}\n"
	bucket = "  Logs: {Type: AWS::S3::Bucket}\n"
)

// stacks holds the Resources section of each stack, by name.
type stacks map[string]string

func folderOf(t *testing.T, sections stacks) refactor.Folder {
	t.Helper()
	var folder refactor.Folder
	for _, name := range slices.Sorted(maps.Keys(sections)) {
		body := "Resources:\n" + sections[name]
		written, err := parse.Document([]byte(body))
		if err != nil {
			t.Fatal(err)
		}
		inputs := stack.Inputs{File: name + ".yaml", StackName: name}
		folder.Templates = append(folder.Templates, refactor.Template{
			Written: written,
			Inputs:  inputs,
			Size:    len(body),
		})
	}
	return folder
}

// check compares the stacks as wanted with two deployed ones: app, with the queue and the topic, and data.
func check(t *testing.T, wanted stacks) *refactor.Result {
	t.Helper()
	result, err := refactor.Check(folderOf(t, stacks{"app": queue + topic, "data": bucket}), folderOf(t, wanted))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestVerdicts(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		wanted   stacks
		verdict  refactor.Verdict
		limit    refactor.Limit
		mappings int
	}{
		"no edit": {wanted: stacks{"app": queue + topic, "data": bucket}, verdict: refactor.NothingMoves},
		"a move":  {wanted: stacks{"app": topic, "data": bucket + queue}, verdict: refactor.Possible, mappings: 1},
		"a rename": {
			wanted:   stacks{"app": strings.Replace(queue, "Jobs", "Work", 1) + topic, "data": bucket},
			verdict:  refactor.Possible,
			mappings: 1,
		},
		"a move with an edit": {
			wanted:  stacks{"app": topic, "data": bucket + strings.Replace(queue, "1", "2", 1)},
			verdict: refactor.Impossible,
			limit:   refactor.Changed,
		},
		"a move with a new resource": {
			wanted:  stacks{"app": topic + "  Key: {Type: AWS::KMS::Key}\n", "data": bucket + queue},
			verdict: refactor.Impossible,
			limit:   refactor.Created,
		},
		"a move with a deletion": {
			wanted:  stacks{"app": topic, "data": queue},
			verdict: refactor.Impossible,
			limit:   refactor.Deleted,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			result := check(t, c.wanted)
			if result.Verdict != c.verdict || len(result.Mappings) != c.mappings {
				t.Errorf("got %+v, want %s with %d mappings", result, c.verdict, c.mappings)
			}
			isExpected := func(o refactor.Obstacle) bool { return o.Limit == c.limit && o.Certain }
			if c.limit != "" && !slices.ContainsFunc(result.Obstacles, isExpected) {
				t.Errorf("%s is not among %+v", c.limit, result.Obstacles)
			}
		})
	}
}

func TestTextAndJSONTellOfTheMove(t *testing.T) {
	t.Parallel()
	result := check(t, stacks{"app": topic, "data": bucket + queue})
	var text, object strings.Builder
	if err := result.WriteText(&text, terminal.Style{}); err != nil {
		t.Fatal(err)
	}
	const want = "move app/Jobs -> data/Jobs (AWS::SQS::Queue)\n\nStack refactoring can make this move.\n"
	if !strings.HasPrefix(text.String(), want) || !strings.Contains(text.String(), "create-stack-refactor") {
		t.Errorf("got\n%s", &text)
	}
	if err := result.WriteJSON(&object); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Possible bool
		Moves    []struct{ From, To string }
	}
	err := json.Unmarshal([]byte(object.String()), &got)
	if err != nil || !got.Possible || len(got.Moves) != 1 || got.Moves[0].To != "data/Jobs" {
		t.Errorf("got %s (%v)", &object, err)
	}
}

func TestWorkGrowsInStepWithTheResourcesThatAreNotPaired(t *testing.T) {
	queues := func(prefix string, count int) refactor.Folder {
		var section strings.Builder
		for i := range count {
			fmt.Fprintf(&section, "  %s%d: {Type: AWS::SQS::Queue, Properties: {QueueName: %[1]s%[2]d}}\n", prefix, i)
		}
		return folderOf(t, stacks{"app": section.String()})
	}
	allocations := func(count int) float64 {
		before, after := queues("Old", count), queues("New", count)
		return testing.AllocsPerRun(1, func() {
			if result, err := refactor.Check(before, after); err != nil || len(result.Obstacles) != 2*count {
				t.Errorf("got %+v, %v", result, err)
			}
		})
	}
	if few, many := allocations(50), allocations(200); many > 6*few {
		t.Errorf("four times the resources take %.0f allocations in place of %.0f", many, few)
	}
}
