// Command cfngate-hook is the Lambda function behind the CloudFormation Hook. With -stdin it
// answers one event for the registered Hook's handler instead.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/aws/aws-lambda-go/lambda"
)

// initLimit is short of the 10 seconds after which Lambda would start the process over.
// Policies that take longer go on loading during the first event.
const initLimit = 8 * time.Second

func main() {
	stdin := flag.Bool("stdin", false, "answer the event on standard input, and log to standard error")
	seesResources := flag.Bool("sees-resources", false, "with -stdin: the Hook is on for every target and operation")
	flag.Parse()
	if !*stdin {
		serveLambda()
		return
	}
	if err := answerStdin(*seesResources); err != nil {
		fmt.Fprintln(os.Stderr, "cfngate-hook:", err)
		os.Exit(2)
	}
}

func serveLambda() {
	start := time.Now()
	f := functionLoggingTo(os.Stdout)
	select {
	case <-f.policies.Start():
	case <-time.After(initLimit):
	}
	f.coldStart.Store(int64(time.Since(start)))
	lambda.Start(f)
}

func answerStdin(seesResources bool) error {
	f := functionLoggingTo(os.Stderr)
	// This one setting is all that the registered Hook says of its targets. If they are narrowed, any may be missing.
	f.handler.SeesResources = seesResources
	f.handler.SkipsStacks = !seesResources
	f.handler.SkipsChangeSets = !seesResources
	followOnce(f.policies, os.Getenv, f.log)
	f.policies.Start()
	event, err := io.ReadAll(os.Stdin)
	if err != nil {
		return err
	}
	response, err := f.Invoke(context.Background(), event)
	if err == nil {
		_, err = os.Stdout.Write(response)
	}
	return err
}

func functionLoggingTo(w io.Writer) *function {
	log := slog.New(slog.NewJSONHandler(w, nil))
	return newFunction(newPolicies(os.Getenv("LAMBDA_TASK_ROOT"), os.Getenv, log), log)
}
