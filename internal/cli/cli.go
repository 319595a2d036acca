// Package cli holds a program with subcommands to the exit codes that scripts
// rely on: 0 on success, 1 on failure, 2 on bad usage.
package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

type usageError struct{ error }

func (u usageError) Unwrap() error { return u.error }

// Usagef returns an error that says the command line is wrong. It formats as fmt.Errorf does.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run runs a tree of commands, prints any error, and returns the exit code.
// What cobra itself refuses is bad usage, and so is an error of Usagef.
func Run(ctx context.Context, root *cobra.Command, args []string) int {
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(append([]string{}, args...)) // cobra reads os.Args in place of nil
	began := false
	noteBeginning(root, &began)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	root.PrintErrf("%s: %v\n", root.Name(), err)
	if _, misused := errors.AsType[usageError](err); began && !misused {
		return 1
	}
	root.PrintErrf("Run '%s --help' for usage.\n", command.CommandPath())
	return 2
}

func noteBeginning(command *cobra.Command, began *bool) {
	if prepare := command.PersistentPreRunE; prepare != nil {
		command.PersistentPreRunE = func(c *cobra.Command, args []string) error {
			err := prepare(c, args)
			*began = err != nil // cobra has still to check the required flags
			return err
		}
	}
	if run := command.RunE; run != nil {
		command.RunE = func(c *cobra.Command, args []string) error {
			*began = true
			return run(c, args)
		}
	} else if command.HasParent() && command.Run == nil {
		// Left alone, cobra answers a group's unknown subcommand with help and success.
		command.Args = cobra.NoArgs
		command.RunE = func(c *cobra.Command, _ []string) error { return Usagef("%s needs a subcommand", c.Name()) }
	}
	for _, sub := range command.Commands() {
		noteBeginning(sub, began)
	}
}
