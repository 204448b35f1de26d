// Package planview shows a predicted update: as text, JSON or Mermaid, and as part of a report.Report.
package planview

import (
	"io"

	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/cli/timing"
	"github.com/cfngate/cfngate/internal/eval/plan"
)

// Plan is the result of one prediction.
type Plan struct {
	plan.Prediction
	Timing *timing.Estimate
}

// JSON writes the Plan as one object.
func JSON(w io.Writer, p Plan) error {
	return terminal.WriteJSON(w, struct {
		Version int `json:"version"`
		plan.Prediction
		DeploymentTime *jsonTiming `json:"deploymentTime"`
		Summary        planSummary `json:"summary"`
	}{terminal.JSONVersion, p.Prediction, newJSONTiming(p.Timing), summarize(p.Prediction)})
}

// planSummary counts each change once among the first five.
type planSummary struct {
	Add       int `json:"add"`
	Modify    int `json:"modify"`
	Replace   int `json:"replace"`
	Remove    int `json:"remove"`
	MayChange int `json:"mayChange"`
	DataLoss  int `json:"dataLoss"`
	// UndecidedDataLoss counts the resources whose data loss depends on values that were not given.
	UndecidedDataLoss int `json:"undecidedDataLoss"`
	Failures          int `json:"failures"`
	PossibleFailures  int `json:"possibleFailures"`
	// These two count the entries of newAccess that are certain, and the rest.
	NewAccess          int `json:"newAccess"`
	UndecidedNewAccess int `json:"undecidedNewAccess"`

	// failsForCertain says that not all of the Failures are merely likely.
	failsForCertain     bool
	losesDataForCertain bool
}

func summarize(prediction plan.Prediction) (s planSummary) {
	for _, c := range prediction.Changes {
		switch {
		case !c.Certain:
			s.MayChange++
		case c.Action == "Add":
			s.Add++
		case c.Action == "Remove":
			s.Remove++
		case isExpected(c.ReplacementLikelihood):
			s.Replace++
		default:
			s.Modify++
		}
		if c.DataLoss {
			s.DataLoss++
			s.losesDataForCertain = s.losesDataForCertain || c.DataLossLikelihood == plan.Certain
		} else if c.DataLossLikelihood == plan.Undecided {
			s.UndecidedDataLoss++
		}
		s.countFailures(c.Failures)
	}
	for _, a := range prediction.NewAccess {
		if a.Certain {
			s.NewAccess++
		} else {
			s.UndecidedNewAccess++
		}
	}
	for _, export := range prediction.Exports {
		s.countFailures(export.Failures)
	}
	return s
}

func (s *planSummary) countFailures(failures []plan.Failure) {
	for _, failure := range failures {
		s.failsForCertain = s.failsForCertain || failure.Likelihood == plan.Certain
		if isExpected(failure.Likelihood) {
			s.Failures++
		} else {
			s.PossibleFailures++
		}
	}
}

func isExpected(l plan.Likelihood) bool { return l == plan.Certain || l == plan.Likely }
