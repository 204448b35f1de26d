// Command cfngate checks CloudFormation templates and Hook events against Rego and Guard policies.
package main

import (
	"context"
	"os"
)

func main() {
	tuneHeap()
	os.Exit(run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
