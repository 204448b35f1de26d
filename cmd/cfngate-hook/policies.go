package main

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/cfngate/cfngate/bundles"
	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/internal/aws/lambdazip"
	"github.com/cfngate/cfngate/internal/aws/metrics"
	"github.com/cfngate/cfngate/internal/aws/published"
)

// newPolicies follows the published bundles, and falls back on the zip that is unpacked at root.
func newPolicies(root string, getenv func(string) string, log *slog.Logger) *published.Follower {
	cache := filepath.Join(os.TempDir(), "cfngate")
	lambdazip.SeedCache(root, cache)
	options := []evaluator.Option{evaluator.WithCacheDir(cache), limitMemory(getenv)}

	follower := &published.Follower{Deployed: deployed(root, options), Options: options, Scratch: os.TempDir()}
	followChannel(follower, getenv)
	follower.OnCheck = func(status published.Status) {
		if status.Err != nil || status.Changed && follower.Source != nil {
			logCheck(log, follower.Channel, status)
		}
	}
	return follower
}

// deployed leaves the compiling until it is needed, which it seldom is once a newer bundle is published.
func deployed(root string, options []evaluator.Option) published.Deployed {
	file, signed, err := lambdazip.ReadBundle(root)
	zip := published.Deployed{Compile: func() (*evaluator.Evaluator, error) {
		if err != nil {
			return nil, err
		}
		if signed != nil {
			return evaluator.New(context.Background(), signed.Bundle, options...)
		}
		unsigned, err := bundles.Load(os.DirFS(filepath.Join(root, lambdazip.PolicyFolder)))
		if err != nil {
			return nil, err
		}
		return evaluator.New(context.Background(), unsigned, options...)
	}}
	if signed != nil {
		zip.Ref = published.RefOf(file, signed)
	}
	return zip
}

func logCheck(log *slog.Logger, channel published.Channel, status published.Status) {
	level := slog.LevelInfo
	attrs := []slog.Attr{slog.String("using", string(status.Origin))}
	if channel != "" {
		attrs = append(attrs, slog.String("channel", string(channel)))
	}
	ref := status.Ref
	if ref.SHA256 != "" {
		attrs = append(attrs,
			slog.String("sha256", ref.SHA256), slog.String("digest", ref.Digest), slog.Uint64("serial", ref.Serial))
	}
	if status.Err != nil {
		level = slog.LevelError
		attrs = append(attrs, slog.String("error", status.Err.Error()))
		fallback := metrics.Metric{Name: published.FallbackMetric, Unit: metrics.Count, Value: 1}
		attrs = append(attrs, metrics.Attrs(time.Now(), fallback)...)
	}
	log.LogAttrs(context.Background(), level, "policies", attrs...)
}
