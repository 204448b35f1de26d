package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/cfngate/cfngate/evaluator"
	"github.com/cfngate/cfngate/hook"
	"github.com/cfngate/cfngate/internal/aws/decisionlog"
	"github.com/cfngate/cfngate/internal/cfn/diag"
	"github.com/cfngate/cfngate/internal/cfn/parse"
	"github.com/cfngate/cfngate/internal/cli/source"
	"github.com/cfngate/cfngate/internal/cli/terminal"
	"github.com/cfngate/cfngate/internal/eval"
	"github.com/cfngate/cfngate/internal/eval/explain"
	"github.com/cfngate/cfngate/internal/eval/ruleset"
)

// invokeFlags are what `invoke` takes.
type invokeFlags struct {
	policy          policyFlags
	deployment      deploymentFlags
	payload, record string
	template        string
	resourceEvents  bool
	tags            []string
}

// savedTemplate stands in for the template that the function reads from CloudFormation.
type savedTemplate []byte

func (s savedTemplate) Template(context.Context, string) ([]byte, error) { return s, nil }

// givenTags stands in for the stack that the function asks CloudFormation about.
type givenTags map[string]string

func (givenTags) Names(context.Context, string) (alias, root string, err error) { return "", "", nil }

func (g givenTags) Tags(context.Context, string, string) (map[string]string, error) { return g, nil }

func (a *app) invokeCommand() *cobra.Command {
	var flags invokeFlags
	cmd := &cobra.Command{
		Use:   "invoke EVENT",
		Short: "Run the Hook's handler on a saved event and print its response",
		Example: `  cfngate invoke resource-event.json
  cfngate invoke stack-event.json --payload payload.json
  cfngate invoke resource-event.json --record decisions.jsonl`,
		Args: exactlyOne("event"),
		RunE: func(cmd *cobra.Command, paths []string) error { return a.invoke(cmd, &flags, paths[0]) },
	}
	flags.policy.register(cmd.Flags())
	flags.deployment.registerBesideEvent(cmd.Flags())
	cmd.Flags().StringVar(&flags.payload, "payload", "",
		"the `file` to use instead of fetching a stack or change set event's payload")
	cmd.Flags().StringVar(&flags.template, "template", "",
		"the stack's template `file`, in which a resource event looks up what it does not show")
	cmd.Flags().StringArrayVar(&flags.tags, "tags", nil, "a tag of the stack as `KEY=VALUE`; repeatable")
	cmd.Flags().StringVar(&flags.record, "record", "",
		"add the decision's record, with its input less the secrets, to this `file` for cfngate replay")
	cmd.Flags().BoolVar(&flags.resourceEvents, "resource-events", true,
		"the Hook is on for resources too, so unknowns can be deferred to them")
	return cmd
}

func (a *app) invoke(cmd *cobra.Command, flags *invokeFlags, path string) error {
	facts, err := flags.deployment.request()
	if err != nil {
		return err
	}
	handler := hook.Handler{
		Now:           func() time.Time { return facts.Now },
		Region:        facts.Region,
		SeesResources: flags.resourceEvents,
	}
	if len(flags.tags) > 0 {
		tags, err := source.WithTags(nil, flags.tags)
		if err != nil {
			return err
		}
		handler.Stacks = givenTags(tags)
	}
	if flags.payload != "" {
		if handler.Payload, err = source.ReadFile(flags.payload); err != nil {
			return err
		}
	}
	if flags.template != "" {
		body, err := source.ReadFile(flags.template)
		if err != nil {
			return err
		}
		if _, _, err := parse.Template(body); err != nil {
			return diag.InFile(flags.template, err)
		}
		handler.Templates = savedTemplate(body)
	}
	isRecord := func(name string) bool { return isSameFile(flags.record, name) }
	if flags.record != "" && slices.ContainsFunc([]string{path, flags.payload, flags.template}, isRecord) {
		return errors.New("--record takes a file of its own to add the record to")
	}
	in := source.Named(path, cmd.InOrStdin())
	content, err := in.Read()
	if err != nil {
		return err
	}
	compiled, _, err := flags.policy.compile(cmd.Context(), ruleset.WithPrints)
	if err != nil {
		return err
	}
	defer func() { _ = compiled.Close(cmd.Context()) }()
	policies := func(context.Context) (*evaluator.Evaluator, func(), error) { return compiled, func() {}, nil }
	observer := decisionlog.Observe(&handler, policies)
	handler.Evaluator = withUnknownFlag{observer, facts.UnknownWarns}
	recordDecision := handler.OnDecision
	handler.OnDecision = func(r eval.Request, d eval.Decision) {
		printLines(cmd.ErrOrStderr(), explain.Printed(cmd.Context(), (*ruleset.Set)(compiled), r))
		if recordDecision != nil {
			recordDecision(r, d)
		}
	}

	event, response, err := answer(cmd.Context(), handler, content)
	// A response does not tell a failure from an unknown, and the record does.
	record := observer.Record(event, response, err)
	a.outcome = record.Outcome
	if err != nil {
		err = diag.InFile(in.Name, err)
	}
	if flags.record != "" {
		recordErr := appendRecord(flags.record, record, observer)
		if recordErr != nil {
			a.outcome = eval.OutcomeError
			err = errors.Join(err, fmt.Errorf("--record: %w", recordErr))
		}
	}
	if err != nil {
		// Returning it would print a report after the response.
		err = terminal.Error(cmd.ErrOrStderr(), err)
	}
	return errors.Join(err, terminal.WriteJSON(cmd.OutOrStdout(), response))
}

// answer returns what the Lambda function would.
func answer(ctx context.Context, handler hook.Handler, content []byte) (hook.Event, hook.Response, error) {
	event, err := hook.ParseEvent(content)
	if err != nil {
		return event, hook.Failure(event, err), err
	}
	response, err := handler.Handle(ctx, event)
	return event, response, err
}

// appendRecord writes the line in one call, so that runs which share a file do not mix theirs.
func appendRecord(name string, record decisionlog.Record, observer *decisionlog.Observer) (err error) {
	record.RequestID = "invoke-" + rand.Text() // replay tells a copy of a record by it
	if record.Input, err = observer.Input(); err != nil {
		return err
	}
	line, err := record.Line()
	if err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// withUnknownFlag adds --unknown to the Requests that the handler builds.
type withUnknownFlag struct {
	next  hook.Evaluator
	warns bool
}

func (w withUnknownFlag) Evaluate(ctx context.Context, r eval.Request) (eval.Decision, error) {
	r.UnknownWarns = w.warns
	return w.next.Evaluate(ctx, r)
}
