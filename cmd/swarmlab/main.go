// Command swarmlab is the Swarmchess laboratory.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/swarmchess/swarmchess/internal/lab"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	os.Exit(lab.Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
