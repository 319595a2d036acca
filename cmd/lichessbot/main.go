// Command lichessbot plays Swarmchess on Lichess; docs/lichess.md is its guide.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/swarmchess/swarmchess/internal/botcli"
)

func main() {
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// Ctrl-C also ends whatever the log is piped to, and the running games must outlive it.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(botcli.Main(context.Background(), os.Args[1:], botcli.World{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Signals: signals}))
}
