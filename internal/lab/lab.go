// Package lab is the command line of swarmlab. Each command is one file that
// registers itself, parses flags and prints; the work is done in other packages.
package lab

import (
	"context"
	"encoding/json"
	"io"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/version"
)

// commands holds a constructor for each command. A command's file adds its own, in init.
var commands []func(*app) *cobra.Command

// An app is what all commands share: the streams and the flags of the root.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	json           bool
	configPath     string
	stockfishPath  string
}

// Main runs swarmlab and returns its exit code. Ending the context interrupts the command.
func Main(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:     "swarmlab",
		Short:   "The Swarmchess laboratory: play, rate, teach, evolve and explain collectives of pieces",
		Version: version.String() + " (" + version.Product + ")",
	}
	root.PersistentPreRunE = a.checkSettings
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the result alone, as JSON")
	flags.StringVar(&a.configPath, "config", "", "read settings from this `FILE` in place of swarmchess.yaml")
	flags.StringVar(&a.stockfishPath, "stockfish", "", "the `PATH` of Stockfish")
	for _, newCommand := range commands {
		root.AddCommand(newCommand(a))
	}
	return cli.Run(ctx, root, args)
}

// print writes a command's result to stdout: as JSON under --json, and otherwise as text.
func (a *app) print(result any, text func() string) error {
	if a.json {
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(result)
	}
	_, err := io.WriteString(a.stdout, text())
	return err
}
