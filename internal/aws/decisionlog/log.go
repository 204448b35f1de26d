package decisionlog

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"

	"github.com/cfngate/cfngate/internal/aws/metrics"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/eval"
)

// The names of the metrics that each logged Record carries.
const (
	MetricDecisions      = "Decisions"
	MetricBlocked        = "Blocked"
	MetricWarned         = "Warned"
	MetricErrors         = "Errors"
	MetricRecordFailures = "RecordFailures"
	MetricDuration       = "Duration"
)

// Log writes a Record to a JSON log as one line, with its metrics and never with its Input.
func Log(ctx context.Context, log *slog.Logger, record Record) error {
	record.Input = nil
	line, err := record.Line()
	if err != nil {
		return err
	}
	fields, err := parse.JSON(line)
	if err != nil {
		return err
	}
	entry := slog.NewRecord(record.Time, record.level(), "answered", 0)
	for _, field := range fields.With(slog.TimeKey, nil).Fields {
		entry.AddAttrs(slog.Any(field.Key, json.RawMessage(field.Value.JSON())))
	}
	entry.AddAttrs(metrics.Attrs(record.Time,
		count(MetricDecisions, true),
		count(MetricBlocked, record.Outcome == eval.OutcomeFail || record.Outcome == eval.OutcomeUnknown),
		count(MetricWarned, record.Outcome == eval.OutcomeWarn),
		count(MetricErrors, record.Outcome == eval.OutcomeError),
		count(MetricRecordFailures, record.RecordError != ""),
		metrics.Metric{Name: MetricDuration, Unit: metrics.Milliseconds, Value: record.Milliseconds},
	)...)
	return log.Handler().Handle(ctx, entry)
}

func (r *Record) level() slog.Level {
	switch {
	case r.Outcome == eval.OutcomeError:
		return slog.LevelError
	case cmp.Or(r.ParametersUnread, r.ResourcesUnlisted, r.TemplateUnread, r.StackUnread, r.RecordError) != "":
		return slog.LevelWarn
	default:
		return slog.LevelInfo
	}
}

func count(name string, happened bool) metrics.Metric {
	metric := metrics.Metric{Name: name, Unit: metrics.Count}
	if happened {
		metric.Value = 1
	}
	return metric
}
