package metrics_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/cfngate/cfngate/internal/aws/metrics"
)

func TestLineIsInEmbeddedMetricFormat(t *testing.T) {
	t.Setenv("AWS_LAMBDA_FUNCTION_NAME", "gate")
	var line strings.Builder
	attrs := metrics.Attrs(time.UnixMilli(1700000000123),
		metrics.Metric{Name: "Took", Unit: metrics.Milliseconds, Value: 1.5})
	slog.New(slog.NewJSONHandler(&line, nil)).LogAttrs(t.Context(), slog.LevelInfo, "done", attrs...)

	want := `"FunctionName":"gate",` +
		`"Took":1.5,"_aws":{"Timestamp":1700000000123,"CloudWatchMetrics":[` +
		`{"Namespace":"cfngate","Dimensions":[["FunctionName"]],"Metrics":[{"Name":"Took",` +
		`"Unit":"Milliseconds"}]}]}}` + "\n"
	if !strings.HasSuffix(line.String(), want) {
		t.Errorf("got %s", line.String())
	}
}
