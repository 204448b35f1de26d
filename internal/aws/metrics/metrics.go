// Package metrics turns a JSON log line into CloudWatch metrics, by the embedded metric format.
// That way the function needs no permission beyond writing its log.
package metrics

import (
	"cmp"
	"log/slog"
	"os"
	"time"
)

const (
	// Namespace holds every metric of cfngate.
	Namespace = "cfngate"
	// FunctionName is the one dimension of every metric.
	FunctionName = "FunctionName"
)

// Unit is one of CloudWatch's units.
type Unit string

// The units in use.
const (
	Count        Unit = "Count"
	Milliseconds Unit = "Milliseconds"
)

// Metric is one measurement.
type Metric struct {
	Name  string
	Unit  Unit
	Value float64 `json:"-"`
}

type metadata struct {
	Timestamp         int64
	CloudWatchMetrics []directive
}

type directive struct {
	Namespace  string
	Dimensions [][]string
	Metrics    []Metric
}

// Attrs returns what to add to the top level of a line of slog's JSON handler.
func Attrs(now time.Time, metrics ...Metric) []slog.Attr {
	// CloudWatch drops a line in which a dimension is empty.
	attrs := []slog.Attr{slog.String(FunctionName, cmp.Or(os.Getenv("AWS_LAMBDA_FUNCTION_NAME"), "none"))}
	for _, metric := range metrics {
		attrs = append(attrs, slog.Float64(metric.Name, metric.Value))
	}
	directives := []directive{{Namespace, [][]string{{FunctionName}}, metrics}}
	return append(attrs, slog.Any("_aws", metadata{now.UnixMilli(), directives}))
}
