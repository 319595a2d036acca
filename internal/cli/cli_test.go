package cli_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/cli"
)

func newTree() *cobra.Command {
	command := func(name string, err error) *cobra.Command {
		return &cobra.Command{Use: name, Args: cobra.NoArgs, RunE: func(*cobra.Command, []string) error { return err }}
	}
	root, group, needy := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "group"}, command("needy", nil)
	badConfig := root.PersistentFlags().Bool("bad-config", false, "")
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if *badConfig {
			return errors.New("the config is bad")
		}
		return nil
	}
	needy.Flags().String("out", "", "")
	_ = needy.MarkFlagRequired("out")
	group.AddCommand(command("work", nil))
	root.AddCommand(group, needy, command("work", nil), command("fail", errors.New("disk full")),
		command("misuse", fmt.Errorf("wrapped: %w", cli.Usagef("want %d", 2))))
	return root
}

func TestExitCodes(t *testing.T) {
	for args, want := range map[string]struct {
		code   int
		stderr string
	}{
		"":                  {0, ""},
		"work":              {0, ""},
		"group work":        {0, ""},
		"group --help":      {0, ""},
		"fail":              {1, "tool: disk full\n"},
		"work --bad-config": {1, "tool: the config is bad\n"},
		"misuse":            {2, "tool: wrapped: want 2\nRun 'tool misuse --help' for usage.\n"},
		"wrok":              {2, `unknown command "wrok"`},
		"work --nonsense":   {2, "--nonsense"},
		"work extra":        {2, `"extra"`},
		"needy":             {2, `"out" not set`},
		"group":             {2, "group needs a subcommand"},
		"group nonsense":    {2, `"nonsense"`},
	} {
		var stdout, stderr strings.Builder
		root := newTree()
		root.SetOut(&stdout)
		root.SetErr(&stderr)
		code := cli.Run(t.Context(), root, strings.Fields(args))
		if code != want.code || !strings.Contains(stderr.String(), want.stderr) || strings.Contains(stderr.String(), "--help") != (code == 2) || code != 0 && stdout.Len() > 0 {
			t.Errorf("%q exits %d with %q and %q, want %d and %q", args, code, &stdout, &stderr, want.code, want.stderr)
		}
	}
}
