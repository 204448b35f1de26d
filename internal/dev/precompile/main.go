// Command precompile writes Guard's machine code where `go build -tags precompiled` embeds it.
// Run it at the top of the repository.
package main

import (
	"context"
	"log"
	"os"

	"github.com/cfngate/cfngate/internal/engine/guard"
)

const folder = "internal/engine/guard/precompiled"

func main() {
	if err := os.RemoveAll(folder); err != nil {
		log.Fatal(err)
	}
	if err := guard.Precompile(context.Background(), folder); err != nil {
		log.Fatal(err)
	}
}
